package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The place of an output, and the rules for what may be there already. */
record Destination(Storage storage, URI location, boolean overwrite) {
    /** What the output would replace. Throws if it may not. */
    Optional<Storage.Entry> replaced() throws IOException {
        Optional<Storage.Entry> existing = storage.status(location);
        if (existing.isPresent() && !overwrite) {
            throw exists();
        }
        if (existing.isPresent() && existing.get().directory() && holdsOtherThings()) {
            throw new Failure(this + " is a directory without " + PartList.MARKER + ", so it is not a job's output"
                    + " and will not be overwritten. Choose another path, or delete it yourself.");
        }
        return existing;
    }

    /** Another job may swap the directory meanwhile, so a listing without the marker is not the last word. */
    private boolean holdsOtherThings() throws IOException {
        try {
            List<Storage.Entry> children = storage.list(location);
            return !children.isEmpty()
                    && children.stream().noneMatch(child -> child.name().equals(PartList.MARKER))
                    && storage.status(marker()).isEmpty()
                    && storage.status(location).isPresent();
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** The directories above the output that do not exist yet, from the innermost outward. */
    List<URI> missingParents() throws IOException {
        List<URI> missing = new ArrayList<>();
        for (URI parent = Locations.parent(location); parent != null; parent = Locations.parent(parent)) {
            Optional<Storage.Entry> found = storage.status(parent);
            if (found.isPresent() && !found.get().directory()) {
                throw new Failure(
                        "Cannot write " + this + ": " + Locations.display(parent) + " is a file. Choose another path.");
            }
            if (found.isPresent() || Locations.parent(parent) == null) {
                break;
            }
            missing.add(parent);
        }
        return missing;
    }

    URI marker() {
        return Locations.child(location, PartList.MARKER);
    }

    Failure exists() {
        return new Failure(
                overwrite
                        ? "Another process wrote " + this + " at the same moment. Run the job again to replace it."
                        : this + " already exists. Use overwrite to replace it, or choose another path.");
    }

    Failure cannotSwapFileAndDirectory() {
        return new Failure("This store cannot swap a file and a directory in one step, as overwriting " + this
                + " would need. Delete it yourself, or choose another path.");
    }

    @Override
    public String toString() {
        return Locations.display(location);
    }
}
