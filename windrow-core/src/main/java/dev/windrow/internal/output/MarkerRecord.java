package dev.windrow.internal.output;

import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.OutputRecord;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An output's {@code _SUCCESS} as the record of one write. In place, a partition is committed by changing its lines
 * in the {@link OutputRecord} of the whole output. An output or a partition that is renamed to its place brings its own.
 *
 * <p>On a disk both ways can meet in one partition. A writer in place writes its journal and then looks for the turn
 * of one that renames, which takes its turn and then looks for journals. So at least one sees the other.
 */
final class MarkerRecord implements CommitRecord {
    private final Destination destination;
    private final Storage storage;
    private final @Nullable Growth growth;
    private Map<String, Long> added = Map.of();
    private Map<String, String> agreeing = Map.of();
    private Optional<OutputRecord> stored = Optional.empty();
    private boolean hadMarker;

    MarkerRecord(Destination destination, @Nullable Growth growth) {
        this.destination = destination;
        this.storage = destination.storage();
        this.growth = growth;
    }

    Destination destination() {
        return destination;
    }

    @Nullable
    Growth growth() {
        return growth;
    }

    /** Takes the size of each new part by its path, and the kinds of their columns that agree with their directories. */
    void propose(Map<String, Long> parts, Map<String, String> columns) {
        added = parts;
        agreeing = columns;
    }

    @Override
    public URI location() {
        return destination.location();
    }

    @Override
    public URI file() {
        return destination.file();
    }

    @Override
    public StagingArea area() {
        return destination.area();
    }

    @Override
    public boolean inPlace() {
        return destination.inPlace();
    }

    @Override
    public boolean keepsFiles() {
        return growth != null || !destination.prefix().isEmpty();
    }

    @Override
    public Optional<List<String>> check() throws IOException {
        if (destination.shape() == Destination.Shape.FILE) {
            return destination.check(Optional.empty());
        }
        if (!inPlace()) {
            awaitWritersInPlace();
        }
        stored = inPlace() ? OutputRecord.read(storage, destination.root()) : runsToKeep();
        if (isDone()) {
            return Optional.of(List.of());
        }
        return growth == null ? destination.check(stored) : growth.check(stored);
    }

    private Optional<OutputRecord> runsToKeep() throws IOException {
        try {
            return storage.status(location()).filter(Storage.Entry::directory).isEmpty()
                    ? Optional.empty()
                    : OutputRecord.read(storage, location());
        } catch (NoSuchFileException e) {
            // Another overwrite is between its renames.
            return stored;
        }
    }

    @Override
    public boolean isDone() {
        String run = run();
        return inPlace()
                && stored.isPresent()
                && ((run != null && stored.get().runs().contains(run))
                        || added.keySet().stream().anyMatch(stored.get().parts()::containsKey));
    }

    /** One job may append to several partitions under one id. A slash in the id is escaped, so the last ends the path. */
    private @Nullable String run() {
        String id = growth == null ? null : growth.mode().run();
        return id == null ? null : destination.prefix() + id.replace("%", "%25").replace("/", "%2F");
    }

    @Override
    public Collection<String> held() {
        return stored.isEmpty() ? List.of() : stored.get().parts().keySet();
    }

    @Override
    public Optional<NavigableSet<String>> committed() throws IOException {
        return OutputRecord.read(storage, destination.root())
                .map(record -> record.parts().navigableKeySet());
    }

    private Collection<String> touched() {
        return growth == null ? List.of(destination.prefix()) : growth.touched();
    }

    @Override
    public void adopt(Commit commit) throws IOException {
        if (storage.renamesDirectories(location())) {
            tidyLevels();
        }
        hadMarker = storage.status(file()).isPresent();
        if (!hadMarker) {
            return;
        }
        if (growth != null) {
            growth.checkReplaceable(stored);
        }
        commit.restate(new Adoption(destination, touched(), growth != null));
    }

    @Override
    public void checkAlone() throws IOException {
        if (storage.renamesDirectories(location())) {
            tidyLevels();
            for (String level : Adoption.levels(touched())) {
                if (storage.status(Locations.child(destination.at(level), PartList.MARKER))
                        .isPresent()) {
                    throw Commit.raced(destination.at(level), null);
                }
            }
        }
    }

    /** Settles what dead writers left at the directories on the way, and waits for one that is about to swap them. */
    private void tidyLevels() throws IOException {
        NavigableSet<String> levels = Adoption.levels(touched());
        levels.add("");
        for (String level : levels) {
            MarkerRecord other = at(destination.at(level));
            StagingArea beside = StagingArea.beside(storage, other.location());
            Workspace.tidy(beside, other);
            if (beside.writers().contains(Workspace.PUBLISHER)) {
                Workspace.awaitTurn(beside, other, StagingArea.PATIENCE_NANOS)
                        .orElseThrow(() -> Commit.raced(other.location(), null))
                        .close();
            }
            if (!level.isEmpty()) {
                Workspace.tidy(other.area(), other);
                if (!other.area().writers().isEmpty()) {
                    throw Commit.raced(other.location(), null);
                }
            }
        }
    }

    /** Their journals name files that a swap would replace by others of the same names. */
    private void awaitWritersInPlace() throws IOException {
        long start = System.nanoTime();
        for (URI root = location(); root != null; root = Locations.parent(root)) {
            StagingArea area = StagingArea.inside(storage, root);
            String prefix = root.equals(location()) ? "" : Locations.relative(root, location()) + "/";
            while (storage.status(area.directory()).isPresent() && hasJournal(root, prefix)) {
                if (System.nanoTime() - start > StagingArea.PATIENCE_NANOS / 2) {
                    throw Commit.raced(location(), null);
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
            }
            if (!Locations.name(root).contains("=")) {
                break;
            }
        }
    }

    private boolean hasJournal(URI root, String prefix) throws IOException {
        MarkerRecord other = at(root);
        Workspace.tidy(other.area(), other);
        // Without a record a journal cannot be settled, and an overwrite is the remedy.
        return (!prefix.isEmpty() || other.committed().isPresent())
                && other.area().unsettled().stream()
                        .anyMatch(path -> path.startsWith(prefix) && !path.equals(StagingArea.HAD_RECORD));
    }

    /** The record of another directory, by which to tidy there. */
    private MarkerRecord at(URI root) {
        return new MarkerRecord(
                new Destination(storage, root, root, Destination.Shape.DIRECTORY, destination.replaceable(), true),
                null);
    }

    @Override
    public void write(OutputStream out) throws IOException {
        if (stored.isEmpty() && hadMarker && !destination.prefix().isEmpty()) {
            throw Commit.raced(location(), null);
        }
        OutputRecord old = stored.orElseGet(() -> OutputRecord.empty(storage.renamesDirectories(location())));
        OutputRecord next = keepsFiles()
                ? old.next()
                : new OutputRecord(
                        old.generation() + 1, !inPlace(), new TreeMap<>(), new TreeSet<>(old.runs()), new TreeMap<>());
        if (growth == null || growth.mode().kind() == WriteMode.Kind.REPLACE_PARTITIONS) {
            for (String directory : touched()) {
                next.below(directory).clear();
            }
        }
        if (next.parts().values().stream().allMatch(part -> part.size() < 0)) {
            next.columns().clear();
            next.columns().putAll(agreeing);
        }
        boolean vouched = !next.columns().isEmpty()
                && agreeing.entrySet().containsAll(next.columns().entrySet());
        for (Map.Entry<String, Long> part : added.entrySet()) {
            next.parts().put(part.getKey(), new OutputRecord.Part(next.generation(), vouched ? part.getValue() : -1));
        }
        String run = run();
        if (run != null) {
            next.runs().add(run);
        }
        next.write(out);
    }
}
