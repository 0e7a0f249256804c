package dev.windrow.io;

import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A format of your own, which works wherever Windrow's do. Windrow finds the files, compresses and decompresses them,
 * and commits them. Each file is read or written from start to end by one thread. The format travels to the workers,
 * and several threads call it at once.
 */
public interface StreamFormat<T> extends Format<T> {
    /** Reads the rows of one file. */
    @FunctionalInterface
    interface Reader<T> {
        /** The next row, or null after the last. */
        @Nullable
        T next() throws Exception;
    }

    /** Writes the rows of one file. */
    @FunctionalInterface
    interface Writer<T> {
        void write(T row) throws Exception;

        /** Writes what follows the last row, and flushes whatever the writer has put around the stream. */
        default void finish() throws Exception {}
    }

    /** The ending of a file's name, such as {@code .dat}. */
    String extension();

    /** Begins to read a file. The stream is buffered, and Windrow closes it. */
    Reader<T> reader(InputStream in) throws Exception;

    /** Begins a file, which may get no rows. The stream is buffered, and Windrow closes it. */
    Writer<T> writer(OutputStream out) throws Exception;
}
