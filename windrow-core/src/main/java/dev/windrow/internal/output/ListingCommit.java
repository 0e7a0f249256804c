package dev.windrow.internal.output;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Commits a directory on a store that cannot rename one. Parts go to their places under names that carry the writer's
 * id, and count once {@code _SUCCESS} lists them. The files that they replace are noted in the workspace beforehand,
 * so that whoever cleans up can remove whichever set the list does not name.
 */
final class ListingCommit implements Commit {
    private final JobScope job;
    private final Destination destination;
    private final Storage storage;
    private final StagingArea area;
    private final List<URI> created;
    private final Workspace workspace;

    ListingCommit(JobScope job, Destination destination) throws IOException {
        this.job = job;
        this.destination = destination;
        this.storage = destination.storage();
        this.area = StagingArea.inside(storage, destination.location());
        boolean unfinished = isUnfinished();
        Workspace.tidy(area, ListingCommit::sweep);
        if (unfinished) {
            storage.deleteIfEmpty(destination.location());
        }
        check();
        this.created = new ArrayList<>(destination.missingParents());
        if (isUnfinished() || storage.status(destination.location()).isEmpty()) {
            created.add(0, destination.location());
        }
        try {
            this.workspace = Workspace.open(area, ListingCommit::sweep);
        } catch (IOException e) {
            removeCreated();
            throw e;
        }
    }

    @Override
    public Scratch scratch() {
        return workspace.scratch();
    }

    @Override
    public void prepare(List<Staged> files) throws IOException {
        check();
        URI location = destination.location();
        if (storage.status(destination.marker()).isPresent()) {
            List<String> old = files(storage, location);
            Set<String> writers = area.writers();
            old.removeIf(name -> writers.stream().anyMatch(name::contains));
            writeList(old, Locations.child(workspace.displaced(), PartList.MARKER));
            if (PartList.read(storage, location).isEmpty()) {
                // Another tool's marker commits every file, and would commit ours as they arrive.
                writeList(old, destination.marker());
            }
        }
        List<Staged> parts = new ArrayList<>();
        for (Staged staged : files) {
            parts.add(new Staged(tagged(staged.name()), staged.file()));
        }
        // A move is a copy here, so the workers share them.
        Batches.runAll(
                job, "move the parts of " + destination, parts, (part, task) -> move(part, location, task.storage()));
        writeList(parts.stream().map(Staged::name).toList(), workspace.fresh());
    }

    @Override
    public void publish() throws IOException {
        workspace.checkHeld();
        try {
            if (destination.overwrite()) {
                storage.replace(workspace.fresh(), destination.marker());
            } else {
                storage.rename(workspace.fresh(), destination.marker());
            }
        } catch (FileAlreadyExistsException e) {
            throw destination.exists();
        }
        workspace.close();
    }

    @Override
    public void abort() {
        workspace.close();
        removeCreated();
    }

    private void removeCreated() {
        for (URI directory : created) {
            try {
                storage.deleteIfEmpty(directory);
            } catch (IOException e) {
                Workspace.warn(directory, e);
            }
        }
    }

    private boolean isUnfinished() throws IOException {
        return storage.status(area.directory()).isPresent()
                && storage.status(destination.marker()).isEmpty();
    }

    private void check() throws IOException {
        if (!isUnfinished()
                && destination.replaced().filter(old -> !old.directory()).isPresent()) {
            throw destination.cannotSwapFileAndDirectory();
        }
    }

    /** Puts the writer's id before the extensions of a path's last name. */
    private String tagged(String name) {
        int dot = name.indexOf('.', name.lastIndexOf('/') + 1);
        int end = dot < 0 ? name.length() : dot;
        return name.substring(0, end) + "-" + workspace.writer() + name.substring(end);
    }

    private void writeList(Collection<String> names, URI file) throws IOException {
        // Only a whole list may be found under its name.
        URI draft = scratch().newFile(storage);
        try (OutputStream out = storage.create(draft)) {
            out.write(PartList.encode(names));
        }
        storage.createDirectory(Objects.requireNonNull(Locations.parent(file)));
        storage.replace(draft, file);
    }

    private static URI move(Staged part, URI directory, Storage storage) throws IOException {
        URI place = Locations.child(directory, part.name());
        // An earlier attempt may have moved it.
        if (storage.status(place).isEmpty()) {
            storage.createDirectory(Objects.requireNonNull(Locations.parent(place)));
            storage.replace(part.file(), place);
        }
        return place;
    }

    /** Removes the writer's parts if they are not committed, and those that it replaced if they are. */
    private static void sweep(StagingArea area, String writer) throws IOException {
        Storage storage = area.storage();
        URI directory = Objects.requireNonNull(Locations.parent(area.directory()));
        Optional<NavigableSet<String>> replaced = PartList.read(storage, area.displaced(writer));
        Optional<NavigableSet<String>> committed = PartList.read(storage, directory);
        for (String name : files(storage, directory)) {
            boolean outdated = committed.isPresent()
                    && replaced.isPresent()
                    && replaced.get().contains(name);
            if ((outdated || name.contains(writer))
                    && !(committed.isPresent() && committed.get().contains(name))) {
                storage.delete(Locations.child(directory, name));
            }
        }
        removeEmptyDirectories(storage, directory);
    }

    /** The relative paths of the files that are not hidden. */
    private static List<String> files(Storage storage, URI directory) throws IOException {
        List<String> names = new ArrayList<>();
        for (Storage.Entry child : visible(storage, directory)) {
            if (child.directory()) {
                files(storage, child.location()).forEach(name -> names.add(child.name() + "/" + name));
            } else {
                names.add(child.name());
            }
        }
        return names;
    }

    private static void removeEmptyDirectories(Storage storage, URI directory) throws IOException {
        for (Storage.Entry child : visible(storage, directory)) {
            if (child.directory()) {
                removeEmptyDirectories(storage, child.location());
                storage.deleteIfEmpty(child.location());
            }
        }
    }

    private static List<Storage.Entry> visible(Storage storage, URI directory) throws IOException {
        return storage.list(directory).stream()
                .filter(child -> !CommittedFiles.isHidden(child.name()))
                .toList();
    }
}
