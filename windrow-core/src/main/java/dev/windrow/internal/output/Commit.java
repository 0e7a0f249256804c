package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.List;

/** Makes some files appear all at once or not at all. It does not know what is in them. */
public interface Commit {
    /** Whether the output is one file or a directory of them. */
    enum Shape {
        FILE,
        DIRECTORY
    }

    /** A finished file in the scratch directory, and its path inside the output. That is empty for one file. */
    record Staged(String name, URI file) implements Serializable {}

    /** Tidies what dead writers left, checks that the place may be written, and opens a workspace. */
    static Commit begin(JobScope job, URI location, Shape shape, boolean overwrite) throws IOException {
        Storage storage = job.storage();
        URI target = storage.canonical(location);
        if (Locations.parent(target) == null) {
            throw new Failure(Locations.display(target) + " is a root. Write to a path inside it.");
        }
        Destination destination = new Destination(storage, target, overwrite);
        return shape == Shape.DIRECTORY && !storage.renamesDirectories(target)
                ? new ListingCommit(job, destination)
                : RenamingCommit.begin(destination, shape);
    }

    /** Where tasks write. All that is not passed to {@link #prepare} is removed in the end. */
    Scratch scratch();

    /** Does all that can be done unseen. */
    void prepare(List<Staged> files) throws IOException;

    void publish() throws IOException;

    /** Removes every trace, unless the output was published. It may be called at any time, and again. */
    void abort();
}
