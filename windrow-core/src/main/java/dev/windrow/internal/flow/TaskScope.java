package dev.windrow.internal.flow;

import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.base.SpillSpace;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.storage.Storage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a source or target may use of the worker that runs it. */
public interface TaskScope {
    Storage storage();

    Coder newCoder();

    /** What the stage compiler has decided on copies of classes. */
    default Specializer specializer() {
        return Specializer.NONE;
    }

    /** The bytes of heap that one operator may fill. */
    long allowance();

    /** Where to put what exceeds the allowance, or null if there is no such place. */
    default @Nullable SpillSpace spills() {
        return null;
    }

    /** The worker's one resource for an owner, made on first use and closed with the worker, if there is one. */
    default <T extends AutoCloseable> T resource(Object owner, Supplier<T> factory) {
        return factory.get();
    }

    /** Throws if the job has been stopped. It costs one read, so call it for every row. */
    void checkCancelled();

    /** Counts input for the report. A file that is read in parts is counted by the first. */
    default void addRead(long files, long bytes) {}

    /** Lets progress show within a split: how much of its weight has been read so far, and how many rows that gave. */
    default void advance(long weight, long rows) {}
}
