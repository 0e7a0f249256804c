package dev.windrow.internal.avro.container;

import dev.windrow.internal.compression.Copies;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;

/** A block's bytes in small arrays, so that a large row needs no large one. Most blocks fit in the first. */
final class Pieces extends OutputStream {
    /** Takes the start of a padded array, which it must not keep. */
    @FunctionalInterface
    interface Taker {
        void take(byte[] piece, int length) throws IOException;
    }

    private static final int PIECE = 1 << 17;

    private final Deque<byte[]> full = new ArrayDeque<>();
    private byte[] last = new byte[PIECE + Copies.PADDING];
    private int filled;

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            if (filled == PIECE) {
                full.add(last);
                last = new byte[last.length];
                filled = 0;
            }
            int count = Math.min(length - done, PIECE - filled);
            System.arraycopy(bytes, offset + done, last, filled, count);
            filled += count;
            done += count;
        }
    }

    long size() {
        return (long) full.size() * PIECE + filled;
    }

    /** Hands over the pieces in order, and lets go of each as it does. */
    void drain(Taker taker) throws IOException {
        while (!full.isEmpty()) {
            taker.take(full.remove(), PIECE);
        }
        taker.take(last, filled);
        filled = 0;
    }
}
