package dev.windrow.internal.output;

import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.List;

/** All that a joined file takes from one scratch file. Copies into one file may be made in any order, or at once. */
record PieceCopy(URI source, List<Span> spans, URI target) implements Serializable {
    /** The source's bytes from {@code start} up to {@code end}, which go to an offset of the target. */
    record Span(long start, long end, long offset) implements Serializable {}

    void run(Storage storage) throws IOException {
        for (Span span : spans) {
            storage.copy(new Storage.ByteRange(source, span.start(), span.end()), target, span.offset());
        }
    }
}
