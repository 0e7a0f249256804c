package dev.windrow.internal.storage;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Storage.Entry;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;

/**
 * What a reader should see of a storage: finished output only. A source calls {@link #status} and {@link #list} in
 * place of the storage's own, and {@link #checkFinished} for each directory whose files it takes. It then gets the old
 * data after an overwrite that died between its renames, and only the parts that a listing {@code _SUCCESS} commits.
 *
 * <p>All our staging names begin with a dot, so skipping hidden names skips them. One instance serves one look at the
 * files, on one thread.
 */
public final class CommittedFiles {
    private static final String HADOOP_STAGING = "_temporary";

    private final Storage storage;
    private final Map<URI, Optional<NavigableSet<String>>> partLists = new HashMap<>();

    public CommittedFiles(Storage storage) {
        this.storage = storage;
    }

    /** The status of a location. If an interrupted overwrite has moved it away, it is put back first. */
    public Optional<Entry> status(URI location) throws IOException {
        Optional<Entry> found = storage.status(location);
        URI parent = Locations.parent(location);
        if (found.isPresent() || parent == null) {
            return found;
        }
        if (status(parent).isEmpty()) {
            return Optional.empty();
        }
        StagingArea.beside(storage, storage.canonical(location)).settle();
        return storage.status(location);
    }

    /** A directory's children, hidden ones included, without the parts that are not committed. */
    public List<Entry> list(URI directory) throws IOException {
        List<Entry> children = storage.list(directory);
        boolean changed = false;
        for (Entry child : children) {
            if (child.name().startsWith(StagingArea.BESIDE)) {
                changed |= new StagingArea(storage, child.location()).settle();
            }
        }
        if (changed) {
            children = storage.list(directory);
        }
        // A list covers the name=value directories below it, which may be read on their own.
        for (URI root = directory; root != null; root = Locations.parent(root)) {
            Optional<NavigableSet<String>> parts = partList(root);
            if (parts.isPresent()) {
                String prefix = root.equals(directory) ? "" : Locations.relative(root, directory) + "/";
                return listed(directory, children, parts.get().tailSet(prefix, true), prefix);
            }
            if (!Locations.name(root).contains("=")) {
                break;
            }
        }
        return children;
    }

    /** Refuses a directory that a job is still writing or died in, given what {@link #list} gave for it. */
    public static void checkFinished(URI directory, List<Entry> children) {
        if (children.stream().anyMatch(child -> child.name().equals(PartList.MARKER))) {
            return;
        }
        boolean data = children.stream().anyMatch(child -> !isHidden(child.name()));
        for (Entry child : children) {
            if (child.name().equals(HADOOP_STAGING) || (!data && child.name().startsWith(StagingArea.BESIDE))) {
                throw unfinished(directory, child.name());
            }
        }
    }

    /** Whether a name is one that readers skip unless it is asked for. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    private Optional<NavigableSet<String>> partList(URI directory) throws IOException {
        Optional<NavigableSet<String>> parts = partLists.get(directory);
        if (parts == null) {
            parts = PartList.read(storage, directory);
            if (parts.isEmpty()
                    && storage.status(Locations.child(directory, StagingArea.INSIDE))
                            .isPresent()
                    && storage.status(Locations.child(directory, PartList.MARKER))
                            .isEmpty()) {
                throw unfinished(directory, StagingArea.INSIDE);
            }
            partLists.put(directory, parts);
        }
        return parts;
    }

    private static List<Entry> listed(URI directory, List<Entry> children, Set<String> parts, String prefix) {
        Set<String> missing = new HashSet<>();
        for (String part : parts) {
            if (!part.startsWith(prefix)) {
                break;
            }
            missing.add(part.substring(prefix.length()).split("/", 2)[0]);
        }
        List<Entry> committed = new ArrayList<>();
        for (Entry child : children) {
            if (missing.remove(child.name()) || isHidden(child.name())) {
                committed.add(child);
            }
        }
        if (!missing.isEmpty()) {
            throw new Failure(Locations.display(directory) + " lacks "
                    + missing.iterator().next() + ", which its " + PartList.MARKER
                    + " lists. Restore it, or write the output again.");
        }
        return committed;
    }

    private static Failure unfinished(URI directory, String staging) {
        return new Failure(Locations.display(directory) + " is unfinished output: it holds " + staging + " and no "
                + PartList.MARKER + ". Wait for the job that writes it, or run that job again.");
    }
}
