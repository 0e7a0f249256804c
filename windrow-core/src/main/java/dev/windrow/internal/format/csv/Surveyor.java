package dev.windrow.internal.format.csv;

import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.text.LineCounter;
import dev.windrow.internal.format.text.LineRange;
import dev.windrow.internal.format.text.Words;
import java.io.IOException;

/** Makes a {@link Survey} by running the quoting rules from both possible states at once. */
final class Surveyor implements LineRange.Blocks {
    private final long[] table;
    private final boolean countsLines;
    private final LineCounter lines = new LineCounter();

    private long position;
    private int fromOutside = Quoting.CELL_START;
    private int fromInside = Quoting.QUOTED;

    /** The line end that closes the first record, if the range starts inside quotes. */
    private long firstEnd = Survey.NOWHERE;

    Surveyor(Quoting quoting, boolean countsLines) {
        this.table = quoting.table();
        this.countsLines = countsLines;
    }

    /** Surveys the lines that start from {@code start} up to {@code end}, and not before {@code dataStart}. */
    Survey survey(InputFile file, long dataStart, long start, long end) throws IOException {
        LineRange range = LineRange.of(file, start, end);
        long first = Math.max(range.start(), dataStart);
        // Nothing follows the last range, so its last line, which may be endless, does not matter.
        long last = range.end() == LineRange.TO_THE_END ? end : range.end();
        position = first;
        LineRange.scan(file, first, last, this);
        long resume =
                firstEnd == Survey.NOWHERE ? Survey.NOWHERE : LineRange.lineStart(file, firstEnd + 1, file.size());
        return new Survey(
                first,
                Math.max(first, range.end()),
                lines.count(),
                fromOutside == Quoting.QUOTED,
                fromInside == Quoting.QUOTED,
                resume,
                countsLines && resume != Survey.NOWHERE ? LineCounter.count(file, first, resume) : 0);
    }

    @Override
    public void accept(byte[] bytes, int from, int to) {
        if (countsLines) {
            lines.accept(bytes, from, to);
        }
        boolean quotes = Words.contains(bytes, from, to, Quoting.QUOTE);
        if (firstEnd == Survey.NOWHERE && (quotes || fromInside != Quoting.QUOTED)) {
            findFirstEnd(bytes, from, to);
        }
        // Without quotes, the state at any line end depends only on whether the block began inside them.
        int first = quotes ? from : to - 1;
        while (first > from && !Quoting.isLineEnd(bytes[first])) {
            first--;
        }
        step(bytes, first, to);
        position += to - from;
    }

    private void step(byte[] bytes, int from, int to) {
        long outside = fromOutside;
        long inside = fromInside;
        for (int i = from; i < to; i++) {
            long moves = table[bytes[i] & 0xFF];
            // A shift uses only the low six bits of its distance.
            outside = moves >>> outside;
            inside = moves >>> inside;
        }
        fromOutside = (int) outside & Quoting.STATE_MASK;
        fromInside = (int) inside & Quoting.STATE_MASK;
    }

    private void findFirstEnd(byte[] bytes, int from, int to) {
        int state = fromInside;
        for (int i = from; i < to; i++) {
            if (!Quoting.isInside(state) && Quoting.isLineEnd(bytes[i])) {
                firstEnd = position + i - from;
                return;
            }
            state = (int) (table[bytes[i] & 0xFF] >>> state) & Quoting.STATE_MASK;
        }
    }
}
