package dev.windrow.internal.json;

import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.schema.BadValue;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A name as JSON usually has it, to be recognised without making a string. */
final class MemberName {
    /** With its quotes. */
    private final byte[] spelling;

    // Its first and last eight bytes.
    private final long head;
    private final long tail;

    MemberName(String name) {
        boolean plain = true;
        for (int i = 0; i < name.length(); i++) {
            char each = name.charAt(i);
            plain &= each >= ' ' && each != '"' && each != '\\' && !Character.isSurrogate(each);
        }
        // No text that decodes has this byte.
        this.spelling = plain ? "\"".concat(name).concat("\"").getBytes(StandardCharsets.UTF_8) : new byte[] {-1};
        this.head = Bytes.word(spelling, 0, spelling.length);
        this.tail = spelling.length > Long.BYTES ? Bytes.getLong(spelling, spelling.length - Long.BYTES) : 0;
    }

    /** Passes this name and its colon, if it comes next. */
    boolean take(JsonBytes in) throws BadValue {
        in.peek();
        if (!isAt(in.text, in.at)) {
            return false;
        }
        in.at += spelling.length;
        in.expect(':');
        return true;
    }

    private boolean isAt(byte[] text, int at) {
        int length = spelling.length;
        if (length <= Long.BYTES) {
            return (Bytes.getLong(text, at) ^ head) << (Long.SIZE - Byte.SIZE * length) == 0;
        }
        return length <= 2 * Long.BYTES
                ? Bytes.getLong(text, at) == head && Bytes.getLong(text, at + length - Long.BYTES) == tail
                : Arrays.equals(text, at, Math.min(text.length, at + length), spelling, 0, length);
    }
}
