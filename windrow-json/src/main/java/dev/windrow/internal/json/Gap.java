package dev.windrow.internal.json;

import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.format.text.Lines;
import dev.windrow.internal.schema.BadValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that last came at one place in an object, up to the next value: a comma or the opening brace, a name, its
 * colon and any spaces. After the last member they are the closing brace. They were parsed then, so the same bytes mean
 * the same again. What stops a scan is never among them, so they cannot match beyond the text.
 */
final class Gap<M> {
    /** What is compared as three words. It is no more than {@link Lines#SLACK}. */
    private static final int HEAD = 3 * Long.BYTES;

    private static final int LONGEST = 512;
    private static final byte[] NO_REST = {};

    /** The member that they lead to, or null at the end of the object. */
    @Nullable
    M member;

    private int length;
    private int levels;

    // The head's words, and the bits of each that belong to it. No text matches until it has learnt.
    private long first = 1;
    private long second;
    private long third;
    private long firstBits;
    private long secondBits;
    private long thirdBits;
    private byte[] rest = NO_REST;

    /** Passes these bytes, if they come next. */
    boolean take(JsonBytes in) throws BadValue {
        byte[] text = in.text;
        int at = in.at;
        long difference = ((Bytes.getLong(text, at) & firstBits) ^ first)
                | ((Bytes.getLong(text, at + Long.BYTES) & secondBits) ^ second)
                | ((Bytes.getLong(text, at + 2 * Long.BYTES) & thirdBits) ^ third);
        if (difference != 0 || (length > HEAD && !hasRest(text, at))) {
            return false;
        }
        in.at = at + length;
        in.nest(levels);
        return true;
    }

    private boolean hasRest(byte[] text, int at) {
        return at + length <= text.length && Arrays.equals(text, at + HEAD, at + length, rest, 0, rest.length);
    }

    /** Takes what has been passed since a position, unless that is very long. */
    void learn(JsonBytes in, int from, boolean opens, @Nullable M next) {
        if (in.at - from > LONGEST) {
            return;
        }
        member = next;
        length = in.at - from;
        levels = (opens ? 1 : 0) - (next == null ? 1 : 0);
        firstBits = bits(length);
        secondBits = bits(length - Long.BYTES);
        thirdBits = bits(length - 2 * Long.BYTES);
        first = Bytes.getLong(in.text, from) & firstBits;
        second = Bytes.getLong(in.text, from + Long.BYTES) & secondBits;
        third = Bytes.getLong(in.text, from + 2 * Long.BYTES) & thirdBits;
        rest = length > HEAD ? Arrays.copyOfRange(in.text, from + HEAD, in.at) : NO_REST;
    }

    private static long bits(int bytes) {
        return bytes >= Long.BYTES ? -1 : ~(-1L << (Byte.SIZE * Math.max(0, bytes)));
    }
}
