package dev.windrow.internal.storage;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Storage.Entry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a reader should see of a storage: finished output only. A source calls {@link #status} and {@link #list} in
 * place of the storage's own, and {@link #checkFinished} for each directory whose files it takes. It then gets the old
 * data after an overwrite that died between its renames, and none of our parts that a {@code _SUCCESS} has yet to list.
 *
 * <p>All our staging names begin with a dot, so skipping hidden names skips them. One instance serves one look at the
 * files, on one thread.
 */
public final class CommittedFiles {
    private static final String HADOOP_STAGING = "_temporary";

    /** A place that is empty while writers are at work there is looked at again, since one swap may follow another. */
    private static final int LOOKS = 8;

    private static final int MOST_LISTED_SINGLY = 8;

    /** Whether a directory has a marker, and what that lists. */
    private record Marker(boolean exists, Optional<OutputRecord> record) {}

    private final Storage storage;
    private final Map<URI, Marker> markers = new HashMap<>();
    private final Map<URI, Set<String>> journals = new HashMap<>();

    /** Other programs' files by their outputs. A long listing may have missed the journal that dooms them. */
    private final Map<URI, Set<String>> foreign = new HashMap<>();

    /** The directories whose markers may have been replaced during the look, unnoticed. */
    private final Set<URI> doubted = new HashSet<>();

    private boolean lenient;
    private boolean mismatched;

    public CommittedFiles(Storage storage) {
        this.storage = storage;
    }

    /** Makes this a writer's look, which passes over what is missing and over parts that no commit accounts for. */
    public CommittedFiles lenient() {
        lenient = true;
        return this;
    }

    /** Whether a commit may have come between the listings, so that the look must be taken again in this storage. */
    public boolean mayBeTorn(Storage live) throws IOException {
        for (URI directory : doubted) {
            if (generation(OutputRecord.read(live, directory)) != generation(marker(directory).record)) {
                return true;
            }
        }
        for (Map.Entry<URI, Set<String>> counted : foreign.entrySet()) {
            if (!Collections.disjoint(StagingArea.inside(live, counted.getKey()).unsettled(), counted.getValue())) {
                return true;
            }
        }
        return mismatched;
    }

    private static long generation(Optional<OutputRecord> record) {
        return record.isPresent() ? record.get().generation() : -1;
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
        StagingArea area = StagingArea.beside(storage, storage.canonical(location));
        for (int look = 0; look < LOOKS && found.isEmpty(); look++) {
            boolean atWork = storage.status(area.directory()).isPresent();
            if (atWork) {
                area.settle();
            }
            found = storage.status(location);
            if (!atWork) {
                break;
            }
        }
        return found;
    }

    /** A directory's children, hidden ones included, without the parts that are not committed. */
    public List<Entry> list(URI directory) throws IOException {
        // The nearest marker decides. It covers the name=value directories below it, which may be read on their own.
        URI root = directory;
        while (!marker(root).exists && Locations.name(root).contains("=")) {
            root = Objects.requireNonNull(Locations.parent(root));
        }
        Optional<OutputRecord> record = marker(root).record;
        List<Entry> children = lenient ? children(storage, directory) : settled(directory);
        if (record.isPresent()) {
            return listed(directory, children, root, record.get());
        }
        for (Entry child : children) {
            if (!PartList.writerOf(child.name()).isEmpty()) {
                doubted.add(root);
            }
        }
        return children;
    }

    /** The output that a directory belongs to: itself, or the nearest one above {@code name=value} directories. */
    public static Optional<URI> root(Storage storage, URI directory) throws IOException {
        for (URI root = directory; root != null; root = Locations.parent(root)) {
            if (hasMarker(storage, root)) {
                return Optional.of(root);
            }
            if (!Locations.name(root).contains("=")) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The outermost directory with a marker, of this one and those above its {@code name=value} names. */
    public static Optional<URI> outermostRoot(Storage storage, URI directory) throws IOException {
        Optional<URI> root = root(storage, directory);
        Optional<URI> outer = root.isPresent() && Locations.name(root.get()).contains("=")
                ? outermostRoot(storage, Objects.requireNonNull(Locations.parent(root.get())))
                : Optional.empty();
        return outer.isPresent() ? outer : root;
    }

    /** A view in which to look into so many directories below a root. For many, one listing of all is the cheaper. */
    public static Storage view(Storage storage, URI root, int directories) throws IOException {
        return directories > MOST_LISTED_SINGLY ? storage.look(root) : storage;
    }

    /** A directory's children as they are stored. One that is not there has none. */
    public static List<Entry> children(Storage storage, URI directory) throws IOException {
        try {
            return storage.isObjectStore(directory) || storage.status(directory).isPresent()
                    ? storage.list(directory)
                    : List.of();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Whether an entry is a {@code name=value} directory, and no link to one, so that a write may delete in it. */
    public static boolean isPartition(Storage storage, Entry entry) throws IOException {
        return isPartition(entry) && storage.canonical(entry.location()).equals(entry.location());
    }

    private static boolean isPartition(Entry entry) {
        return entry.directory() && entry.name().indexOf('=') > 0 && !isHidden(entry.name());
    }

    /** Refuses a directory that a job is still writing or died in, given what {@link #list} gave for it. */
    public static void checkFinished(URI directory, List<Entry> children) {
        if (hasMarker(children)) {
            return;
        }
        boolean data = children.stream().anyMatch(child -> !isHidden(child.name()));
        for (Entry child : children) {
            if (child.name().equals(HADOOP_STAGING) || (!data && isStaging(child.name()))) {
                throw unfinished(directory, child.name());
            }
        }
    }

    /** Hive and Spark often leave theirs beside finished data, so these show a fault only where there is none. */
    private static boolean isStaging(String name) {
        return name.startsWith(StagingArea.BESIDE)
                || name.startsWith(".hive-staging")
                || name.startsWith(".spark-staging")
                || name.startsWith("__magic");
    }

    /** Whether a name is one that readers skip unless it is asked for. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    /** Whether a name is hidden, or one that stores and desktops leave beside data. */
    public static boolean isSkipped(String name) {
        return isHidden(name)
                || name.endsWith("_$folder$")
                || name.startsWith("~$")
                || name.equalsIgnoreCase("thumbs.db")
                || name.equalsIgnoreCase("desktop.ini");
    }

    /** A listing that lacks no child which an overwrite had moved away. */
    private List<Entry> settled(URI directory) throws IOException {
        List<Entry> children = storage.list(directory);
        for (int look = 0; look < LOOKS && lacksOutput(children); look++) {
            children = storage.list(directory);
        }
        return children;
    }

    /** The outputs that jobs have begun beside these children, and that are not among them. */
    public List<URI> begun(List<Entry> children) {
        Set<URI> vacant = new TreeSet<>();
        for (Entry child : children) {
            if (child.name().startsWith(StagingArea.BESIDE) && !child.name().equals(StagingArea.BESIDE)) {
                vacant.add(child.location());
            }
        }
        for (int i = 0; i < children.size() && !vacant.isEmpty(); i++) {
            vacant.remove(
                    StagingArea.beside(storage, children.get(i).location()).directory());
        }
        List<URI> outputs = new ArrayList<>();
        for (URI area : vacant) {
            outputs.add(Locations.sibling(area, Locations.name(area).substring(StagingArea.BESIDE.length())));
        }
        return outputs;
    }

    /** Whether the output of a staging area is not among the children, though it is there once its writers settle. */
    private boolean lacksOutput(List<Entry> children) throws IOException {
        boolean lacks = false;
        for (URI output : begun(children)) {
            // The area of a very long name has its hash instead, which leads to the area but not to the output.
            lacks |= status(output).isPresent() || Locations.name(output).matches("\\p{XDigit}{1,8}");
        }
        return lacks;
    }

    public static boolean hasMarker(List<Entry> children) {
        return children.stream().anyMatch(child -> child.name().equals(PartList.MARKER));
    }

    private static boolean hasMarker(Storage storage, URI directory) throws IOException {
        return storage.status(Locations.child(directory, PartList.MARKER)).isPresent();
    }

    /** Whether a partition that no list above it names has data under a marker of its own, as Spark would leave. */
    private boolean committedByItself(Entry partition) throws IOException {
        List<Entry> children = children(storage, partition.location());
        boolean marked = hasMarker(children);
        for (Entry child : children) {
            if (marked ? !isHidden(child.name()) : isPartition(child) && committedByItself(child)) {
                return true;
            }
        }
        return false;
    }

    private Marker marker(URI directory) throws IOException {
        Marker marker = markers.get(directory);
        if (marker == null) {
            URI file = Locations.child(directory, PartList.MARKER);
            Optional<Entry> found = storage.status(file);
            if (found.isEmpty()
                    && storage.status(Locations.child(directory, StagingArea.INSIDE))
                            .isPresent()) {
                found = storage.status(file);
                if (found.isEmpty() && !lenient) {
                    throw unfinished(directory, StagingArea.INSIDE);
                }
            }
            marker = new Marker(found.isPresent(), OutputRecord.read(storage, found));
            markers.put(directory, marker);
        }
        return marker;
    }

    private List<Entry> listed(URI directory, List<Entry> children, URI root, OutputRecord record) throws IOException {
        String prefix = root.equals(directory) ? "" : Locations.relative(root, directory) + "/";
        Set<String> missing = new HashSet<>();
        for (String part : record.below(prefix).keySet()) {
            int end = part.indexOf('/', prefix.length());
            missing.add(part.substring(prefix.length(), end < 0 ? part.length() : end));
        }
        List<Entry> committed = new ArrayList<>();
        for (Entry child : children) {
            if (missing.remove(child.name())
                    || isHidden(child.name())
                    || (record.admitsOthers()
                            ? isForeign(child, root, prefix + child.name(), record.open())
                            : isPartition(child) && committedByItself(child))) {
                committed.add(child);
            }
        }
        for (String name : lenient ? Set.<String>of() : missing) {
            // A plain directory may lose files, and whole partitions, to whoever tidies it by hand.
            if (!record.open() || !PartList.writerOf(name).isEmpty() || storage.isObjectStore(directory)) {
                mismatched = true;
                throw new Failure(Locations.display(directory) + " lacks " + name + ", which its " + PartList.MARKER
                        + " lists. Restore it, or write the output again.");
            }
            doubted.add(root);
        }
        return committed;
    }

    /** Whether something that a record does not list is another program's, and no part of a commit under way. */
    private boolean isForeign(Entry child, URI root, String path, boolean open) throws IOException {
        boolean tagged = !child.directory() && !PartList.writerOf(child.name()).isEmpty();
        if (tagged && !open) {
            return false;
        }
        doubted.add(root);
        if (child.directory()) {
            if (!isPartition(child) || marker(child.location()).exists) {
                return true;
            }
            List<Entry> stored = children(storage, child.location());
            return stored.isEmpty() || list(child.location()).stream().anyMatch(entry -> !isHidden(entry.name()));
        }
        if (!journals.getOrDefault(root, Set.of()).contains(path)) {
            journals.put(root, StagingArea.inside(storage, root).unsettled());
        }
        // A journal goes only after the files that it dooms.
        if (journals.getOrDefault(root, Set.of()).contains(path)
                || storage.status(child.location()).isEmpty()) {
            return false;
        }
        if (!open) {
            foreign.computeIfAbsent(root, first -> new HashSet<>()).add(path);
        }
        if (tagged && !lenient) {
            mismatched = true;
            throw new Failure(Locations.display(child.location()) + " is a part that "
                    + Locations.display(Locations.child(root, PartList.MARKER)) + " does not list. Delete the part or,"
                    + " to count in every file that is there, empty the " + PartList.MARKER + ".");
        }
        return !tagged;
    }

    private static Failure unfinished(URI directory, String staging) {
        return new Failure(Locations.display(directory) + " is unfinished output: it holds " + staging + " and no "
                + PartList.MARKER + ". Wait for the job that writes it, or run that job again.");
    }
}
