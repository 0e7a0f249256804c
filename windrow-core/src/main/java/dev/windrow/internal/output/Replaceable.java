package dev.windrow.internal.output;

import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.function.Predicate;

/** What an output may take the place of. */
sealed interface Replaceable {
    /** Tells by its path inside the output whether a file is one of the data files that are replaced. */
    default Predicate<String> parts() {
        return Contents.jobParts("");
    }

    record Nothing() implements Replaceable {}

    /** The file that is named, or a job's parts in a common format or the one with this extension. */
    record AnyOutput(String extension) implements Replaceable {
        @Override
        public Predicate<String> parts() {
            return Contents.jobParts(extension);
        }
    }

    /** An output whose files all begin with a header, as earlier rejects do. */
    record SameHeader(Encoding encoding, String what) implements Replaceable {
        boolean matches(Storage storage, URI file) throws IOException {
            byte[] header = encoding.header();
            try (InputStream in = storage.open(file, 0)) {
                return Arrays.equals(in.readNBytes(header.length), header);
            } catch (NoSuchFileException e) {
                // Another writer has just replaced it.
                return true;
            }
        }
    }

    /** The files that a table's metadata lists. */
    record Listed(Predicate<String> parts) implements Replaceable {}
}
