package dev.windrow.internal.parquet.metadata;

import dev.windrow.internal.parquet.wire.Damage;
import java.io.IOException;
import java.io.InputStream;

/** A file that can be read at any offset. It is open only during a read, so any number of them can be in use. */
public record RandomInput(long size, Opener opener) {
    /** A channel copies through a direct buffer as large as the read, which the thread then keeps. */
    private static final int LARGEST_READ = 1 << 18;

    @FunctionalInterface
    public interface Opener {
        InputStream open(long offset) throws IOException;
    }

    public void read(long offset, byte[] target, int start, int length) throws IOException {
        try (InputStream in = opener.open(offset)) {
            for (int done = 0; done < length; ) {
                int count = in.read(target, start + done, Math.min(length - done, LARGEST_READ));
                Damage.check(count >= 0, "it became shorter while it was read");
                done += count;
            }
        }
    }
}
