package dev.windrow.internal.input;

import dev.windrow.internal.format.Seams;
import dev.windrow.internal.format.text.LineCounter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;

/** A file's content, one piece after another. Where a piece ends depends on the content alone. */
final class PieceStream implements Closeable {
    private static final int MOST_READ = 1 << 16;

    private final PushbackInputStream in;
    private final Seams.Finder finder;
    private final LineCounter lines = new LineCounter();
    private long position;
    private boolean atSeam = true;
    private boolean exhausted;

    /** It closes the content. */
    PieceStream(InputStream content, Seams.Finder finder) {
        this.in = new PushbackInputStream(content, MOST_READ);
        this.finder = finder;
    }

    /** Passes over what comes before the first row, which is no more than a file's head. */
    void skipHead(long bytes) throws IOException {
        byte[] head = in.readNBytes(Math.toIntExact(bytes));
        lines.accept(head, 0, head.length);
    }

    /** Passes over the pieces that end at the first seam from {@code due} on. */
    void skipTo(long due) throws IOException {
        byte[] discarded = new byte[MOST_READ];
        while (read(discarded, 0, discarded.length, due) >= 0) {}
    }

    /** Reads some of the piece that ends at the first seam from {@code due} on, or gives -1 at that seam. */
    int read(byte[] into, int offset, int room, long due) throws IOException {
        if (exhausted || (position >= due && atSeam)) {
            return -1;
        }
        int count = in.read(
                into, offset, (int) Math.min(Math.min(room, MOST_READ), position < due ? due - position : room));
        if (count < 0) {
            exhausted = true;
            in.close();
            return -1;
        }
        int end = offset;
        for (atSeam = false; end < offset + count && !atSeam; ) {
            int from = end;
            end = position < due ? offset + count : afterLineFeed(into, from, offset + count);
            finder.accept(into, from, end);
            atSeam = into[end - 1] == '\n' && finder.isAtSeam();
        }
        in.unread(into, end, offset + count - end);
        lines.accept(into, offset, end);
        position += end - offset;
        return end - offset;
    }

    private static int afterLineFeed(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to - 1 && bytes[at] != '\n') {
            at++;
        }
        return at + 1;
    }

    /** Whether a read would not have to wait for the thread that decompresses. */
    boolean isReady() throws IOException {
        return exhausted || in.available() > 0;
    }

    /** The lines that have been passed. */
    long lines() {
        return lines.count();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
