package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.OutputRecord;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Storage.Entry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The rules of a write that appends to an output or replaces some of its partitions: where its parts go, and which
 * it removes. It looks only into the directories that get rows, and those above them. Paths are from the record's
 * directory, and those of directories end in a slash.
 */
final class Growth {
    /** Where the parts for a partition go, in the spelling that it has already, and the number of the first. */
    record Place(String directory, int firstNumber) {}

    private final Destination destination;
    private final Storage storage;
    private final WriteMode mode;
    private final Compatibility compatibility;
    private final SortedSet<String> touched = new TreeSet<>();
    private long generationAtStart = -1;

    Growth(Destination destination, WriteMode mode, Compatibility compatibility) {
        this.destination = destination;
        this.storage = destination.storage();
        this.mode = mode;
        this.compatibility = compatibility;
    }

    Compatibility compatibility() {
        return compatibility;
    }

    WriteMode mode() {
        return mode;
    }

    /** The directories that get rows, in all their spellings. There are none before {@link #place}. */
    SortedSet<String> touched() {
        return touched;
    }

    /** A staging area in a directory with no marker tells readers that its files are unfinished, so others' get one. */
    void begin() throws IOException {
        URI root = destination.root();
        Optional<Entry> found = new CommittedFiles(storage).status(destination.location());
        if (found.isPresent() && !found.get().directory()) {
            throw new Failure(destination + " is a file, and only a directory can be added to. Choose another path.");
        }
        if (found.isEmpty() || storage.status(destination.file()).isPresent()) {
            return;
        }
        List<Entry> children = CommittedFiles.children(storage, root);
        if (children.stream()
                        .noneMatch(child -> child.name()
                                .equals(Locations.name(destination.area().directory())))
                && children.stream().anyMatch(child -> !CommittedFiles.isSkipped(child.name()))) {
            CommittedFiles.checkFinished(root, children);
            compatibility.check(Optional.empty());
            try {
                storage.create(destination.file()).close();
            } catch (FileAlreadyExistsException e) {
                // Another writer was quicker.
            }
        }
    }

    /** Finds the place for each of the directories that get rows, which are given from the output's own path. */
    Map<String, Place> place(Collection<String> directories, PartitionSpelling spelling) throws IOException {
        Storage view = CommittedFiles.view(storage, destination.root(), directories.size());
        Map<String, Map<String, List<String>>> siblings = new HashMap<>();
        Map<String, Place> places = new HashMap<>();
        for (String directory : directories) {
            List<String> found = List.of(destination.prefix());
            for (String name : directory.isEmpty() ? new String[0] : directory.split("/")) {
                List<String> inner = new ArrayList<>();
                for (String parent : found) {
                    Map<String, List<String>> known = siblings.get(parent);
                    if (known == null) {
                        known = partitions(view, parent, PartitionSpelling.column(name), spelling);
                        siblings.put(parent, known);
                    }
                    inner.addAll(known.getOrDefault(spelling.normal(name), List.of()));
                }
                String own = found.get(0) + name + "/";
                if (inner.isEmpty()) {
                    PartitionPaths.checkNotFolded(view, destination.at(found.get(0)), name);
                }
                if (inner.isEmpty() || inner.remove(own)) {
                    inner.add(0, own);
                }
                found = inner;
            }
            touched.addAll(found);
            int next = nextNumber(view, found.get(0));
            places.put(directory, new Place(found.get(0), mode.kind() == WriteMode.Kind.APPEND ? next : 0));
        }
        return places;
    }

    /** The partitions in a directory, which must all be of this column, by their normal spellings. */
    private Map<String, List<String>> partitions(Storage view, String parent, String column, PartitionSpelling spelling)
            throws IOException {
        Map<String, List<String>> partitions = new HashMap<>();
        List<Entry> children = new ArrayList<>(CommittedFiles.children(view, destination.at(parent)));
        children.sort(Comparator.comparing(Entry::name));
        for (Entry child : children) {
            if (CommittedFiles.isSkipped(child.name())) {
                continue;
            }
            if (!child.directory() || !PartitionSpelling.column(child.name()).equals(column)) {
                throw compatibility.otherLayout(parent + child.name());
            }
            partitions
                    .computeIfAbsent(spelling.normal(child.name()), first -> new ArrayList<>())
                    .add(parent + child.name() + "/");
        }
        return partitions;
    }

    /** Going on with the numbers keeps path order the order of the appends. */
    private int nextNumber(Storage view, String directory) throws IOException {
        URI place = destination.at(directory);
        if (!view.canonical(place).equals(place)) {
            throw new Failure(Locations.display(place) + " lies behind a link, so a commit of " + destination
                    + " cannot cover it. Write to that directory by its own path.");
        }
        int next = 0;
        for (Entry child : CommittedFiles.children(view, place)) {
            if (child.directory() && !CommittedFiles.isSkipped(child.name())) {
                throw compatibility.otherLayout(directory + child.name());
            }
            String[] words = child.name().split("[-.]", 3);
            if (words.length == 3 && words[0].equals("part") && words[1].matches("\\d{1,8}")) {
                next = Math.max(next, Integer.parseInt(words[1]) + 1);
            }
        }
        return next;
    }

    /** As {@link CommitRecord#check}. */
    Optional<List<String>> check(Optional<OutputRecord> stored) throws IOException {
        if (generationAtStart < 0) {
            generationAtStart = stored.map(OutputRecord::generation).orElse(0L);
        }
        if (stored.isEmpty() && storage.status(destination.file()).isEmpty()) {
            return Optional.empty();
        }
        compatibility.check(stored);
        return Optional.of(
                mode.kind() == WriteMode.Kind.APPEND || stored.isEmpty() || touched.isEmpty()
                        ? List.of()
                        : replaced(stored.get()));
    }

    /** Refuses, before the record is restated, to replace partitions that hold anything but parts. */
    void checkReplaceable(Optional<OutputRecord> stored) throws IOException {
        if (mode.kind() == WriteMode.Kind.REPLACE_PARTITIONS) {
            contents(stored);
        }
    }

    private List<String> replaced(OutputRecord stored) throws IOException {
        for (String directory : touched) {
            // The job may have computed the new rows from the old, and would then drop the other's unseen.
            if (stored.below(directory).values().stream().anyMatch(part -> part.generation() > generationAtStart)) {
                throw new Failure("Another job changed " + Locations.display(destination.at(directory))
                        + " while this one ran to replace it. Nothing was changed. Run it again.");
            }
        }
        List<String> paths = contents(Optional.of(stored));
        paths.removeIf(destination.pending(Optional.of(stored)));
        // A part that another program has only just put there is not in the record, and would go even after a refusal.
        paths.removeIf(path -> !stored.parts().containsKey(path)
                && !CommittedFiles.isHidden(Contents.lastName(path))
                && PartList.writerOf(Contents.lastName(path)).isEmpty());
        return paths;
    }

    private List<String> contents(Optional<OutputRecord> stored) throws IOException {
        Storage view = CommittedFiles.view(storage, destination.root(), touched.size());
        Predicate<String> named = destination.replaceable().parts();
        List<String> paths = new ArrayList<>();
        for (String directory : touched) {
            URI place = destination.at(directory);
            Contents old = Contents.of(view.look(place), place, named, stored, directory, path -> false);
            Destination.refuseInTheWay(place, old.foreign());
            old.replaced().forEach(path -> paths.add(directory + path));
        }
        return paths;
    }
}
