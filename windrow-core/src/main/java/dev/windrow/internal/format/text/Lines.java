package dev.windrow.internal.format.text;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a range, each a string of its own. A block of text is held as a string because searching and copying
 * one use the processor's vector instructions.
 */
public final class Lines implements Closeable {
    /** The most characters in a line. */
    public static final int LONGEST = 64_000_000;

    private static final int BLOCK_CHARS = 8192;

    private final DecodedText text;
    private final char[] chars;

    private String block = "";
    private int position;

    /** The block's next CR, or its length. Remembered so that text without any is searched once. */
    private int nextReturn;

    /** The block's next LF, or its length. */
    private int nextFeed;

    private boolean afterReturn;
    private long number;
    private @Nullable String problem;

    public Lines(InputFile file, LineRange range) throws IOException {
        chars = new char[Math.min(BLOCK_CHARS, DecodedText.bufferSize(file) + 1)];
        text = new DecodedText(file, range.start(), range.end());
    }

    /** The next line without its end, or null after the last. */
    public @Nullable String next() throws IOException {
        number++;
        problem = null;
        int end = lineEnd();
        return end < block.length() ? take(end) : acrossBlocks();
    }

    /** The number within the range, from 1, of the line that was last asked for. */
    public long number() {
        return number;
    }

    /** What is wrong with the last line, if it had bytes that do not decode. They stand in it as U+FFFD. */
    public @Nullable String problem() {
        return problem;
    }

    private int lineEnd() {
        if (afterReturn && position < block.length()) {
            afterReturn = false;
            position += block.charAt(position) == '\n' ? 1 : 0;
        }
        if (nextFeed < position) {
            nextFeed = find('\n');
        }
        if (nextReturn < position) {
            nextReturn = find('\r');
        }
        return Math.min(nextFeed, nextReturn);
    }

    private int find(char character) {
        int found = block.indexOf(character, position);
        return found < 0 ? block.length() : found;
    }

    private String take(int end) {
        String line = block.substring(position, end);
        afterReturn = end == nextReturn;
        position = end + 1;
        return line;
    }

    private @Nullable String acrossBlocks() throws IOException {
        List<String> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        long length = 0;
        while (true) {
            int end = lineEnd();
            boolean ended = end < block.length();
            String part = ended ? take(end) : block.substring(position);
            length += part.length();
            if (length > LONGEST) {
                throw new Failure("The line is longer than the limit of " + LONGEST + " characters. If the file is not"
                        + " made of lines, read it with wholeTextFiles or binaryFiles.");
            }
            // One builder for a huge line would need three times its size while it grew.
            if (piece.append(part).length() >= BLOCK_CHARS) {
                pieces.add(piece.toString());
                piece.setLength(0);
            }
            if (ended || !nextBlock()) {
                pieces.add(piece.toString());
                return ended || length > 0 ? String.join("", pieces) : null;
            }
        }
    }

    private boolean nextBlock() throws IOException {
        int count = text.read(chars, 0, chars.length);
        if (count == DecodedText.UNDECODABLE) {
            problem = problem == null ? text.problem() : problem;
            text.skipUndecodable();
            block = "\uFFFD";
        } else {
            block = new String(chars, 0, Math.max(count, 0));
        }
        position = 0;
        nextFeed = -1;
        nextReturn = -1;
        return count != DecodedText.END;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
