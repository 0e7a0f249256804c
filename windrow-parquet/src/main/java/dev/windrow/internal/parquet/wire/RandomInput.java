package dev.windrow.internal.parquet.wire;

import dev.windrow.internal.format.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;

/** Bytes that can be read at any offset. Whoever made them closes what they come from. */
@FunctionalInterface
public interface RandomInput {
    /** A channel copies through a direct buffer as large as the transfer, which the thread then keeps. */
    int LARGEST_TRANSFER = 1 << 18;

    /** For what only describes a file, and must not keep it open. */
    RandomInput CLOSED = (offset, target, start, length) -> {
        throw new ClosedChannelException();
    };

    /** Fills exactly {@code length} bytes. */
    void read(long offset, byte[] target, int start, int length) throws IOException;

    /** Says that a range will soon be read from its start onwards, so that it can be fetched ahead. */
    default void willRead(long offset, long length) {}

    static RandomInput of(InputFile file) {
        return new RandomInput() {
            @Override
            public void read(long offset, byte[] target, int start, int length) throws IOException {
                file.read(offset, target, start, length);
            }

            @Override
            public void willRead(long offset, long length) {
                try {
                    file.willRead(offset, length);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    @FunctionalInterface
    interface Opener {
        InputStream open(long offset) throws IOException;
    }

    /** A file that is open only during a read, so that any number of them can be in use. */
    static RandomInput reopening(Opener opener) {
        return (offset, target, start, length) -> {
            try (InputStream in = opener.open(offset)) {
                for (int done = 0; done < length; ) {
                    int count = in.read(target, start + done, Math.min(length - done, LARGEST_TRANSFER));
                    Damage.check(count >= 0, "it became shorter while it was read");
                    done += count;
                }
            }
        };
    }
}
