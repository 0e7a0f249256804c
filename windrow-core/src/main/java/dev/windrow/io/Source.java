package dev.windrow.io;

import dev.windrow.Emitter;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows from anywhere, for {@link dev.windrow.Context#read(Source)}. A source stays on the driver, and only its splits
 * travel to the workers. The pipe has the rows of the first split, then those of the second, and so on.
 */
@FunctionalInterface
public interface Source<T extends @Nullable Object> {
    /** A share of the rows, which one thread reads. It may hold whatever a function of a job may capture. */
    @FunctionalInterface
    interface Split<T extends @Nullable Object> extends Serializable {
        /**
         * Emits the rows in order, on the calling thread. It may be called more than once, and must then give the same
         * rows. {@code emit} throws once the job has failed or needs no more, so close what you open in a {@code try}.
         */
        void read(Emitter<T> out) throws Exception;

        /** About how many bytes the rows take, by which work is shared out and joins are planned. */
        default long bytes() {
            return 64L << 20;
        }
    }

    /** The action that reads a source. */
    interface Action {
        /** Keeps a resource open until the action has read all that it needs or has failed, and gives it back. */
        <R extends AutoCloseable> R hold(R resource);
    }

    /** Looks at the data as it is now. Each action that reads the source calls this, on the driver. */
    List<? extends Split<T>> splits(Action action) throws Exception;

    /**
     * How many partitions the splits are spread over, and so how many parts a directory of these rows gets. Splits are
     * read side by side whatever their partitions.
     */
    default int partitions() {
        return 1;
    }

    /** The source in a few words, for plans, reports and errors. */
    default String describe() {
        return "a source";
    }
}
