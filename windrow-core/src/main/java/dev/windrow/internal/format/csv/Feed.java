package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.text.DecodedText;
import dev.windrow.internal.format.text.Lines;
import java.io.IOException;
import java.io.Reader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the parser its text. The parser asks for more only when it has used all that it has, so whatever happens in
 * a read happens to the record that it is on. To keep the text of each record, reads stop at line ends.
 */
final class Feed extends Reader {
    private static final int BUFFER_CHARS = 8192;

    private final @Nullable Unpadder unpadder;
    private final @Nullable StringBuilder kept;

    private @Nullable DecodedText source;
    private char[] pending = new char[0];
    private int position;
    private int limit;
    private @Nullable String problem;

    Feed(Quoting quoting, boolean keepsText) {
        this.unpadder = quoting.padded() ? new Unpadder(quoting) : null;
        this.kept = keepsText ? new StringBuilder() : null;
    }

    /** Gives {@code first} and then the rest of the text. */
    void start(char[] first, DecodedText text) {
        source = text;
        pending = first;
        limit = first.length;
    }

    private DecodedText source() {
        return Objects.requireNonNull(source);
    }

    void beginRecord() {
        problem = null;
        if (kept != null) {
            kept.setLength(0);
        }
    }

    /** What is wrong with the record, if it had bytes that do not decode. They stand in it as U+FFFD. */
    @Nullable
    String problem() {
        return problem;
    }

    /** The record as it stood in the file, without its line end. It is empty unless text is kept. */
    String recordText() {
        if (kept == null) {
            return "";
        }
        // The LF of the last record's CRLF may have come late.
        int start = kept.length() > 0 && kept.charAt(0) == '\n' ? 1 : 0;
        int end = kept.length();
        while (end > start && Quoting.isLineEnd(kept.charAt(end - 1))) {
            end--;
        }
        return kept.substring(start, end);
    }

    /** Passes over the rest of the line that a parser gave up on, so that a new one can start. Text must be kept. */
    void skipLine() throws IOException {
        char[] skipped = new char[BUFFER_CHARS];
        boolean more = true;
        while (more && !Quoting.isLineEnd(lastKept())) {
            more = read(skipped, 0, skipped.length) >= 0;
        }
        if (lastKept() == '\r' && (position < limit || refill() > 0) && pending[position] == '\n') {
            position++;
        }
    }

    @Override
    public int read(char[] into, int offset, int room) throws IOException {
        while (true) {
            int count =
                    position == limit && kept == null ? source().read(into, offset, room) : copy(into, offset, room);
            if (count == DecodedText.END) {
                return count;
            }
            if (count == DecodedText.UNDECODABLE) {
                problem = problem == null ? source().problem() : problem;
                source().skipUndecodable();
                into[offset] = '\uFFFD';
                count = 1;
            }
            if (kept != null && kept.append(into, offset, count).length() > Lines.LONGEST) {
                throw new Failure("The row is longer than the limit of " + Lines.LONGEST
                        + " characters for one that may be rejected. Check the file's line ends.");
            }
            if (unpadder != null) {
                count = unpadder.unpad(into, offset, offset + count) - offset;
            }
            if (count > 0) {
                return count;
            }
        }
    }

    private int copy(char[] into, int offset, int room) throws IOException {
        if (position == limit) {
            int count = refill();
            if (count < 0) {
                return count;
            }
        }
        int end = Math.min(limit, position + room);
        if (kept != null) {
            end = endOfLine(end);
        }
        int count = end - position;
        System.arraycopy(pending, position, into, offset, count);
        position = end;
        return count;
    }

    private int endOfLine(int end) {
        for (int i = position; i < end; i++) {
            if (Quoting.isLineEnd(pending[i])) {
                return pending[i] == '\r' && i + 1 < end && pending[i + 1] == '\n' ? i + 2 : i + 1;
            }
        }
        return end;
    }

    private int refill() throws IOException {
        if (pending.length < BUFFER_CHARS) {
            pending = new char[BUFFER_CHARS];
        }
        int count = source().read(pending, 0, pending.length);
        position = 0;
        limit = Math.max(count, 0);
        return count;
    }

    private int lastKept() {
        return kept == null || kept.length() == 0 ? '\n' : kept.charAt(kept.length() - 1);
    }

    /** The source is its opener's to close. */
    @Override
    public void close() {}
}
