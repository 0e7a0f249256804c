package dev.windrow.internal.json;

import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.text.DecodedText;
import dev.windrow.internal.format.text.LineRange;
import java.io.IOException;

/** Tells from its first line whether a file can be read line by line. */
final class FirstLine {
    /** A first line with several objects is likely to be the whole file once it is this long. */
    private static final int LONG_LINE = 1 << 16;

    private final DecodedText in;
    private final char[] text = new char[256];
    private int count;
    private int position;

    private FirstLine(DecodedText in) {
        this.in = in;
    }

    /** Whether the file opens with an array, an object of several lines, or a long run of objects on one line. */
    static boolean isDocument(InputFile file) throws IOException {
        try (DecodedText in = new DecodedText(file, 0, LineRange.TO_THE_END)) {
            FirstLine line = new FirstLine(in);
            int first = line.nextVisible();
            while (first == '/') {
                if (line.next() == '*') {
                    // Such a comment may have several lines.
                    return true;
                }
                first = line.nextLine();
            }
            return first == '[' || (first == '{' && line.runsOn());
        }
    }

    private boolean runsOn() throws IOException {
        int depth = 1;
        int objects = 1;
        boolean quoted = false;
        boolean escaped = false;
        int previous = '{';
        for (long length = 1; objects == 1 || length < LONG_LINE; length++) {
            int next = next();
            if (next < 0 || next == '\n' || next == '\r') {
                return depth > 0 && !quoted && next >= 0 && continues(previous);
            } else if (quoted) {
                quoted = escaped || next != '"';
                escaped = !escaped && next == '\\';
            } else if (!Character.isWhitespace(next)) {
                objects += depth == 0 && next == '{' ? 1 : 0;
                depth += next == '{' ? 1 : next == '}' ? -1 : 0;
                quoted = next == '"';
                previous = next;
            }
        }
        return true;
    }

    /** A line that was cut off is followed by a new object, where the old one could seldom go on with one. */
    private boolean continues(int previous) throws IOException {
        return previous == '[' || previous == '{' || nextVisible() != '{';
    }

    /** The first visible character after this line. */
    private int nextLine() throws IOException {
        int next = next();
        while (next >= 0 && next != '\n' && next != '\r') {
            next = next();
        }
        return nextVisible();
    }

    private int nextVisible() throws IOException {
        int next = next();
        while (next >= 0 && Character.isWhitespace(next)) {
            next = next();
        }
        return next;
    }

    /** Negative at the end, and at bytes that do not decode. */
    private int next() throws IOException {
        if (position >= count) {
            count = in.read(text, 0, text.length);
            position = 0;
        }
        return count > 0 ? text[position++] : -1;
    }
}
