package dev.windrow.internal.format.text;

import dev.windrow.internal.base.Failure;
import java.nio.charset.StandardCharsets;

/** Text as the bytes of an output file. */
public final class Utf8 {
    private Utf8() {}

    /** Refuses half a surrogate pair, which {@link String#getBytes} would turn into a question mark. */
    public static byte[] encode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                    throw new Failure(String.format(
                            "A text has the lone surrogate U+%04X at index %d, which UTF-8 cannot hold. It was probably"
                                    + " cut in the middle of a character: cut it at a code point.",
                            (int) text.charAt(i), i));
                }
                i++;
            }
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
