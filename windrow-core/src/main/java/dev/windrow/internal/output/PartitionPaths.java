package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.OutputRecord;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps each partition to one directory, and each directory to one partition. */
final class PartitionPaths {
    private PartitionPaths() {}

    /** The values of the unbroken run of {@code name=value} directories in which a path ends. */
    static Map<String, @Nullable String> values(URI directory) {
        String run = "";
        for (URI level = directory;
                level != null && Locations.name(level).indexOf('=') > 0;
                level = Locations.parent(level)) {
            run = Locations.name(level) + "/" + run;
        }
        return Locations.directoryValues(run);
    }

    /** Refuses a path into a partitioned output that its readers would miss or misread. */
    static void checkPath(Storage storage, URI location, Destination.Shape shape, Map<String, Kind> kinds)
            throws IOException {
        URI parent = Locations.parent(location);
        String name = Locations.name(location);
        int equals = name.indexOf('=');
        if (parent == null
                || CommittedFiles.isHidden(name)
                || (equals <= 0 && !Locations.name(parent).contains("="))) {
            return;
        }
        Optional<URI> root = CommittedFiles.root(storage, parent);
        if (root.isEmpty()) {
            return;
        }
        if (shape == Destination.Shape.FILE && equals > 0) {
            throw new Failure(Locations.display(location) + " would be one file among the partitions of "
                    + Locations.display(root.get()) + ". End the path with a slash to write that partition.");
        }
        if (shape == Destination.Shape.FILE
                && storage.status(location).isEmpty()
                && OutputRecord.read(storage, root.get())
                        .filter(record -> !record.admitsOthers())
                        .isPresent()) {
            throw new Failure("Readers of " + Locations.display(root.get())
                    + " take only the parts that it lists, and would miss " + name + ". Write the directory "
                    + Locations.display(parent) + " instead.");
        }
        if (equals > 0) {
            if (!name.endsWith("=" + Locations.HIVE_NULL)) {
                PartitionColumn.checkReadable(
                        name.substring(0, equals), Locations.unescape(name.substring(equals + 1)));
            }
            checkSpelling(storage, parent, name, kinds);
        }
    }

    /** A value of no known kind may be a number, as Spark takes it to be. */
    private static void checkSpelling(Storage storage, URI parent, String name, Map<String, Kind> kinds)
            throws IOException {
        List<Storage.Entry> siblings = CommittedFiles.children(storage, parent);
        if (siblings.stream().anyMatch(sibling -> sibling.name().equals(name))) {
            return;
        }
        String column = PartitionSpelling.column(name);
        PartitionSpelling spelling = new PartitionSpelling(Map.of(column, kinds.getOrDefault(column, Kind.DECIMAL)));
        String normal = spelling.normal(name);
        for (Storage.Entry sibling : siblings) {
            if (!sibling.directory() || sibling.name().indexOf('=') <= 0 || CommittedFiles.isSkipped(sibling.name())) {
                continue;
            }
            if (!PartitionSpelling.column(sibling.name()).equals(column)) {
                throw new Failure(
                        Locations.display(parent) + " holds " + sibling.name() + ", so it cannot have a" + " partition "
                                + name + ". Name the column that it is partitioned by, or choose another path.");
            }
            if (spelling.normal(sibling.name()).equals(normal)) {
                throw notToldApart(parent, sibling.name(), name);
            }
        }
        checkNotFolded(storage, parent, name);
    }

    /** Refuses a name that is not among a directory's children, if the file system takes it for one that is. */
    static void checkNotFolded(Storage storage, URI parent, String name) throws IOException {
        if (storage.isObjectStore(parent)
                || storage.status(Locations.child(parent, name)).isEmpty()) {
            return;
        }
        List<String> alike = CommittedFiles.children(storage, parent).stream()
                .map(Storage.Entry::name)
                .filter(sibling -> folded(sibling).equals(folded(name)))
                .toList();
        if (!alike.isEmpty() && !alike.contains(name)) {
            throw notToldApart(parent, alike.get(0), name);
        }
    }

    private static Failure notToldApart(URI parent, String sibling, String name) {
        return new Failure(Locations.display(parent) + " holds " + sibling + ", which is not told apart from " + name
                + ". To write that partition, spell its name as it is there.");
    }

    /** Refuses directories that are one to the file system, which is asked only if two names are alike. */
    static void checkDistinct(Collection<String> directories, Scratch scratch, Storage storage) throws IOException {
        Map<String, String> seen = new HashMap<>();
        Set<String> probed = new HashSet<>();
        for (String directory : directories) {
            for (int end = directory.indexOf('/'); end > 0; end = directory.indexOf('/', end + 1)) {
                String path = directory.substring(0, end);
                String other = seen.putIfAbsent(folded(path), path);
                if (other == null || other.equals(path) || !probed.add(path)) {
                    continue;
                }
                URI probe = scratch.newFile(storage);
                storage.createDirectory(Locations.child(probe, other));
                if (storage.status(Locations.child(probe, path)).isPresent()) {
                    throw new Failure(
                            "This file system takes " + other + " and " + path + " for one directory, so their"
                                    + " rows would be mixed. Make the values alike, as toLowerCase does, or partition by another.");
                }
            }
        }
    }

    /** Windows and macOS ignore case, macOS also how an accent is composed, and Windows dots and spaces at the end. */
    private static String folded(String name) {
        int end = name.length();
        while (end > 0 && (name.charAt(end - 1) == '.' || name.charAt(end - 1) == ' ')) {
            end--;
        }
        return Normalizer.normalize(
                name.substring(0, end).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), Normalizer.Form.NFD);
    }
}
