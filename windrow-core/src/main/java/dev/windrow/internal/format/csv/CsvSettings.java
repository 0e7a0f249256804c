package dev.windrow.internal.format.csv;

import dev.windrow.internal.format.csv.CsvDialect.Escape;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.schema.DataType;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a CSV format.
 *
 * @param delimiter null to find it when reading, and to write commas
 * @param escape null to find it when reading, and to double quotes when writing
 * @param skippedLines null unless the user has said where the table starts
 */
public record CsvSettings(
        @Nullable Character delimiter,
        @Nullable Escape escape,
        @Nullable Integer skippedLines,
        Set<Flag> flags,
        List<String> nullValues,
        Notation notation)
        implements Serializable {
    /** The options that take no value. */
    public enum Flag {
        NO_HEADER,
        NO_QUOTES,
        TRIM,
        SPREADSHEET,
        BLANK_LINES_NULL,
        BLANK_LINES_SKIPPED,
        REPEATED_HEADERS_KEPT,
        REPEATED_HEADERS_SKIPPED,
        BACKSLASHES_ESCAPE,
        BACKSLASHES_LITERAL,
        /** The rows declare no columns, and have the file's. */
        OWN_COLUMNS,
        /** The types were guessed from plain spellings, and any other spelling is a bad value. */
        PLAIN_ONLY
    }

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    /** Unquoted, this is null in any column. */
    static final String NULL = "\\N";

    static final byte[] NULL_BYTES = {'\\', 'N'};

    public static final CsvSettings DEFAULTS =
            new CsvSettings(null, null, null, Set.of(), List.of(), Notation.UNSPECIFIED);

    public CsvSettings withDelimiter(char chosen) {
        return new CsvSettings(chosen, escape, skippedLines, flags, nullValues, notation);
    }

    public CsvSettings withEscape(char character) {
        Escape chosen = character == CsvDialect.QUOTE ? Escape.NONE : Escape.BACKSLASH;
        return new CsvSettings(delimiter, chosen, skippedLines, flags, nullValues, notation);
    }

    public CsvSettings withSkippedLines(int count) {
        return new CsvSettings(delimiter, escape, count, flags, nullValues, notation);
    }

    /** Sets a flag in place of its opposite, if it has one. */
    public CsvSettings with(Flag flag, Flag... opposite) {
        Set<Flag> changed = new HashSet<>(flags);
        changed.removeAll(List.of(opposite));
        changed.add(flag);
        return new CsvSettings(delimiter, escape, skippedLines, Set.copyOf(changed), nullValues, notation);
    }

    public CsvSettings with(Notation changed) {
        return new CsvSettings(delimiter, escape, skippedLines, flags, nullValues, changed);
    }

    public CsvSettings withNullValues(List<String> values) {
        return new CsvSettings(delimiter, escape, skippedLines, flags, values, notation);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    boolean header() {
        return !has(Flag.NO_HEADER);
    }

    boolean saysOfBackslashes() {
        return has(Flag.BACKSLASHES_ESCAPE) || has(Flag.BACKSLASHES_LITERAL) || escape == Escape.NONE;
    }

    /** The separators to try. One number with a decimal comma is one cell. */
    List<Character> separators(DataType schema) {
        if (delimiter != null) {
            return List.of(delimiter);
        }
        boolean commaNumber = notation.decimalMark() == Notation.DecimalMark.COMMA
                && schema.fields().size() == 1
                && schema.field(0).kind().isNumber();
        return commaNumber ? List.of(';', ',', '\t', '|') : SEPARATORS;
    }

    /** The dialect at a separator, as far as the options tell it. */
    CsvDialect dialect(char separator, boolean spaced) {
        boolean padded = separator != ' ' && (spaced || has(Flag.TRIM));
        if (has(Flag.BACKSLASHES_ESCAPE)) {
            // PostgreSQL and Hive quote nothing. MySQL is told to, as a rule when it is told to write commas.
            boolean enclosed = escape != null || separator == ',' || separator == ';';
            return new CsvDialect(separator, enclosed && !has(Flag.NO_QUOTES), padded, Escape.EVERYWHERE);
        }
        return new CsvDialect(separator, !has(Flag.NO_QUOTES), padded, escape == null ? Escape.NONE : escape);
    }
}
