package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header and the separator: the first line that, cut at one of the separators, names every component that
 * needs a column. Only blank lines, comments and lines with fewer filled cells may stand above it.
 */
final class HeaderSniffer {
    static final String HOLDS_NUL =
            "The line holds NUL characters, as UTF-16 and binary files do. Name the encoding with"
                    + " FileOptions.defaults().encoding(...), or save the file as CSV.";

    private static final int MOST_LINES = 1000;

    /** How far below a line that names the components a fuller one is looked for. */
    private static final int RIVAL_LINES = 30;

    /** One way to read a line, with how many of the wanted names that gives, and whether the needed are among them. */
    record Line(int start, CsvDialect dialect, List<String> cells, int matches, boolean complete) {
        boolean beats(@Nullable Line other) {
            return other == null
                    || (complete != other.complete
                            ? complete
                            : matches != other.matches ? matches > other.matches : cells.size() > other.cells.size());
        }
    }

    private final CsvSettings settings;
    private final DataType schema;
    private final InputFile file;
    private final CsvHead head;

    /** The components that no directory fills, and those of them that must have a column. */
    private final List<String> wanted;

    private final List<String> needed = new ArrayList<>();

    HeaderSniffer(CsvSettings settings, DataType schema, InputFile file, CsvHead head, List<String> wanted) {
        this.settings = settings;
        this.schema = schema;
        this.file = file;
        this.head = head;
        this.wanted = wanted;
        for (Field field : schema.fields()) {
            if (wanted.contains(field.name()) && !field.mayBeMissing()) {
                needed.add(field.name());
            }
        }
    }

    /** The header among the lines from {@code from} on, or null if there is none and no row either. */
    @Nullable
    Line find(int from) throws IOException {
        List<Line> above = new ArrayList<>();
        Line commented = null;
        Line nearest = null;
        int start = from;
        for (int count = 0;
                count < MOST_LINES && head.at(start) != CsvHead.END;
                count++, start = head.nextLine(start)) {
            String text = head.line(start);
            if (text.indexOf('\0') >= 0) {
                throw failure(start, HOLDS_NUL);
            }
            if (text.isBlank() || (text.startsWith("sep=") && text.length() == "sep=;".length())) {
                continue;
            }
            Line line = bestReading(start, text);
            boolean names = line.complete() && (line.matches() > 0 || (wanted.isEmpty() && filled(line.cells()) > 0));
            if (text.startsWith("#") && !(start == from && settings.skippedLines() != null && names)) {
                commented = names && !isProse(line) ? line : commented;
            } else if (names) {
                Line blocker = firstAsFull(above, line);
                if (blocker != null && commented == null) {
                    throw rowAbove(blocker, line);
                }
                return blocker == null && (commented == null || above.isEmpty() || !asWide(above.get(0), commented))
                        ? fullest(line, commented)
                        : commented;
            } else {
                above.add(line);
                nearest = line.beats(nearest) ? line : nearest;
            }
        }
        if (commented != null) {
            return commented;
        }
        boolean whole = head.at(start) == CsvHead.END && !head.cutShort(start);
        above.removeIf(line -> !line.cells().isEmpty() && filled(line.cells()) == 0);
        if (whole && (above.isEmpty() || (above.size() == 1 && isLoneHeader(above.get(0))))) {
            return null;
        }
        Line widest = null;
        for (Line line : above.subList(0, Math.min(above.size(), RIVAL_LINES))) {
            widest = line.beats(widest) ? line : widest;
        }
        if (needed.isEmpty() && widest != null && looksLikeNames(widest)) {
            return widest;
        }
        throw noHeader(nearest, from);
    }

    /** A title or a line such as {@code Currency,EUR} may name a component too, above the real header. */
    private Line fullest(Line found, @Nullable Line commented) throws IOException {
        if (commented != null && asWide(found, commented) && !looksLikeNames(found)) {
            return commented;
        }
        Line header = found;
        if (settings.skippedLines() != null) {
            return header;
        }
        // Under our own header of one column, a semicolon or a bar is text.
        boolean ours = found.cells().equals(schema.fieldNames());
        int most = filled(header.cells());
        int start = head.nextRecord(header.start(), header.dialect());
        for (int count = 0; count < RIVAL_LINES && head.at(start) != CsvHead.END; count++) {
            boolean anySeparator = header.cells().size() == 1 && !ours;
            String text = head.line(start);
            if (!text.isBlank() && (anySeparator || filled(head.cells(start, header.dialect())) > most)) {
                Line line = bestReading(start, text);
                int filled = filled(line.cells());
                if (filled > most && line.complete() && line.matches() >= header.matches() && line.matches() > 0) {
                    if (asWide(line, header)) {
                        throw twoHeaders(header, line);
                    }
                    header = line;
                }
                most = Math.max(most, filled);
            } else if (!text.isBlank() && count == 0 && most == header.cells().size() && most > 2) {
                break;
            }
            start = head.nextRecord(start, header.dialect());
        }
        return header;
    }

    private static boolean asWide(Line one, Line other) {
        return one.cells().size() == other.cells().size();
    }

    /** Tells {@code # sorted by day,town} from the headers {@code #day,town}, {@code # day,town} and {@code #,town}. */
    private boolean isProse(Line line) {
        String first = line.cells().get(0);
        return first.startsWith("# ")
                && first.substring(1).strip().indexOf(' ') >= 0
                && matches(List.of(first), wanted) == 0;
    }

    private @Nullable Line firstAsFull(List<Line> above, Line header) throws IOException {
        for (Line line : above) {
            List<String> cells = head.cells(line.start(), header.dialect());
            if (cells.isEmpty()) {
                cells = head.cells(line.start(), header.dialect().withoutQuotes());
            }
            if (filled(cells) >= filled(header.cells())) {
                return line;
            }
        }
        return null;
    }

    /** A file's only line is a header of other columns, unless it could be a row that has no header. */
    private boolean isLoneHeader(Line line) {
        boolean couldBeRow = line.cells().size() >= wanted.size();
        for (int i = 0; i < schema.fields().size(); i++) {
            couldBeRow &= schema.field(i).kind().isText()
                    || !wanted.contains(schema.field(i).name());
        }
        return looksLikeNames(line)
                && (line.matches() > 0 || !couldBeRow || line.cells().size() > wanted.size());
    }

    private static boolean looksLikeNames(Line line) {
        for (String cell : line.cells()) {
            String name = cell.strip();
            if (!name.isEmpty() && (Character.isDigit(name.charAt(0)) || "+-.{[<\\".indexOf(name.charAt(0)) >= 0)) {
                return false;
            }
        }
        return !line.cells().isEmpty();
    }

    static int filled(List<String> cells) {
        int filled = 0;
        for (String cell : cells) {
            filled += cell.isBlank() ? 0 : 1;
        }
        return filled;
    }

    private Line bestReading(int start, String text) throws IOException {
        List<Character> separators = settings.separators(schema);
        Line best = reading(start, text, separators.get(0));
        for (char separator : separators.subList(1, separators.size())) {
            // A quoted name may hold a line break before the first separator.
            if (text.indexOf(separator) >= 0 || text.indexOf(CsvDialect.QUOTE) >= 0) {
                Line line = reading(start, text, separator);
                best = line.beats(best) ? line : best;
            }
        }
        return best;
    }

    private Line reading(int start, String text, char separator) throws IOException {
        CsvDialect dialect = settings.dialect(separator, spaced(text, separator));
        List<String> cells = head.cells(start, dialect);
        List<String> names = HeaderNames.wantedBy(cells, wanted);
        int matches = matches(names, wanted);
        boolean complete = matches == wanted.size() || matches(names, needed) == needed.size();
        return new Line(start, dialect, cells, matches, complete && !cells.isEmpty());
    }

    /** Whether a header is written {@code a, b, c}, so that the spaces in its rows are not data either. */
    static boolean spaced(String line, char separator) {
        boolean spaced = false;
        boolean quoted = false;
        for (int i = 0; i + 1 < line.length(); i++) {
            quoted ^= line.charAt(i) == CsvDialect.QUOTE;
            if (!quoted && line.charAt(i) == separator) {
                if (line.charAt(i + 1) != ' ') {
                    return false;
                }
                spaced = true;
            }
        }
        return spaced;
    }

    private static int matches(List<String> cells, List<String> components) {
        Set<String> names = new HashSet<>();
        for (String cell : cells) {
            names.add(ColumnNames.matchingName(cell));
        }
        int matches = 0;
        for (String name : components) {
            matches += names.contains(ColumnNames.matchingName(name)) ? 1 : 0;
        }
        return matches;
    }

    private Failure rowAbove(Line row, Line header) throws IOException {
        long line = head.lineOf(header.start());
        return failure(
                row.start(),
                "Line " + line + " has the names " + ColumnNames.list(header.cells()) + ", but this line above it, "
                        + BadValue.show(head.line(row.start())) + ", could be a header or a row. If line " + line
                        + " is the header, call skipLines(" + (line - 1) + ") on the format. If this one is, it needs"
                        + " a column for each of " + String.join(", ", wanted) + ".");
    }

    private Failure twoHeaders(Line first, Line second) throws IOException {
        long line = head.lineOf(second.start());
        return failure(
                first.start(),
                "Both this line and line " + line + " could be the header. Call skipLines("
                        + (head.lineOf(first.start()) - 1) + ") on the format for this one, or skipLines(" + (line - 1)
                        + ") for that.");
    }

    private Failure noHeader(@Nullable Line nearest, int from) throws IOException {
        String undecodable = head.problem();
        if (undecodable != null && (nearest == null || nearest.matches() == 0)) {
            return failure(CsvHead.LONGEST, undecodable);
        }
        List<String> missing = new ArrayList<>(needed.isEmpty() ? wanted : needed);
        if (nearest != null && nearest.matches() > 0) {
            missing.removeIf(name -> matches(nearest.cells(), List.of(name)) > 0);
            return failure(nearest.start(), ColumnNames.missing(schema, missing, nearest.cells(), ""));
        }
        String found = nearest == null || nearest.cells().isEmpty()
                ? ""
                : " This line has " + ColumnNames.list(nearest.cells()) + ".";
        return failure(
                nearest == null ? from : nearest.start(),
                "No header with the columns " + String.join(", ", missing) + " of the record "
                        + schema.name() + " is within the first " + MOST_LINES + " lines and "
                        + CsvHead.LONGEST + " characters." + found
                        + " Rename the components, or call noHeader(), skipLines(n) or delimiter(char) on the format."
                        + (needed.isEmpty()
                                ? ""
                                : " If a file may lack a column, " + ColumnNames.remedies(schema, missing, "")));
    }

    private Failure failure(int index, String problem) throws IOException {
        return new Failure(problem).reading(file.name() + ", line " + head.lineOf(index));
    }
}
