package dev.windrow.internal.json;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.format.text.Lines;
import dev.windrow.internal.format.text.Words;
import dev.windrow.internal.schema.BadValue;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/**
 * Takes the tokens of standard JSON from one of the {@link Lines}, whose line end stops every scan, or from a
 * {@link DocumentText}. It explains nothing: at anything else it throws {@link #DECLINED}, and the row is left to Jackson, which knows the extensions and messages.
 */
final class JsonBytes {
    @SuppressWarnings("StaticAssignmentOfThrowable") // It is immutable, and has no stack trace.
    static final BadValue DECLINED = new BadValue("The row is left to Jackson.");

    // What follows a backslash, and what it stands for.
    static final String ESCAPES = "\"\\bfnrt";
    static final String ESCAPED = "\"\\\b\f\n\r\t";

    // Both are far within Jackson's limits.
    private static final int DEEPEST = 64;
    private static final int LONGEST_NUMBER = 500;

    private static final int NULL = 0x6C6C756E;
    private static final int TRUE = 0x65757274;
    private static final int ALSE = 0x65736C61;
    private static final int NAN = 0x4E614E;

    byte[] text = {};
    int at;

    // The last scalar's text, without quotes or escapes.
    int from;
    int to;
    private boolean unescaped;

    private final ByteWriter spare = new ByteWriter(64);
    private final boolean passesLineEnds;
    private int depth;

    JsonBytes(boolean passesLineEnds) {
        this.passesLineEnds = passesLineEnds;
    }

    /** The high bit of each byte that cannot stand in a string as it is. */
    static long special(long word) {
        // This swaps the quote and the space, and leaves the control characters below them.
        return Words.below(word ^ 0x0202020202020202L, '!') | Words.matches(word, '\\');
    }

    void start(byte[] buffer, int position) {
        if (text != buffer) {
            text = buffer;
        }
        at = position;
        depth = 0;
    }

    /** Moves to the next byte that is no space, and gives it. */
    byte peek() {
        byte next = text[at];
        return next > ' ' ? next : skipSpaces();
    }

    private byte skipSpaces() {
        for (int position = at; ; position++) {
            position +=
                    Long.numberOfTrailingZeros((Bytes.getLong(text, position) ^ 0x2020202020202020L) | Long.MIN_VALUE)
                            >>> 3;
            byte next = text[position];
            if (next != ' ' && next != '\t' && !(passesLineEnds && (next == '\n' || next == '\r'))) {
                at = position;
                return next;
            }
        }
    }

    void expect(char wanted) throws BadValue {
        if (peek() != wanted) {
            throw DECLINED;
        }
        at++;
    }

    /** Enters an object or an array, and says whether it has anything. If not, it has been left again. */
    boolean open(char bracket) throws BadValue {
        expect(bracket);
        // Each closing bracket is two after its opening one.
        if (peek() == bracket + 2) {
            at++;
            return false;
        }
        nest(1);
        return true;
    }

    /** Counts the brackets that have been passed: opening ones less closing ones. */
    void nest(int levels) throws BadValue {
        depth += levels;
        if (depth > DEEPEST) {
            throw DECLINED;
        }
    }

    /** After a value, passes a comma and is true, or passes the closing bracket. */
    boolean more(char bracket) throws BadValue {
        byte next = peek();
        at++;
        if (next == ',') {
            return true;
        } else if (next != bracket) {
            throw DECLINED;
        }
        depth--;
        return false;
    }

    /** Passes a null, if that comes next. */
    boolean takeNull() {
        boolean found = peek() == 'n' && Bytes.getInt(text, at) == NULL;
        at += found ? Integer.BYTES : 0;
        return found;
    }

    /** Declines unless a value may end here, as a number that was cut short by the end of the buffer does not. */
    void expectEnd() throws BadValue {
        byte next = peek();
        if (next != ',' && next != '}' && next != ']') {
            throw DECLINED;
        }
    }

    /** Passes a member's name and its colon. */
    String name() throws BadValue {
        expect('"');
        string();
        expect(':');
        return token();
    }

    /** Enters an object or leaves one of its values, and moves on to the next value. Gives its name, or null after the end. */
    @Nullable
    String nextName(boolean opens) throws BadValue {
        if (!(opens ? open('{') : more('}'))) {
            return null;
        }
        String name = name();
        peek();
        return name;
    }

    /** The array that {@link #from} and {@link #to} are in. */
    byte[] tokenBytes() {
        return unescaped ? spare.array() : text;
    }

    String token() {
        return new String(tokenBytes(), from, to - from, StandardCharsets.UTF_8);
    }

    /** Passes the string, number or boolean that {@link #takeNull} has stopped at. */
    JsonToken scalar() throws BadValue {
        byte first = text[at];
        if (first == '"') {
            at++;
            string();
            return JsonToken.VALUE_STRING;
        }
        unescaped = false;
        from = at;
        JsonToken token = first <= '9' ? number() : word();
        to = at;
        return token;
    }

    private JsonToken word() throws BadValue {
        int letters = Bytes.getInt(text, at);
        if (letters == TRUE) {
            at += 4;
            return JsonToken.VALUE_TRUE;
        } else if ((byte) letters == 'f' && Bytes.getInt(text, at + 1) == ALSE) {
            at += 5;
            return JsonToken.VALUE_FALSE;
        } else if ((letters & 0xFFFFFF) != NAN) {
            throw DECLINED;
        }
        at += 3;
        return JsonToken.VALUE_NUMBER_FLOAT;
    }

    private JsonToken number() throws BadValue {
        int first = text[at] == '-' ? at + 1 : at;
        int whole = digits(first);
        int end = text[whole] == '.' ? digits(whole + 1) : whole;
        if ((text[end] | ' ') == 'e') {
            end = digits(text[end + 1] == '-' || text[end + 1] == '+' ? end + 2 : end + 1);
        }
        if ((text[first] == '0' && whole > first + 1) || end - first > LONGEST_NUMBER) {
            throw DECLINED;
        }
        at = end;
        return end == whole ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }

    /** Gives the end of one or more digits. */
    private int digits(int first) throws BadValue {
        int end = first;
        int count;
        do {
            long others = ~Words.below(Bytes.getLong(text, end) ^ 0x3030303030303030L, (char) 10) & 0x8080808080808080L;
            count = Long.numberOfTrailingZeros(others) >>> 3;
            end += count;
        } while (count == Long.BYTES);
        if (end == first) {
            throw DECLINED;
        }
        return end;
    }

    /** Goes on from an opening quote. */
    private void string() throws BadValue {
        from = at;
        to = nextSpecial(at);
        unescaped = text[to] != '"';
        if (unescaped) {
            unescape();
        } else {
            at = to + 1;
        }
    }

    private int nextSpecial(int start) {
        byte[] bytes = text;
        for (int position = start; ; position += Long.BYTES) {
            long found = special(Bytes.getLong(bytes, position));
            if (found != 0) {
                return position + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    private void unescape() throws BadValue {
        spare.position(0);
        for (int end = to; ; end = nextSpecial(at)) {
            spare.writeBytes(text, at, end - at);
            at = end + 1;
            if (text[end] == '"') {
                break;
            } else if (text[end] != '\\') {
                throw DECLINED;
            }
            byte letter = text[at++];
            int index = ESCAPES.indexOf(letter);
            if (letter == 'u') {
                writeCodePoint();
            } else if (index >= 0 || letter == '/') {
                spare.writeByte(index < 0 ? letter : ESCAPED.charAt(index));
            } else {
                throw DECLINED;
            }
        }
        spare.reserve(Long.BYTES);
        from = 0;
        to = spare.position();
    }

    private void writeCodePoint() throws BadValue {
        int point = hex();
        if (Character.isSurrogate((char) point)) {
            if (text[at++] != '\\' || text[at++] != 'u') {
                throw DECLINED;
            }
            char low = hex();
            if (!Character.isSurrogatePair((char) point, low)) {
                throw DECLINED;
            }
            point = Character.toCodePoint((char) point, low);
        }
        int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        spare.writeByte(more == 0 ? point : 0xFF80 >> more | point >> (6 * more));
        while (more-- > 0) {
            spare.writeByte(0x80 | (point >> (6 * more) & 0x3F));
        }
    }

    private char hex() throws BadValue {
        int value = 0;
        for (int i = 0; i < 4; i++) {
            int digit = Character.digit(text[at++], 16);
            if (digit < 0) {
                throw DECLINED;
            }
            value = value << 4 | digit;
        }
        return (char) value;
    }

    /** Passes a value of any kind, which must be valid all the same. */
    void skip() throws BadValue {
        byte first = peek();
        if (first == '{' || first == '[') {
            skipContainer((char) first);
        } else if (!takeNull()) {
            scalar();
        }
    }

    private void skipContainer(char bracket) throws BadValue {
        for (boolean more = open(bracket); more; more = more((char) (bracket + 2))) {
            if (bracket == '{') {
                expect('"');
                string();
                expect(':');
            }
            skip();
        }
    }
}
