package dev.windrow.internal.format.text;

import dev.windrow.internal.base.Failure;
import java.nio.charset.StandardCharsets;

/** Text as the bytes of an output file. */
public final class Utf8 {
    private static final int PIECE_CHARS = 8192;

    private Utf8() {}

    /** Refuses half a surrogate pair, which {@link String#getBytes} would turn into a question mark. */
    public static byte[] encode(String text) {
        refuseLoneSurrogates(text);
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Takes some bytes of a text. */
    @FunctionalInterface
    public interface Taker<E extends Exception> {
        void take(byte[] piece) throws E;
    }

    /** Hands over what {@link #encode} would give, for a text too long to copy. */
    public static <E extends Exception> void encodeInPieces(String text, Taker<E> out) throws E {
        refuseLoneSurrogates(text);
        for (int from = 0; from < text.length(); ) {
            int to = Math.min(text.length(), from + PIECE_CHARS);
            to += Character.isHighSurrogate(text.charAt(to - 1)) ? 1 : 0;
            out.take(text.substring(from, to).getBytes(StandardCharsets.UTF_8));
            from = to;
        }
    }

    /** How many bytes {@link #encode} would give. */
    public static long length(String text) {
        long length = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            length += next < 0x80 ? 1 : next < 0x800 || Character.isSurrogate(next) ? 2 : 3;
        }
        return length;
    }

    private static void refuseLoneSurrogates(String text) {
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
    }
}
