package dev.windrow.io;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.FormatReader;
import dev.windrow.internal.format.FormatWriter;
import dev.windrow.internal.format.cell.Notation.DateOrder;
import dev.windrow.internal.format.cell.Notation.DecimalMark;
import dev.windrow.internal.format.cell.TimeSpellings;
import dev.windrow.internal.format.csv.CsvFileReader;
import dev.windrow.internal.format.csv.CsvFileWriter;
import dev.windrow.internal.format.csv.CsvSettings;
import dev.windrow.internal.format.csv.Escape;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;

/**
 * CSV files, read into records and written from them. Immutable: each option gives a new format.
 *
 * <p>Columns match components whatever their case, spaces, underscores or order, and other columns are skipped. The
 * names also show which line is the header, and whether the separator is a comma, semicolon, tab or bar. An empty cell
 * is null, and {@code ""} is the empty string. A spelling that could mean two things is an error until an option
 * settles it. What is written reads back as the same records.
 */
@SuppressWarnings("exports")
public final class Csv<T> implements FileFormat<T> {
    private static final long serialVersionUID = 1L;

    private final CsvSettings settings;

    private Csv(CsvSettings settings) {
        this.settings = settings;
    }

    /**
     * The format for a record whose components are strings, primitives, big numbers, {@code java.time} values, UUIDs,
     * enums or byte arrays, or optionals of these.
     */
    public static <T> Csv<T> of(Class<T> recordClass) {
        return new Csv<>(CsvSettings.of(recordClass));
    }

    /** The separator to write, and the only one to look for. With a tab, files may end in {@code .tsv}. */
    public Csv<T> delimiter(char delimiter) {
        if ("\"\r\n\\\uFEFF\uFFFD".indexOf(delimiter) >= 0
                || Character.isLetterOrDigit(delimiter)
                || Character.isSurrogate(delimiter)) {
            throw new IllegalArgumentException(
                    "A delimiter cannot be a quote, a backslash, a line break, a letter or a digit.");
        }
        return new Csv<>(settings.withDelimiter(delimiter));
    }

    /** Files have no header, and their columns are the components in order. */
    public Csv<T> noHeader() {
        return new Csv<>(settings.withoutHeader());
    }

    /** Reads files that quote nothing, as some tab-separated exports do: a quote is text wherever it stands. */
    public Csv<T> noQuotes() {
        return new Csv<>(settings.withoutQuotes());
    }

    /**
     * What stands before a quote inside quotes: another quote, as is standard, or a backslash, as Spark has it by
     * default. A backslash there is then doubled. Without this option, each file's first rows decide how it is read,
     * and output is standard.
     */
    public Csv<T> escape(char escape) {
        if (escape != '"' && escape != '\\') {
            throw new IllegalArgumentException("The escape must be a quote or a backslash.");
        }
        return new Csv<>(settings.withEscape(escape == '"' ? Escape.NONE : Escape.BACKSLASH));
    }

    /**
     * Spaces around a cell are not part of it, unless they are inside its quotes. That is so without this option in
     * cells that are not text, and in a file whose header has a space after each separator.
     */
    public Csv<T> trim() {
        return new Csv<>(settings.withTrim());
    }

    /** Words such as {@code NA} that are read as null. In a text column, one that is in quotes stays text. */
    public Csv<T> nullValues(String... words) {
        return new Csv<>(settings.withNullValues(List.of(words)));
    }

    /** Numbers are written like 1,234.5, so 1,234 is a thousand and more. */
    public Csv<T> decimalPoint() {
        return new Csv<>(settings.with(settings.notation().with(DecimalMark.POINT)));
    }

    /** Numbers are written like 1.234,5, so 1,234 is one and a fraction. Output has decimal commas too. */
    public Csv<T> decimalComma() {
        return new Csv<>(settings.with(settings.notation().with(DecimalMark.COMMA)));
    }

    /** Reads 03/04/2024 as the 3rd of April. */
    public Csv<T> dayFirst() {
        return new Csv<>(settings.with(settings.notation().with(DateOrder.DAY_FIRST)));
    }

    /** Reads 03/04/2024 as the 4th of March. */
    public Csv<T> monthFirst() {
        return new Csv<>(settings.with(settings.notation().with(DateOrder.MONTH_FIRST)));
    }

    /**
     * A {@link java.time.format.DateTimeFormatter} pattern, in English, that is tried before the usual spellings when
     * dates and times are read. They are always written as ISO 8601.
     */
    public Csv<T> datePattern(String pattern) {
        TimeSpellings.formatter(pattern);
        return new Csv<>(settings.with(settings.notation().withDatePattern(pattern)));
    }

    /** The zone by which a time without an offset is read as an instant, and one with an offset as a local time. */
    public Csv<T> timeZone(ZoneId zone) {
        return new Csv<>(settings.with(settings.notation().with(Checks.present(zone, "zone"))));
    }

    /**
     * Writes for a spreadsheet to open: with a byte-order mark, and with an apostrophe before text that would be taken
     * for a formula. The apostrophe is still there when such a file is read.
     */
    public Csv<T> forSpreadsheet() {
        return new Csv<>(settings.forSpreadsheet());
    }

    @Override
    public List<String> extensions() {
        return Objects.equals(settings.delimiter(), '\t') ? List.of(".tsv", ".csv") : List.of(".csv");
    }

    @Override
    public FormatReader<T> reader() {
        return new CsvFileReader<>(settings);
    }

    @Override
    public FormatWriter<T> writer() {
        if (!settings.quotes()) {
            throw new IllegalArgumentException("noQuotes() is only for reading, since not all text can be written so.");
        }
        return new CsvFileWriter<>(settings);
    }

    @Override
    public String toString() {
        return "CSV of " + settings.type().getSimpleName();
    }
}
