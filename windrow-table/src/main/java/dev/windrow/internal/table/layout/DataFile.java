package dev.windrow.internal.table.layout;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.parquet.wire.RandomInput;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.NoSuchFileException;

/**
 * One Parquet file of a table.
 *
 * @param path its path inside the table, joined by slashes
 * @param rows {@link #UNCOUNTED} where there is no manifest
 */
public record DataFile(String path, int bucket, long rows, long bytes) implements Serializable {
    public static final long UNCOUNTED = -1;

    @FunctionalInterface
    private interface Opening<T> {
        T open() throws IOException;
    }

    public URI in(URI table) {
        return Locations.child(table, path);
    }

    /** The directories of its partition, each with a slash after it. */
    public String directory() {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** Reads the footer. The file is open only during each read, so that any number can be merged. */
    public ParquetFile open(Storage storage, URI table) throws IOException {
        return open(table, input(storage, table));
    }

    public RandomInput input(Storage storage, URI table) {
        URI location = in(table);
        return RandomInput.reopening(offset -> unlessGone(table, () -> storage.open(location, offset)));
    }

    /** Keeps the file open for a scan, which then costs one request where a store charges for each. */
    public Storage.Handle handle(Storage storage, URI table) throws IOException {
        return unlessGone(table, () -> storage.openHandle(in(table)));
    }

    private <T> T unlessGone(URI table, Opening<T> opening) throws IOException {
        try {
            return opening.open();
        } catch (NoSuchFileException e) {
            throw new Failure("The file is gone. If the table was overwritten while it was read, run the job again.", e)
                    .reading(Locations.display(in(table)));
        }
    }

    public ParquetFile open(URI table, RandomInput input) throws IOException {
        String name = Locations.display(in(table));
        ParquetFile file = ParquetFile.open(name, input, bytes);
        if (rows != UNCOUNTED && rows != file.footer().rows()) {
            throw new Failure("The file has " + file.footer().rows() + " rows, but the manifest says " + rows
                            + ". Restore it, or write the table again.")
                    .reading(name);
        }
        return file;
    }

    public DataFile counted(Storage storage, URI table) throws IOException {
        return rows == UNCOUNTED ? counted(open(storage, table)) : this;
    }

    public DataFile counted(ParquetFile file) {
        return new DataFile(path, bucket, file.footer().rows(), bytes);
    }
}
