package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.OutputRecord;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.TableFormats;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The place of a file or a directory of parts, and the rules for what may be there already.
 *
 * @param root the directory of the {@code _SUCCESS} that commits it
 * @param inPlace as {@link CommitRecord#inPlace}
 */
public record Destination(
        Storage storage, URI location, URI root, Shape shape, Replaceable replaceable, boolean inPlace) {
    /** Whether the output is one file or a directory of them. */
    enum Shape {
        FILE,
        DIRECTORY
    }

    private static final String MANIFEST = "_windrow.json";

    /** Follows the links to a place. */
    static Destination of(Storage storage, URI location, Shape shape, Replaceable replaceable, boolean grows)
            throws IOException {
        URI target = storage.canonical(location);
        if (Locations.parent(target) == null) {
            throw new Failure(Locations.display(target) + " is a root. Write to a path inside it.");
        }
        boolean inPlace = shape == Shape.DIRECTORY && (grows || !storage.renamesDirectories(target));
        URI root = inPlace && Locations.name(target).contains("=") ? rootOfPartition(storage, target) : target;
        return new Destination(storage, target, root, shape, replaceable, inPlace);
    }

    /** On an object store the first partition founds its output, so that readers need not fetch a record for each. */
    private static URI rootOfPartition(Storage storage, URI partition) throws IOException {
        Optional<URI> marked = CommittedFiles.outermostRoot(storage, partition);
        if (marked.isPresent() || !storage.isObjectStore(partition)) {
            return marked.orElse(partition);
        }
        URI top = partition;
        while (Locations.name(top).contains("=")) {
            top = Commit.parent(top);
        }
        boolean isNew = Locations.parent(top) != null
                && (storage.status(top).isEmpty()
                        || storage.status(StagingArea.inside(storage, top).directory())
                                .isPresent());
        // Another partition may have founded it meanwhile.
        return isNew ? top : CommittedFiles.outermostRoot(storage, partition).orElse(partition);
    }

    /** These files of a directory, with their markers. Throws if readers would take any other file there for data. */
    public static List<String> withMarkers(Storage storage, URI directory, Set<String> files) throws IOException {
        return of(storage, directory, Shape.DIRECTORY, new Replaceable.Listed(files::contains), false)
                .replaced(Optional.empty())
                .replaced();
    }

    URI file() {
        return Locations.child(root, PartList.MARKER);
    }

    StagingArea area() {
        return StagingArea.inside(storage, root);
    }

    /** The way from the root to the output, with a slash after each name. */
    String prefix() {
        return root.equals(location) ? "" : Locations.relative(root, location) + "/";
    }

    /** The directory at the end of such a way. */
    URI at(String way) {
        return way.isEmpty() ? root : Locations.child(root, way.substring(0, way.length() - 1));
    }

    /** As {@link CommitRecord#check}, for a write that takes the whole place. It is given the root's record. */
    Optional<List<String>> check(Optional<OutputRecord> stored) throws IOException {
        Optional<Storage.Entry> old = storage.status(location);
        if (old.isEmpty() || (inPlace && old.get().directory() && isUnfinished(stored))) {
            return Optional.empty();
        }
        if (replaceable instanceof Replaceable.Nothing) {
            throw new Failure(this + " already exists. Use overwrite to replace it, or choose another path.");
        }
        if (old.get().directory() != (shape == Shape.DIRECTORY) && !storage.renamesDirectories(location)) {
            throw new Failure("This store cannot swap a file and a directory in one step, as overwriting " + this
                    + " would need. Delete it yourself, or choose another path.");
        }
        if (!old.get().directory()) {
            checkHeaders(List.of(location));
            return Optional.of(List.of());
        }
        List<String> replaced = replaced(stored).replaced();
        return Optional.of(inPlace ? settled(replaced, stored) : replaced);
    }

    /** What a job has moved in and not committed does not make an output, or a new partition, exist. */
    private boolean isUnfinished(Optional<OutputRecord> stored) throws IOException {
        if (root.equals(location)) {
            return stored.isEmpty()
                    && storage.status(area().directory()).isPresent()
                    && storage.status(file()).isEmpty();
        }
        Contents found = contents(stored);
        return !found.parts().isEmpty()
                && found.foreign().isEmpty()
                && settled(found.parts(), stored).isEmpty();
    }

    /** The paths from the root, without the record and the parts that writers have yet to commit. */
    private List<String> settled(List<String> paths, Optional<OutputRecord> stored) throws IOException {
        return paths.stream()
                .map(prefix()::concat)
                .filter(pending(stored).negate())
                .filter(path -> !path.equals(PartList.MARKER) && !path.equals("." + PartList.MARKER + ".crc"))
                .toList();
    }

    /** Tells by its path from the root whether a part that was listed before is one that a writer has yet to commit. */
    Predicate<String> pending(Optional<OutputRecord> stored) throws IOException {
        Set<String> writers = area().writers();
        Set<String> listed = stored.isEmpty() ? Set.of() : stored.get().parts().keySet();
        return path -> !listed.contains(path) && writers.contains(PartList.writerOf(Contents.lastName(path)));
    }

    /** Refuses a place that is a table or lies in one, since only a table's own writers can keep its record true. */
    void refuseTables() throws IOException {
        boolean file = shape == Shape.FILE
                && storage.status(location).filter(Storage.Entry::directory).isEmpty();
        URI directory = file ? Objects.requireNonNull(Locations.parent(location)) : location;
        new TableFormats(storage).refuse(directory);
        for (URI level = directory; level != null; level = Locations.parent(level)) {
            try {
                if (storage.status(Locations.child(level, MANIFEST)).isPresent()) {
                    throw new Failure("Cannot write " + this + ": " + Locations.display(level) + " is a bucketed table."
                            + " Open it with Table.open and call append or overwrite, or choose another path.");
                }
            } catch (AccessDeniedException e) {
                // Rights often begin below the root.
                return;
            }
        }
    }

    private Contents contents(Optional<OutputRecord> stored) throws IOException {
        if (!inPlace) {
            return Contents.of(storage, location, replaceable.parts(), path -> false);
        }
        String prefix = prefix();
        Set<String> listed = stored.isEmpty() ? Set.of() : stored.get().parts().keySet();
        return Contents.of(
                storage.look(location),
                location,
                replaceable.parts(),
                stored,
                prefix,
                path -> stored.isPresent()
                        && !listed.contains(prefix + path)
                        && !PartList.writerOf(Contents.lastName(path)).isEmpty());
    }

    /** The contents of the directory that is in the output's place. Throws if it may not be replaced. */
    private Contents replaced(Optional<OutputRecord> stored) throws IOException {
        Contents old = contents(stored);
        List<String> inTheWay = new ArrayList<>(old.foreign());
        if (shape == Shape.FILE) {
            inTheWay.addAll(old.hidden());
        }
        if (!(inTheWay.isEmpty() && old.parts().isEmpty()) && stored.isEmpty() && !isOutput(old)) {
            throw new Failure(this + " is a directory without " + PartList.MARKER + ", so it is not a job's output"
                    + " and will not be overwritten. Choose another path, or delete it yourself.");
        }
        refuseInTheWay(location, inTheWay);
        if (old.markers().size() + old.parts().size() > 0) {
            checkHeaders(old.parts().stream()
                    .map(part -> Locations.child(location, part))
                    .toList());
        }
        return old;
    }

    static void refuseInTheWay(URI directory, List<String> found) {
        List<String> paths = found.stream().distinct().toList();
        if (!paths.isEmpty()) {
            throw new Failure(Locations.display(directory) + " holds "
                    + String.join(", ", paths.stream().sorted().limit(3).toList())
                    + (paths.size() > 3 ? " and more" : "")
                    + ". An overwrite deletes only one job's parts, so nothing was changed."
                    + " Move what you want to keep elsewhere, or choose another path.");
        }
    }

    /** Another job may swap the directory meanwhile, so a listing without the marker is not the last word. */
    private boolean isOutput(Contents old) throws IOException {
        return old.markers().contains(PartList.MARKER)
                || CommittedFiles.root(storage, location).isPresent()
                || new CommittedFiles(storage).status(file()).isPresent();
    }

    private void checkHeaders(List<URI> files) throws IOException {
        if (replaceable instanceof Replaceable.SameHeader same) {
            boolean alike = !files.isEmpty();
            for (URI file : files) {
                alike = alike && same.matches(storage, file);
            }
            if (!alike) {
                throw new Failure(this + " already exists and does not hold " + same.what()
                        + ", so it will not be replaced. Choose another path, or delete it yourself.");
            }
        }
    }

    @Override
    public String toString() {
        return Locations.display(location);
    }
}
