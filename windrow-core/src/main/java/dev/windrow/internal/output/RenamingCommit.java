package dev.windrow.internal.output;

import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Builds the output beside its place and renames it there. A rename cannot replace a directory, so that takes two,
 * with the journal that {@link StagingArea} describes.
 */
final class RenamingCommit implements Commit {
    private final Destination destination;
    private final Storage storage;
    private final Shape shape;
    private final Workspace workspace;

    private RenamingCommit(Destination destination, Shape shape, Workspace workspace) {
        this.destination = destination;
        this.storage = destination.storage();
        this.shape = shape;
        this.workspace = workspace;
    }

    static Commit begin(Destination destination, Shape shape) throws IOException {
        Storage storage = destination.storage();
        URI location = destination.location();
        new CommittedFiles(storage).status(location);
        // A writer works beside the outermost directory that it would create, so any level may hold leftovers.
        for (URI level = location; Locations.parent(level) != null; level = parent(level)) {
            Workspace.tidy(StagingArea.beside(storage, level), StagingArea::rollBack);
        }
        replaced(destination);
        List<URI> missing = destination.missingParents();
        URI outermost = missing.isEmpty() ? location : missing.get(missing.size() - 1);
        return new RenamingCommit(
                destination, shape, Workspace.open(StagingArea.beside(storage, outermost), StagingArea::rollBack));
    }

    @Override
    public Scratch scratch() {
        return workspace.scratch();
    }

    @Override
    public void prepare(List<Staged> files) throws IOException {
        URI fresh = workspace.fresh();
        if (shape == Shape.FILE) {
            storage.rename(files.get(0).file(), fresh);
        } else {
            for (Staged staged : files) {
                URI part = Locations.child(fresh, staged.name());
                storage.createDirectory(parent(part));
                storage.rename(staged.file(), part);
            }
            storage.create(Locations.child(fresh, PartList.MARKER)).close();
        }
        if (replaced(destination).isPresent()) {
            storage.prepareToReplace(fresh, destination.location());
        }
    }

    @Override
    public void publish() throws IOException {
        workspace.checkHeld();
        // An overwrite that landed between another's two renames could be undone by that one's rollback.
        Optional<Workspace> turn =
                destination.overwrite() && destination.missingParents().isEmpty()
                        ? Workspace.awaitTurn(StagingArea.beside(storage, destination.location()))
                        : Optional.empty();
        try {
            moveIntoPlace();
        } finally {
            turn.ifPresent(Workspace::close);
        }
        workspace.close();
    }

    @Override
    public void abort() {
        workspace.close();
    }

    private void moveIntoPlace() throws IOException {
        URI location = destination.location();
        Optional<Storage.Entry> old = replaced(destination);
        try {
            if (old.isEmpty()) {
                renameIntoNewPlace();
            } else if (shape == Shape.FILE && !old.get().directory()) {
                storage.replace(workspace.fresh(), location);
            } else {
                storage.createDirectory(workspace.displaced());
                storage.rename(location, Locations.child(workspace.displaced(), Locations.name(location)));
                storage.rename(workspace.fresh(), location);
            }
        } catch (FileAlreadyExistsException e) {
            throw destination.exists();
        }
    }

    private void renameIntoNewPlace() throws IOException {
        List<URI> missing = destination.missingParents();
        try {
            storage.createDirectory(parent(destination.location()));
            storage.rename(workspace.fresh(), destination.location());
        } catch (IOException e) {
            for (URI directory : missing) {
                storage.deleteIfEmpty(directory);
            }
            throw e;
        }
    }

    private static Optional<Storage.Entry> replaced(Destination destination) throws IOException {
        Optional<Storage.Entry> old = destination.replaced();
        if (old.filter(Storage.Entry::directory).isPresent()
                && !destination.storage().renamesDirectories(destination.location())) {
            throw destination.cannotSwapFileAndDirectory();
        }
        return old;
    }

    private static URI parent(URI location) {
        return Objects.requireNonNull(Locations.parent(location));
    }
}
