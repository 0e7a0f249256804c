package dev.windrow.internal.format.text;

import dev.windrow.internal.batch.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The UTF-8 bytes of one text after another, for a writer that is given them as bytes or as strings. */
public final class Utf8Text {
    private static final int SHORT = 32;

    public byte[] bytes = {};
    public int start;
    public int length;

    private final byte[] ascii = new byte[SHORT + Long.BYTES];

    public Utf8Text of(Vector values, int row) {
        if (values.form() != Vector.Form.BYTES) {
            return of((String) Objects.requireNonNull(values.objects[row]));
        }
        return point(values.bytes, values.starts[row], values.lengths[row]);
    }

    /** Refuses what {@link Utf8#encode} does. */
    public Utf8Text of(String text) {
        int count = text.length();
        if (count <= SHORT) {
            int seen = 0;
            for (int i = 0; i < count; i++) {
                seen |= text.charAt(i);
                ascii[i] = (byte) text.charAt(i);
            }
            if (seen < 0x80) {
                return point(ascii, 0, count);
            }
        }
        byte[] encoded = Utf8.encode(text);
        return point(encoded, 0, encoded.length);
    }

    private Utf8Text point(byte[] array, int from, int count) {
        // Storing a reference costs the collector more than comparing it.
        if (bytes != array) {
            bytes = array;
        }
        start = from;
        length = count;
        return this;
    }

    public boolean startsWithMark() {
        return length >= 3
                && bytes[start] == (byte) 0xEF
                && bytes[start + 1] == (byte) 0xBB
                && bytes[start + 2] == (byte) 0xBF;
    }

    public boolean contains(char character) {
        return Words.contains(bytes, start, start + length, character);
    }

    /** Lets go of a text that may be large. */
    public void release() {
        point(ascii, 0, 0);
    }

    @Override
    public String toString() {
        return new String(bytes, start, length, StandardCharsets.UTF_8);
    }
}
