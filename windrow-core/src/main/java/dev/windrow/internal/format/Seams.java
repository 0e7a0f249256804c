package dev.windrow.internal.format;

import java.io.Serializable;

/**
 * Where the content of a compressed file may be cut as it streams by, so that threads can share its pieces.
 *
 * @param format reads a piece: all that the file gives when it is first opened
 * @param start how many bytes of content come before the first row
 */
public record Seams(InputFormat format, long start, Rule rule) implements Serializable {
    /** Which line feeds end a row. */
    public interface Rule extends Serializable {
        Finder newFinder();
    }

    /** Follows the content from the first row on. */
    public interface Finder {
        void accept(byte[] bytes, int from, int to);

        /** Whether a reader could start after the line feed that was just taken. */
        boolean isAtSeam();
    }

    public Seams readWith(InputFormat other) {
        return new Seams(other, start, rule);
    }
}
