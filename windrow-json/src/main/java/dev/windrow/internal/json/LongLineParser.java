package dev.windrow.internal.json;

import dev.windrow.internal.format.text.Rope;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonParserDelegate;

/** Parses a line without holding it, or a string in it, as an array of chars, which takes twice a string's memory. */
final class LongLineParser extends JsonParserDelegate {
    /** The characters in a line from which it is long. */
    static final int LONG = 1 << 22;

    private final Rope line;

    /** Where in the line the parser started. */
    private final int origin;

    /** The last string and where it starts, since Jackson gives the pieces only once. */
    private String string = "";

    private long stringOffset = -1;

    LongLineParser(JsonFactory factory, Rope line, int origin) {
        super(factory.createParser(ObjectReadContext.empty(), line.reader(origin)));
        this.line = line;
        this.origin = origin;
    }

    /** After this, {@link #getStringCharacters} no longer has the string. */
    @Override
    public String getString() {
        return currentToken() == JsonToken.VALUE_STRING ? stringUpTo(Integer.MAX_VALUE) : super.getString();
    }

    /** The current string, or an empty one if it has more characters than that, and then it is lost. */
    String stringUpTo(int longest) {
        long offset = currentTokenLocation().getCharOffset();
        if (offset != stringOffset) {
            Pieces pieces = new Pieces(origin + (int) offset + 1, longest);
            delegate.readString(pieces);
            string = pieces.join();
            stringOffset = offset;
        }
        return string;
    }

    /** Takes a string's pieces. Until the first escape they are as in the line, so they need not be kept. */
    private final class Pieces extends Writer {
        private final List<String> kept = new ArrayList<>();
        private final int start;
        private final int longest;
        private int asInLine;
        private int total;

        Pieces(int start, int longest) {
            this.start = start;
            this.longest = longest;
        }

        @Override
        public void write(char[] text, int from, int length) {
            total += length;
            if (total > longest) {
                kept.clear();
                return;
            }
            String piece = new String(text, from, length);
            if (kept.isEmpty() && line.startsWith(piece, start + asInLine)) {
                asInLine += length;
            } else {
                kept.add(piece);
            }
        }

        String join() {
            if (total > longest) {
                return "";
            }
            kept.addAll(0, line.pieces(start, start + asInLine));
            return String.join("", kept);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
