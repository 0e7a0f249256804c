package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** The one move that makes a {@link Commit} visible, and what became of it when the store gave no clear answer. */
final class CommitPoint {
    /** After {@code UNKNOWN} the request may yet land, so nothing is tidied. */
    private enum Outcome {
        DONE,
        REFUSED,
        UNKNOWN
    }

    private final Storage storage;
    private final CommitRecord record;

    /** The paths that the commit adds, which it fills in before it comes here. */
    private final List<String> added;

    /** Whether a request for the record got no clear answer, and another commit has followed. */
    private boolean doubted;

    CommitPoint(Storage storage, CommitRecord record, List<String> added) {
        this.storage = storage;
        this.record = record;
        this.added = added;
    }

    boolean isDoubted() {
        return doubted;
    }

    /** It gives false if another writer came between, and nothing was changed. */
    boolean pass(URI draft, URI place, boolean replaces, Optional<String> version, Workspace journal)
            throws IOException {
        try {
            if (replaces && version.isEmpty()) {
                storage.replace(draft, place);
                return true;
            }
            // A client that repeats a request whose reply was lost is refused by its own first attempt.
            return move(draft, place, version) || (!storage.renamesDirectories(place) && landed(draft, place, journal));
        } catch (NoSuchFileException e) {
            throw e;
        } catch (IOException e) {
            if (e instanceof FileSystemException && storage.isObjectStore(place)) {
                throw e;
            }
            return switch (outcomeOfFailure(draft, place, journal)) {
                case DONE -> true;
                case REFUSED -> throw e;
                case UNKNOWN -> {
                    journal.keep();
                    throw new Failure(
                            "The store did not say whether it committed " + Locations.display(record.location()) + " ("
                                    + e
                                    + "). It holds the old data or the new. Read it before you write the rows again.",
                            e);
                }
            };
        }
    }

    /** Tidying takes the draft away, after which no rename can land. An upload that is on its way still can. */
    private Outcome outcomeOfFailure(URI draft, URI place, Workspace journal) {
        try {
            if (landed(draft, place, journal)) {
                return Outcome.DONE;
            }
            return storage.renamesDirectories(place) ? Outcome.REFUSED : Outcome.UNKNOWN;
        } catch (IOException e) {
            return Outcome.UNKNOWN;
        }
    }

    private boolean landed(URI draft, URI place, Workspace journal) throws IOException {
        // Another commit may have followed ours already.
        if (record.inPlace()
                && storage.isObjectStore(place)
                && record.committed()
                        .filter(paths -> added.stream().anyMatch(paths::contains))
                        .isPresent()) {
            return true;
        }
        Optional<Storage.Entry> left = storage.status(draft);
        Optional<Storage.Entry> found = storage.status(place);
        if (found.isEmpty() || left.isEmpty()) {
            return found.isPresent() && journal.isHeld();
        }
        return !left.get().directory()
                && !found.get().directory()
                && left.get().size() == found.get().size()
                && storage.version(draft).equals(storage.version(place));
    }

    /** Creates a file or directory if it is absent or, given a version, replaces a file if it is unchanged. */
    boolean move(URI from, URI to, Optional<String> version) throws IOException {
        try {
            if (version.isPresent()) {
                return storage.replaceIfUnchanged(from, to, version.get());
            }
            storage.rename(from, to);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            if (record.inPlace() && storage.isObjectStore(to) && hasChanged(to, version)) {
                // The request can no longer land, and the record tells whether it has.
                doubted = true;
                return false;
            }
            throw e;
        }
    }

    private boolean hasChanged(URI file, Optional<String> version) {
        try {
            return !storage.version(file).equals(version);
        } catch (IOException e) {
            return false;
        }
    }
}
