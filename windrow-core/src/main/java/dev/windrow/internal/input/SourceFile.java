package dev.windrow.internal.input;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.Compression;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.storage.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/**
 * A file as it was listed, and how to read it.
 *
 * @param key the path from the base of the listing, with slashes
 * @param ranges how many parts its size calls for
 */
record SourceFile(URI location, String key, long size, int ranges, ReadOptions options, int bufferBytes)
        implements LargeFile {
    /** A guess at how much decompressing enlarges a file. */
    private static final int EXPANSION = 4;

    /** Opening a file takes about as long as reading this many bytes of it. */
    private static final int OPENING_BYTES = 4096;

    boolean compressed() {
        return options.decompressor() != null || Compression.bySuffix(key).isPresent();
    }

    /** About how many bytes of content some of its stored bytes give. */
    long weight(long bytes) {
        return compressed() ? EXPANSION * bytes : bytes;
    }

    /** The work of reading all of it, in bytes. */
    long cost() {
        return weight(size) + OPENING_BYTES;
    }

    SourceFile inRanges(int count) {
        return new SourceFile(location, key, size, count, options, bufferBytes);
    }

    @Override
    public long offset(int range) {
        return size / ranges * range + Math.min(range, size % ranges);
    }

    @Override
    public boolean diverts() {
        return options.rejects() != null;
    }

    @Override
    public <R> R inspect(TaskScope task, Inspection<R> inspection) {
        try {
            return inspection.of(new OpenFile(this, task));
        } catch (IOException e) {
            throw unreadable(e);
        } catch (UncheckedIOException e) {
            throw unreadable(e.getCause() == null ? e : e.getCause());
        } catch (Failure e) {
            throw e.reading(name());
        }
    }

    String name() {
        return Locations.display(location);
    }

    Failure changed() {
        return new Failure("The file no longer has the " + size + " bytes that it had when the job began. Read it"
                + " once nothing is writing to it, and copy what comes from a pipe or device to a file first.");
    }

    private Failure unreadable(Throwable cause) {
        String problem;
        if (cause instanceof NoSuchFileException) {
            problem = "The file has gone since the job began, or is a link that leads nowhere. Restore it."
                    + " On a cluster, read from storage that all machines share, such as hdfs:// or s3a://.";
        } else if (cause instanceof AccessDeniedException) {
            problem = "The file may not be read. Check its permissions.";
        } else if (compressed()) {
            problem = "The archive is cut off, damaged or not what its name says (" + cause + "). Fetch it again.";
        } else {
            problem = "The file could not be read (" + cause + ").";
        }
        return new Failure(problem, cause).reading(name());
    }
}
