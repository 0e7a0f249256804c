package dev.windrow.internal.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** A file system, addressed by absolute URIs. Implementations are thread-safe. */
public interface Storage {
    /** What is known of a file or directory, after following symbolic links. */
    record Entry(URI location, String name, boolean directory, long size, long modifiedMillis)
            implements Serializable {}

    /**
     * Turns a user's path or URI into an absolute URI. Glob characters are kept, escaped like any others, so
     * {@link URI#getPath} gives them back. An unknown scheme is a {@code Failure}.
     */
    URI resolve(String path);

    Optional<Entry> status(URI location) throws IOException;

    /** A directory's children, in no order. */
    List<Entry> list(URI directory) throws IOException;

    /** Reads from {@code offset} to the end, unbuffered. */
    InputStream open(URI file, long offset) throws IOException;

    /** Creates a file that must not exist, and its parents. The stream is unbuffered. */
    OutputStream create(URI file) throws IOException;
}
