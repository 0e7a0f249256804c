package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header and the separator where no component's name can show them. The separator is the one that gives the
 * most lines one width. Only blank lines, comments and titles of one cell may stand above the header.
 */
final class OwnHeader {
    private static final int JUDGED_LINES = 40;
    private static final Pattern NUMBER =
            Pattern.compile("[-+(\\p{Sc}\\h]*[.,]?\\d[\\d.,'\\h]*([eE][-+]?\\d+)?[%)\\p{Sc}\\h-]*");
    private static final Pattern DATE = Pattern.compile("\\s*\\d{1,4}([-/.])\\d{1,2}\\1\\d{1,4}([ T].*)?");
    private static final Pattern YEAR = Pattern.compile("\\s*(1[89]|20)\\d\\d\\s*");

    /** A record of the head that is not blank. */
    private record Cut(int start, boolean afterBlank, List<String> cells) {}

    /** The head at one separator, with the commonest width of its records and how many have it. */
    private record Reading(CsvDialect dialect, List<Cut> cuts, int width, int agreeing) {
        /** A header of several names has its separator, which decimal commas in the rows alone are not. */
        int score() {
            return width == 1 ? 0 : agreeing;
        }
    }

    private final CsvSettings settings;
    private final CsvHead head;

    OwnHeader(CsvSettings settings, CsvHead head) {
        this.settings = settings;
        this.head = head;
    }

    /** The header, or without one the first row. Null if the file is blank. */
    HeaderSniffer.@Nullable Line find(int from) throws IOException {
        Reading best = null;
        Reading rival = null;
        for (char separator : settings.separators(DataType.row(List.of()))) {
            Reading reading = read(from, settings.dialect(separator, false));
            if (best == null || reading.score() > best.score()) {
                best = reading;
                rival = null;
            } else if (reading.score() == best.score() && reading.score() > 0) {
                rival = reading;
            }
        }
        if (best == null || best.cuts.isEmpty()) {
            if (head.problem() != null) {
                throw new Failure(head.problem());
            }
            return null;
        }
        Cut header = header(best);
        String text = head.line(header.start);
        if (text.indexOf('\0') >= 0) {
            throw new Failure(HeaderSniffer.HOLDS_NUL);
        } else if (header.cells.isEmpty()) {
            throw new Failure(
                    Objects.requireNonNullElse(
                            head.problem(),
                            "The line " + BadValue.show(text)
                                    + " has a quote that is out of place or never closed. Correct it, or call noQuotes() on the format."));
        } else if (rival != null) {
            throw new Failure("The cells of " + BadValue.show(text) + " could be separated by "
                    + BadValue.show(String.valueOf(best.dialect.separator())) + " or by "
                    + BadValue.show(String.valueOf(rival.dialect.separator()))
                    + ". Call delimiter(char) on the format.");
        } else if (settings.header() && settings.skippedLines() == null && hasValue(header.cells)) {
            throw new Failure("The line " + BadValue.show(text) + " could be a header or a row. Call noHeader() on the"
                    + " format if it is a row, or skipLines(" + (head.lineOf(header.start) - 1)
                    + ") if it is the header.");
        }
        char separator = best.dialect.separator();
        CsvDialect dialect = settings.dialect(separator, settings.header() && HeaderSniffer.spaced(text, separator));
        return new HeaderSniffer.Line(header.start, dialect, head.cells(header.start, dialect), 0, true);
    }

    private Reading read(int from, CsvDialect dialect) throws IOException {
        List<Cut> cuts = new ArrayList<>();
        Map<Integer, Integer> counts = new HashMap<>();
        int width = 1;
        boolean afterBlank = false;
        for (int start = from; cuts.size() < JUDGED_LINES && head.at(start) != CsvHead.END; ) {
            String text = head.line(start);
            boolean blank = text.isBlank() || (text.startsWith("sep=") && text.length() == "sep=;".length());
            boolean comment = text.startsWith("#") && cuts.stream().allMatch(cut -> isComment(cut.cells));
            List<String> cells = blank ? List.of() : head.cells(start, dialect);
            if (!blank && !(comment && cells.isEmpty())) {
                cuts.add(new Cut(start, afterBlank, cells));
                if (!cells.isEmpty() && counts.merge(cells.size(), 1, Integer::sum) >= counts.getOrDefault(width, 0)) {
                    width = cells.size();
                }
            }
            afterBlank = blank;
            start = blank || (comment && cells.isEmpty()) ? head.nextLine(start) : head.nextRecord(start, dialect);
        }
        return new Reading(dialect, cuts, width, counts.getOrDefault(width, 0));
    }

    private Cut header(Reading reading) {
        List<Cut> cuts = reading.cuts;
        int first = 0;
        while (settings.header() && settings.skippedLines() == null && first + 1 < cuts.size()) {
            List<String> cells = cuts.get(first).cells;
            Cut next = cuts.get(first + 1);
            int filled = HeaderSniffer.filled(cells);
            // Under a header of one column, rows with a comma would otherwise make it a title.
            boolean title = filled == 1
                    && !cells.get(0).isBlank()
                    && (reading.width > 2
                            || (reading.width == 2
                                    && cells.size() == 1
                                    && (next.afterBlank || isSentence(cells.get(0)))));
            boolean comment = isComment(cells)
                    && (cells.size() != reading.width
                            || isComment(next.cells)
                            || cells.get(0).matches("(?s)# +\\S+ +\\S.*"));
            // A spreadsheet's headings for groups of columns, above a full line of names and then values.
            boolean groups = 2 * filled <= cells.size() + 1
                    && filled < cells.size()
                    && first + 2 < cuts.size()
                    && HeaderSniffer.filled(next.cells) == cells.size()
                    && !hasValue(next.cells)
                    && !cuts.get(first + 2).cells.isEmpty()
                    && hasValue(cuts.get(first + 2).cells);
            if (!title && !comment && !groups && (filled > 0 || cells.isEmpty())) {
                break;
            }
            first++;
        }
        return cuts.get(first);
    }

    private static boolean isComment(List<String> cells) {
        return !cells.isEmpty() && cells.get(0).startsWith("#");
    }

    private static boolean isSentence(String text) {
        return text.strip().split("\\s+", -1).length > 2;
    }

    private static boolean hasValue(List<String> cells) {
        for (String cell : cells) {
            if (DATE.matcher(cell).matches()
                    || (isNumber(cell) && !YEAR.matcher(cell).matches())) {
                return true;
            }
        }
        return isNumber(cells.get(0));
    }

    private static boolean isNumber(String cell) {
        return cell.length() < 100 && NUMBER.matcher(cell).matches();
    }

    /** The columns as the types that their first values look like, by which the file's notation is settled. */
    DataType guess(int dataStart, CsvDialect dialect, List<String> columns) throws IOException {
        Kind[] kinds = new Kind[columns.size()];
        for (Cut cut : read(dataStart, dialect).cuts) {
            for (int i = 0; i < Math.min(kinds.length, cut.cells.size()); i++) {
                String cell = cut.cells.get(i);
                if (kinds[i] == null
                        && !cell.isBlank()
                        && !settings.nullValues().contains(cell)) {
                    kinds[i] = DATE.matcher(cell).matches() ? Kind.DATE : isNumber(cell) ? Kind.DECIMAL : Kind.STRING;
                }
            }
        }
        List<Field> fields = new ArrayList<>();
        for (String name : columns) {
            fields.add(
                    Field.nullable(name, DataType.of(Objects.requireNonNullElse(kinds[fields.size()], Kind.STRING))));
        }
        return DataType.row(fields);
    }
}
