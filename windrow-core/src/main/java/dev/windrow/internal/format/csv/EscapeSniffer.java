package dev.windrow.internal.format.csv;

import dev.windrow.internal.format.csv.CsvDialect.Escape;
import dev.windrow.internal.format.csv.EscapeGuard.Database;
import dev.windrow.internal.format.csv.EscapeGuard.Doubled;
import dev.windrow.internal.format.csv.EscapeGuard.Doubts;
import java.io.IOException;
import java.util.regex.Pattern;

/** Tells from a file's first rows what backslashes mean in it, and what the {@link EscapeGuard} must look out for. */
final class EscapeSniffer {
    private static final String SPARK_NAME = "part-\\d+-.*[0-9a-f]{12}[^/]*c\\d{3}\\.csv[^/]*$";

    private final CsvSettings settings;
    private final CsvHead head;
    private final int start;
    private final int end;
    private final boolean bySpark;
    private final boolean ourColumns;
    private final boolean hasBackslash;

    // What the cells show.
    private boolean escapes;
    private boolean literal;
    private boolean quotes;
    private boolean needlessQuotes;

    /** A {@code \N} that does not stand alone in its row, as ours does. */
    private boolean databaseNull;

    /** An unquoted cell that starts with a backslash, which we would have quoted. */
    private boolean foreign;

    /** Takes where the rows start, and whether the columns are those that this format writes. */
    EscapeSniffer(CsvSettings settings, CsvHead head, int start, String fileName, boolean ourColumns)
            throws IOException {
        this.settings = settings;
        this.head = head;
        this.start = start;
        this.end = start + CsvHead.USUAL;
        this.bySpark = fileName.contains("part-")
                && Pattern.compile(SPARK_NAME).matcher(fileName).find();
        this.ourColumns = ourColumns;
        this.hasBackslash = head.contains(CsvDialect.BACKSLASH, start, end);
    }

    /** Backslashes escape if the rows fit that rule, and either break the standard one or stand in a file of Spark's. */
    CsvDialect settle(CsvDialect standard) throws IOException {
        CsvDialect escaped = standard.with(Escape.BACKSLASH);
        return hasBackslash && isOpen(standard) && countEscapes(escaped) > 0 && (bySpark || breaks(standard))
                ? escaped
                : standard;
    }

    /** Whether neither an option nor the dialect has said how quotes are escaped. */
    private boolean isOpen(CsvDialect dialect) {
        return settings.escape() == null && dialect.quotes() && dialect.escape() == Escape.NONE;
    }

    /** What the first rows leave in doubt about a file that is read in this dialect. */
    Doubts doubts(CsvDialect dialect, boolean headerQuoted) throws IOException {
        if (!hasBackslash
                && !head.goesOnWithout(CsvDialect.BACKSLASH, end)
                && head.at(end) == CsvHead.END
                && !head.cutShort(end)) {
            return new Doubts(Doubled.TEXT, Database.RULED_OUT, false);
        }
        boolean hasQuote = head.contains(CsvDialect.QUOTE, start, end);
        int escaped = !isOpen(dialect) ? -1 : hasQuote ? countEscapes(dialect.with(Escape.BACKSLASH)) : 0;
        // Without backslashes, all that the cells can show is needless quotes.
        if (hasBackslash || (hasQuote && escaped == 0 && !headerQuoted)) {
            scanCells(dialect);
        }
        boolean ours = ourColumns || !settings.header();
        Doubled doubled;
        if (escaped < 0) {
            doubled = Doubled.TEXT;
        } else if (bySpark || (escaped > 0 && !ours)) {
            doubled = Doubled.DOUBTFUL;
        } else if (needlessQuotes || headerQuoted) {
            doubled = Doubled.TEXT;
        } else {
            doubled = ours ? Doubled.DOUBTFUL_IN_NEEDLESS_QUOTES : Doubled.DOUBTFUL;
        }
        // A database's text has its nulls, or else its separator, unless this very format could have written it.
        boolean bareTabs = dialect.separator() < ' ' && hasNoQuotesThatCount();
        boolean likely = databaseNull || (bareTabs && (settings.delimiter() == null || !ourColumns || foreign));
        Database database = settings.saysOfBackslashes() || literal
                ? Database.RULED_OUT
                : likely ? Database.LIKELY : Database.POSSIBLE;
        return new Doubts(doubled, database, bareTabs);
    }

    /** A database that quotes nothing may still begin a text with a quote, so quotes count only beside backslashes. */
    private boolean hasNoQuotesThatCount() {
        return !quotes || !hasBackslash;
    }

    private void scanCells(CsvDialect dialect) throws IOException {
        int state = CsvDialect.CELL_START;
        int rowStart = start;
        int from = start;
        for (int at = start; at < end || (escapes && !databaseNull && !literal); at++) {
            int next = head.at(at);
            state = next == CsvHead.END ? CsvDialect.CELL_START : dialect.next(state, next);
            if (state == CsvDialect.CELL_START) {
                addCell(rowStart, from, at, dialect);
                from = at + 1;
                rowStart = CsvDialect.isLineEnd(next) ? from : rowStart;
            }
            if (next == CsvHead.END || (needlessQuotes && !hasBackslash)) {
                break;
            }
        }
    }

    private void addCell(int rowStart, int from, int to, CsvDialect dialect) throws IOException {
        boolean quoted = from < to && dialect.quotes() && head.at(from) == CsvDialect.QUOTE;
        quotes |= quoted;
        if (from == to || !hasBackslash || !head.contains(CsvDialect.BACKSLASH, from, to)) {
            needlessQuotes = needlessQuotes
                    || (quoted && to - from > 2 && !EscapeGuard.explainsQuotes(head.text(from + 1, to - 1), dialect));
            return;
        }
        String cell = head.text(from, to);
        if (cell.equals(CsvSettings.NULL)) {
            databaseNull = databaseNull
                    || from > rowStart
                    || !head.line(to)
                            .replace(String.valueOf(dialect.separator()), "")
                            .isEmpty();
        } else if (EscapeGuard.looksEscaped(cell)) {
            escapes = true;
            foreign |= cell.charAt(0) == CsvDialect.BACKSLASH;
        } else {
            literal = true;
        }
    }

    /** Gives -1 if a writer that escapes would not have written these rows. */
    private int countEscapes(CsvDialect escaped) throws IOException {
        int escapes = 0;
        int state = CsvDialect.CELL_START;
        for (int i = start; i < end && state != CsvDialect.BROKEN; i++) {
            int next = head.at(i);
            if (next == CsvHead.END) {
                return CsvDialect.isInside(state) && !head.cutShort(i) ? -1 : escapes;
            }
            boolean special = next == CsvDialect.QUOTE || next == CsvDialect.BACKSLASH;
            if ((state == CsvDialect.CLOSED && special) || (state == CsvDialect.ESCAPED && !special)) {
                return -1;
            }
            escapes += state == CsvDialect.ESCAPED ? 1 : 0;
            state = escaped.next(state, next);
        }
        return state == CsvDialect.BROKEN ? -1 : escapes;
    }

    private boolean breaks(CsvDialect dialect) throws IOException {
        int state = CsvDialect.CELL_START;
        for (int i = start; i < end && state != CsvDialect.BROKEN; i++) {
            if (head.at(i) == CsvHead.END) {
                return CsvDialect.isInside(state) && !head.cutShort(i);
            }
            state = dialect.next(state, head.at(i));
        }
        return state == CsvDialect.BROKEN;
    }
}
