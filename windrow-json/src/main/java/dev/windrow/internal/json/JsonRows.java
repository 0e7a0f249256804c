package dev.windrow.internal.json;

import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.text.DecodedText;
import dev.windrow.internal.format.text.LineRange;
import dev.windrow.internal.format.text.LineReader;
import dev.windrow.internal.format.tree.BadValue;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/** The rows of a range of a file, however they are laid out. */
interface JsonRows extends Closeable {
    /** Takes in one row, from its first token to its last. */
    @FunctionalInterface
    interface Visitor {
        Object visit(JsonParser in) throws BadValue;
    }

    /** Null if the range has no rows, because the file is one document, which all belongs to the first range. */
    static @Nullable JsonRows open(InputFile file, long start, long end, LineReader numbering) throws IOException {
        if (isDocument(file)) {
            return start == 0 ? new DocumentRows(file) : null;
        }
        LineRange range = LineRange.of(file, start, end);
        return range.isEmpty() ? null : new LineRows(file, range, numbering);
    }

    /** Whether the file opens with an array, or with a brace on a line of its own as indented objects do. */
    private static boolean isDocument(InputFile file) throws IOException {
        char[] text = new char[64];
        boolean opened = false;
        try (DecodedText in = new DecodedText(file, 0, LineRange.TO_THE_END)) {
            for (int count = in.read(text, 0, text.length); count > 0; count = in.read(text, 0, text.length)) {
                for (int i = 0; i < count; i++) {
                    char next = text[i];
                    if (opened && (next == '\n' || next == '\r')) {
                        return true;
                    } else if (!opened && next == '{') {
                        opened = true;
                    } else if (!Character.isWhitespace(next)) {
                        return !opened && next == '[';
                    }
                }
            }
        }
        return false;
    }

    /**
     * Gives what the visitor makes of the next row, or null after the last.
     *
     * @throws BadValue for a row after which reading can go on
     */
    @Nullable
    Object next(Visitor visitor) throws IOException, BadValue;

    /** Where the latest row is. */
    String place() throws IOException;

    /** The latest row as it stood in the file, if that is kept. */
    String text();
}
