package dev.windrow.internal.kernel;

import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.expression.Separator;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;

/** Finds a separator in valid UTF-8. The JDK's own matcher says which characters belong to a class. */
final class SeparatorSearch {
    private static final int FIRST_LEAD_BYTE = 0xC0;
    private static final byte INSIDE = 1;
    private static final byte OUTSIDE = 2;

    private final Matcher matcher;

    /** Empty for a class. */
    private final byte[] literal;

    /** 1 for each byte that a separator may start with. */
    private final byte[] mayStart = new byte[256];

    /** For the characters of two and three bytes, whether they are in the class, or 0 until they are met. */
    private byte[] verdicts = {};

    private int[] candidates = {};

    SeparatorSearch(Separator separator) {
        String text = separator.literal();
        this.matcher = separator.pattern().matcher("");
        this.literal = text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8);
        if (text != null) {
            mayStart[literal[0] & 0xFF] = 1;
        }
        for (int b = 0; text == null && b < mayStart.length; b++) {
            mayStart[b] = (byte) (b >= FIRST_LEAD_BYTE || (b <= Byte.MAX_VALUE && isInClass(b)) ? 1 : 0);
        }
    }

    /** Lists the places where a separator may start, and returns how many there are. No branch depends on the text. */
    int findCandidates(byte[] bytes, int from, int to) {
        if (candidates.length < to - from) {
            candidates = new int[2 * (to - from)];
        }
        int[] places = candidates;
        int found = 0;
        for (int at = from; at < to; at++) {
            places[found] = at;
            found += mayStart[bytes[at] & 0xFF];
        }
        return found;
    }

    int candidate(int index) {
        return candidates[index];
    }

    /** The bytes of the separator at a candidate's place, or 0 if there is none. */
    int widthAt(byte[] bytes, int at, int end) {
        if (literal.length > 1) {
            return literal.length <= end - at && Bytes.equal(bytes, at, literal, 0, literal.length)
                    ? literal.length
                    : 0;
        }
        return bytes[at] >= 0 ? 1 : widthOfCharacter(bytes, at);
    }

    private int widthOfCharacter(byte[] bytes, int at) {
        int width = Integer.numberOfLeadingZeros(~bytes[at] << 24);
        int code = bytes[at] & (0x7F >> width);
        for (int i = 1; i < width; i++) {
            code = code << 6 | (bytes[at + i] & 0x3F);
        }
        if (!Character.isBmpCodePoint(code)) {
            return isInClass(code) ? width : 0;
        } else if (verdicts.length == 0) {
            verdicts = new byte[Character.MAX_VALUE + 1];
        }
        if (verdicts[code] == 0) {
            verdicts[code] = isInClass(code) ? INSIDE : OUTSIDE;
        }
        return verdicts[code] == INSIDE ? width : 0;
    }

    private boolean isInClass(int code) {
        String character = Character.toString(code);
        boolean found = matcher.reset(character).find();
        if (found && matcher.end() - matcher.start() < character.length()) {
            // Half of a surrogate pair is no range of bytes.
            throw Replay.INSTANCE;
        }
        return found;
    }
}
