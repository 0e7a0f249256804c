package dev.windrow.internal.storage;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Storage.Entry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows the directories of other engines' tables, in which only a log says which files count. Directories above are
 * asked for single names and never listed, and each only once. One instance serves one look, on one thread.
 */
public final class TableFormats {
    private final Storage storage;
    private final Set<URI> clearedNear = new HashSet<>();
    private final Set<URI> clearedFar = new HashSet<>();

    public TableFormats(Storage storage) {
        this.storage = storage;
    }

    /** Refuses a directory that is such a table or lies in one, whatever links lead to it. It need not exist. */
    public void refuse(URI directory) throws IOException {
        refuse(directory, null);
    }

    /** The same, with fewer requests if the directory's children are at hand. */
    public void refuse(URI directory, @Nullable List<Entry> children) throws IOException {
        climb(directory, children);
        URI real = storage.canonical(directory);
        if (!real.equals(directory)) {
            climb(real, children);
        }
    }

    /**
     * Delta and Hudi put files in directories of any name, so they are looked for all the way up. The others are looked
     * for only near, where the names on the way are ones that they use. A table's log may itself be read.
     */
    private void climb(URI start, @Nullable List<Entry> children) throws IOException {
        boolean near = true;
        List<Entry> known = children;
        for (URI directory = start; directory != null; directory = Locations.parent(directory)) {
            boolean fresh = (near ? clearedNear : clearedFar).add(directory);
            if (!fresh) {
                return;
            }
            String kind = kind(directory, known, near);
            if (kind != null) {
                throw new Failure(
                        Locations.display(directory) + " is " + kind + ", not a plain folder: only its log"
                                + " says which of its files count. "
                                + (kind.contains("Iceberg")
                                        ? "Open it with IcebergTable, from windrow-iceberg."
                                        : "Use an engine that knows the format, and exchange plain files with it in another directory."));
            }
            String name = Locations.name(directory);
            if (isLog(name)) {
                return;
            }
            near = name.equals("data") || (near && (name.contains("=") || name.startsWith("bucket-")));
            known = null;
        }
    }

    private static boolean isLog(String name) {
        return name.equals("_delta_log") || name.equals(".hoodie") || name.equals("_spark_metadata");
    }

    private @Nullable String kind(URI directory, @Nullable List<Entry> children, boolean near) throws IOException {
        if (has(directory, children, "_delta_log")) {
            return "a Delta table";
        }
        if (has(directory, children, ".hoodie")) {
            return "a Hudi table";
        }
        if (isTransaction(Locations.name(directory))) {
            return "part of a Hive transactional (ACID) table";
        }
        if (!near) {
            return null;
        }
        if (has(directory, children, "_spark_metadata")) {
            return "the output of a Spark stream (it has _spark_metadata)";
        }
        if (has(directory, children, "metadata") && isIcebergLog(Locations.child(directory, "metadata"))) {
            return "an Iceberg table";
        }
        if (has(directory, children, "snapshot")
                && (has(directory, null, "schema/schema-0")
                        || has(directory, null, "snapshot/LATEST")
                        || has(directory, null, "snapshot/snapshot-1"))) {
            return "a Paimon table";
        }
        for (Entry child : children == null ? List.<Entry>of() : children) {
            if (child.directory() && isTransaction(child.name())) {
                return "a Hive transactional (ACID) table";
            }
        }
        return null;
    }

    /** Hive pads to seven digits, which tells its names from ones with a year or a date. */
    private static boolean isTransaction(String name) {
        return (name.startsWith("base_") || name.startsWith("del"))
                && name.matches("(base|(delete_)?delta_\\d{7})_\\d{7}(_\\d+)?(_v\\d+)?");
    }

    private boolean isIcebergLog(URI metadata) throws IOException {
        try {
            return storage.status(metadata).filter(Entry::directory).isPresent()
                    && storage.list(metadata).stream()
                            .anyMatch(
                                    file -> file.name()
                                            .matches(
                                                    "(v\\d+|\\d{5,}-.*)(\\.gz)?\\.metadata\\.json(\\.gz)?|version-hint\\.text"));
        } catch (AccessDeniedException | NoSuchFileException e) {
            return false;
        }
    }

    private boolean has(URI directory, @Nullable List<Entry> children, String name) throws IOException {
        if (children != null) {
            for (Entry child : children) {
                if (child.name().equals(name)) {
                    return true;
                }
            }
            return false;
        }
        try {
            return storage.status(Locations.child(directory, name)).isPresent();
        } catch (AccessDeniedException e) {
            // Rights often begin below the root.
            return false;
        }
    }
}
