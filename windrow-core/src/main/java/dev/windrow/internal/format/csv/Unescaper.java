package dev.windrow.internal.format.csv;

import java.io.IOException;
import java.io.Reader;

/** Respells backslash escapes as the parser knows them. Like the {@link Feed}, it never reads ahead of the parser. */
final class Unescaper extends Reader {
    private static final int BUFFER_CHARS = 8192;

    private final Feed feed;
    private final Quoting quoting;
    private final char[] raw = new char[BUFFER_CHARS];

    /** One longer, for a backslash that ended the last read. */
    private final char[] respelled = new char[BUFFER_CHARS + 1];

    private int position;
    private int limit;
    private int state = Quoting.CELL_START;

    Unescaper(Feed feed, Quoting quoting) {
        this.feed = feed;
        this.quoting = quoting;
    }

    @Override
    public int read(char[] into, int offset, int room) throws IOException {
        while (position == limit) {
            int count = feed.read(raw, 0, raw.length);
            if (count < 0) {
                return count;
            }
            respell(count);
        }
        int count = Math.min(room, limit - position);
        System.arraycopy(respelled, position, into, offset, count);
        position += count;
        return count;
    }

    private void respell(int count) {
        position = 0;
        limit = 0;
        for (int i = 0; i < count; i++) {
            char next = raw[i];
            if (state == Quoting.ESCAPED && next != Quoting.BACKSLASH) {
                respelled[limit++] = next == Quoting.QUOTE ? Quoting.QUOTE : Quoting.BACKSLASH;
            }
            state = quoting.next(state, next);
            if (state != Quoting.ESCAPED) {
                respelled[limit++] = next;
            }
        }
    }

    /** The feed's source is its opener's to close. */
    @Override
    public void close() {}
}
