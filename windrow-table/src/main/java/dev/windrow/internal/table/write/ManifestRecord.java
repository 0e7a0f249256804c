package dev.windrow.internal.table.write;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.output.Commit;
import dev.windrow.internal.output.CommitRecord;
import dev.windrow.internal.output.Destination;
import dev.windrow.internal.output.WriteMode;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.FileNames;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableLayout;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table's manifest as the record of one write. The write builds on what others have committed since it began, unless
 * they changed what it replaces: its rows may have been computed from those.
 */
final class ManifestRecord implements CommitRecord {
    private final Storage storage;
    private final URI location;
    private final TableLayout layout;
    private final WriteMode mode;
    private final boolean inPlace;

    /** The table when the write began, and at the last check. A new one has no files and the generation -1. */
    private final Manifest before;

    private Manifest current;

    /** Whether the table has had a manifest at any check. */
    private boolean recorded;

    /** Hive's files of no bytes for empty buckets, which are the table's until a manifest says what is. */
    private final List<String> emptyBuckets = new ArrayList<>();

    private List<DataFile> added = List.of();
    private Set<String> touched = Set.of();
    private long generation;

    ManifestRecord(Storage storage, URI location, TableLayout layout, WriteMode mode, @Nullable Manifest found)
            throws IOException {
        this.storage = storage;
        this.location = location;
        this.layout = layout;
        this.mode = mode;
        this.before = found == null ? new Manifest(layout, -1, List.of(), List.of()) : found;
        this.current = before;
        boolean renames = !mode.grows() && storage.renamesDirectories(location);
        if (mode.kind() == WriteMode.Kind.OVERWRITE) {
            boolean foreign = storage.status(file()).isEmpty();
            renames &=
                    storage.status(Locations.child(location, PartList.MARKER)).isPresent();
            for (Storage.Entry file : StoredTable.list(storage, location).values()) {
                renames &= file.size() > 0;
                if (file.size() == 0 && foreign && FileNames.isBucketFile(file.name())) {
                    emptyBuckets.add(Locations.relative(location, file.location()));
                }
            }
        }
        this.inPlace = !renames;
    }

    /** The table as the last check found it. */
    Manifest current() {
        return current;
    }

    /** Takes the new files, their directories in all the spellings that the table has, and the generation in their names. */
    void propose(List<DataFile> files, Set<String> directories, long named) {
        added = files;
        touched = directories;
        generation = named;
    }

    @Override
    public URI location() {
        return location;
    }

    @Override
    public URI file() {
        return Locations.child(location, Manifest.NAME);
    }

    @Override
    public StagingArea area() {
        return StagingArea.inTable(storage, location);
    }

    @Override
    public boolean inPlace() {
        return inPlace;
    }

    @Override
    public boolean keepsFiles() {
        return mode.grows();
    }

    @Override
    public Optional<List<String>> check() throws IOException {
        if (mode.kind() == WriteMode.Kind.CREATE) {
            boolean unfinished = inPlace
                    && storage.status(area().directory()).isPresent()
                    && storage.status(file()).isEmpty();
            if (!unfinished && storage.status(location).isPresent()) {
                throw new Failure(Locations.display(location) + " already exists."
                        + " Open it with Table.open and call append or overwrite, or choose another path.");
            }
            return Optional.empty();
        }
        Optional<Manifest> stored = Manifest.read(storage, location);
        if (recorded && stored.isEmpty()) {
            throw TableTarget.busy(location);
        }
        recorded = stored.isPresent();
        current = stored.orElse(before);
        if (isDone()) {
            return Optional.of(List.of());
        }
        TableTarget.checkLayout(current.layout(), layout, location);
        Set<String> removed = removed(current);
        if (!removed.equals(removed(before)) || (!mode.grows() && current.generation() != before.generation())) {
            throw TableTarget.busy(location);
        }
        removed.addAll(inPlace ? emptyBuckets : List.of(Manifest.NAME));
        return Optional.of(inPlace ? List.copyOf(removed) : Destination.withMarkers(storage, location, removed));
    }

    private Set<String> removed(Manifest manifest) {
        return manifest.files().stream()
                .filter(this::removes)
                .map(DataFile::path)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private boolean removes(DataFile file) {
        return !mode.grows()
                || (mode.kind() == WriteMode.Kind.REPLACE_PARTITIONS && touched.contains(file.directory()));
    }

    /** Only on an object store are the names of our files ours alone. */
    @Override
    public boolean isDone() {
        return (mode.run() != null && current.runs().contains(mode.run()))
                || (storage.isObjectStore(location)
                        && !added.isEmpty()
                        && current.paths().contains(added.get(0).path()));
    }

    @Override
    public Collection<String> held() {
        return current.paths();
    }

    @Override
    public Optional<Set<String>> committed() throws IOException {
        return Manifest.read(storage, location).map(Manifest::paths);
    }

    @Override
    public void adopt(Commit commit) throws IOException {
        if (mode.kind() != WriteMode.Kind.CREATE && !recorded) {
            commit.restate(() -> storage.status(file()).isPresent() ? null : before::write);
        }
    }

    @Override
    public void write(OutputStream out) throws IOException {
        List<DataFile> files = new ArrayList<>(current.files());
        files.removeIf(this::removes);
        files.addAll(added);
        List<String> runs = new ArrayList<>(current.runs());
        if (mode.run() != null) {
            runs.add(mode.run());
        }
        new Manifest(layout, Math.max(generation, current.generation() + 1), files, runs).write(out);
    }
}
