package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.DirectoryCells;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Settles a file's header and dialect from its head, once, so that every range of it is read alike. */
final class LayoutSniffer {
    /** The rows that choose between two separators in a file without a header. */
    private static final int JUDGED_ROWS = 100;

    /** One way to cut the rows of a file without a header. */
    private record Cut(CsvDialect dialect, List<String> columns, int cells) {}

    private final CsvSettings settings;
    private final DataType schema;
    private final InputFile file;
    private final CsvHead head;

    /** The components that no directory fills. */
    private final List<String> wanted = new ArrayList<>();

    LayoutSniffer(CsvSettings settings, DataType schema, InputFile file, CsvHead head) {
        this.settings = settings;
        this.schema = schema;
        this.file = file;
        this.head = head;
        DirectoryCells directories = new DirectoryCells(schema, file.directoryValues(), null);
        for (int i = 0; i < schema.fields().size(); i++) {
            if (!directories.fills(i)) {
                wanted.add(schema.field(i).name());
            }
        }
    }

    /** The layout, or null if the file has no rows. */
    @Nullable
    CsvLayout find() throws IOException {
        int start = 0;
        for (int line = Objects.requireNonNullElse(settings.skippedLines(), 0); line > 0; line--) {
            start = head.nextLine(start);
            if (head.at(start) == CsvHead.END) {
                return endsInPreamble(start);
            }
        }
        if (settings.has(CsvSettings.Flag.OWN_COLUMNS)) {
            return withOwnColumns(start);
        } else if (!settings.header()) {
            return withoutHeader(start);
        }
        HeaderSniffer.Line header = new HeaderSniffer(settings, schema, file, head, wanted).find(start);
        return header == null ? null : withHeader(header);
    }

    private @Nullable CsvLayout endsInPreamble(int end) throws IOException {
        if (!head.cutShort(end)) {
            return null;
        }
        throw failure(
                end,
                Objects.requireNonNullElse(
                        head.problem(),
                        "The lines to skip are longer than the limit of " + CsvHead.LONGEST + " characters. Remove them"
                                + " from the file."));
    }

    private @Nullable CsvLayout withOwnColumns(int start) throws IOException {
        HeaderSniffer.Line first = new OwnHeader(settings, head).find(start);
        if (first == null || settings.header()) {
            return first == null ? null : withHeader(first);
        }
        List<String> columns = HeaderNames.of(Collections.nCopies(first.cells().size(), ""));
        return layout(
                new Cut(escapes(first.start(), columns).settle(first.dialect()), columns, columns.size()),
                start,
                false);
    }

    private @Nullable CsvLayout withHeader(HeaderSniffer.Line header) throws IOException {
        List<String> columns = header.cells();
        int dataStart = head.nextRecord(header.start(), header.dialect());
        int firstRow = firstContent(dataStart);
        if (head.at(firstRow) == CsvHead.END
                && !head.cutShort(firstRow)
                && !settings.has(CsvSettings.Flag.OWN_COLUMNS)
                && (columns.size() > 1 || header.matches() == 0)) {
            return null;
        }
        CsvDialect dialect = escapes(dataStart, columns).settle(header.dialect());
        List<String> first = head.cells(firstRow, dialect);
        int mostCells = fits(first, columns.size()) ? first.size() : columns.size();
        return layout(new Cut(dialect, columns, mostCells), dataStart, head.at(header.start()) == CsvDialect.QUOTE);
    }

    private CsvLayout layout(Cut cut, int dataStart, boolean headerQuoted) throws IOException {
        CsvDialect dialect = cut.dialect();
        boolean own = settings.has(CsvSettings.Flag.OWN_COLUMNS);
        List<String> names =
                own ? HeaderNames.of(cut.columns()) : HeaderNames.wantedBy(cut.columns(), schema.fieldNames());
        DataType types = own ? new OwnHeader(settings, head).guess(dataStart, dialect, names) : schema;
        return new CsvLayout(
                dialect,
                cut.columns(),
                cut.cells(),
                dataStart,
                head.lineOf(dataStart) - 1,
                headerQuoted,
                escapes(dataStart, cut.columns()).doubts(dialect, headerQuoted),
                NotationSniffer.find(settings, types, head, dataStart, dialect, names));
    }

    private EscapeSniffer escapes(int dataStart, List<String> columns) throws IOException {
        return new EscapeSniffer(
                settings,
                head,
                dataStart,
                file.name(),
                settings.has(CsvSettings.Flag.OWN_COLUMNS) || columns.equals(schema.fieldNames()));
    }

    /** Columns go by position, and the separator is the one that gives the first rows their cells. */
    private CsvLayout withoutHeader(int dataStart) throws IOException {
        int start = firstContent(dataStart);
        List<String> all = schema.fieldNames();
        List<Cut> cuts = new ArrayList<>();
        for (char separator : settings.separators(schema)) {
            CsvDialect dialect = escapes(start, all).settle(settings.dialect(separator, false));
            List<String> first = head.cells(start, dialect);
            List<String> columns = fits(first, all.size()) ? all : wanted;
            // Any separator that a row lacks cuts it into one cell.
            if (!columns.isEmpty() && fits(first, columns.size()) && (cuts.isEmpty() || columns.size() > 1)) {
                cuts.add(new Cut(dialect, columns, first.size()));
            }
        }
        if (cuts.isEmpty()) {
            cuts.add(new Cut(settings.dialect(settings.separators(schema).get(0), false), all, all.size()));
        }
        return layout(cuts.size() == 1 ? cuts.get(0) : onlySuitable(cuts, start), dataStart, false);
    }

    /** Commas cut {@code Hamburg;12,5} into a town and a number as well as semicolons do. */
    private Cut onlySuitable(List<Cut> cuts, int start) throws IOException {
        List<Cut> suitable = new ArrayList<>();
        for (Cut cut : cuts) {
            if (suits(cut, start)) {
                suitable.add(cut);
            }
        }
        String line = head.line(start);
        for (Cut cut : suitable) {
            // The other separators are inside its quotes.
            if (cut.dialect().quotes() && line.contains(cut.dialect().separator() + "\"")) {
                return cut;
            }
        }
        if (suitable.size() != 1) {
            throw failure(
                    start,
                    "The cells of " + BadValue.show(line) + " could be separated by "
                            + BadValue.show(String.valueOf(cuts.get(0).dialect().separator())) + " or by "
                            + BadValue.show(String.valueOf(cuts.get(1).dialect().separator()))
                            + ". Call delimiter(char) on the format.");
        }
        return suitable.get(0);
    }

    private boolean suits(Cut cut, int from) throws IOException {
        CellParser parser = new CellParser(settings.notation().with(Notation.Shown.DOUBT));
        List<String> all = schema.fieldNames();
        int start = from;
        for (int row = 0; row < JUDGED_ROWS && head.at(start) != CsvHead.END; row++) {
            List<String> cells = head.cells(start, cut.dialect());
            if (!cells.isEmpty() && !fits(cells, cut.columns().size())) {
                return false;
            }
            for (int i = 0; row == 0 && i < cut.columns().size(); i++) {
                if (!couldBe(
                        parser, schema.field(all.indexOf(cut.columns().get(i))).type(), cells.get(i))) {
                    return false;
                }
            }
            start = firstContent(head.nextRecord(start, cut.dialect()));
        }
        return true;
    }

    private boolean couldBe(CellParser parser, DataType type, String cell) {
        try {
            parser.parse(type, cell);
            return true;
        } catch (BadValue e) {
            return cell.equals(CsvSettings.NULL)
                    || settings.nullValues().contains(cell)
                    || (e.fault() != BadValue.Fault.NOT_A_VALUE && e.fault() != BadValue.Fault.DATE_PATTERN);
        }
    }

    /** Whether a row has this many cells, and perhaps empty ones after them. */
    private static boolean fits(List<String> cells, int count) {
        return cells.size() >= count
                && String.join("", cells.subList(count, cells.size())).isBlank();
    }

    private int firstContent(int from) throws IOException {
        int start = from;
        while (head.at(start) != CsvHead.END && head.line(start).isBlank()) {
            start = head.nextLine(start);
        }
        return start;
    }

    private Failure failure(int index, String problem) throws IOException {
        return new Failure(problem).reading(file.name() + ", line " + head.lineOf(index));
    }
}
