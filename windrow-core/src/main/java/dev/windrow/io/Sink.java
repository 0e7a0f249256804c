package dev.windrow.io;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A place for rows, for {@link dev.windrow.Pipe#write(Sink)}. Workers write rows where nobody sees them yet, and the
 * driver then commits those of the attempts that counted. A sink stays on the driver.
 */
@FunctionalInterface
public interface Sink<T extends @Nullable Object> {
    /**
     * One write to a sink.
     *
     * @param id 16 hexadecimal digits that no other write has, by which to name what it stages
     * @param local whether all writers run in the driver's JVM, once each and without being copied. They may then
     *     share an object, such as a connection, which several threads will call. If not, a task may have several
     *     attempts, also at once, and each must keep its rows apart.
     * @param tempDirectory the place that the context names for temporary files, if any. It may not exist yet.
     */
    record Run(String id, boolean local, Optional<Path> tempDirectory) {}

    /**
     * The driver's side of one write.
     *
     * @param <R> what a writer tells the driver
     */
    interface Transaction<T extends @Nullable Object, R extends Serializable> {
        /** What travels to the workers. */
        Writers<T, R> writers();

        /** Checks what was written, before any output of the action is committed. */
        default void prepare(List<R> receipts) throws Exception {}

        /**
         * Makes the rows visible, all or none, and removes what other attempts left. It is given one receipt for each
         * task, in the order of the rows. There may be none.
         */
        void commit(List<R> receipts) throws Exception;

        /** Removes what was staged. It is called once if the job fails, and also if {@link #commit} throws. */
        void abort() throws Exception;
    }

    /** Makes writers. Unless the run is local, it may hold only what a function of a job may capture. */
    @FunctionalInterface
    interface Writers<T extends @Nullable Object, R extends Serializable> extends Serializable {
        /** Begins an attempt at a task. Its name is 16 hexadecimal digits that no other attempt has. */
        Writer<T, R> open(String attempt) throws Exception;
    }

    /** Takes the rows of one attempt, in order and on one thread. */
    interface Writer<T extends @Nullable Object, R extends Serializable> {
        /** Takes a row. A mutable one may change after the call. */
        void write(T row) throws Exception;

        /** Completes the attempt after its last row, and gives its receipt, which is not null. */
        R finish() throws Exception;

        /** Frees what the writer holds. It is always called, after {@link #finish} or in its place. */
        default void close() throws Exception {}
    }

    /** Begins a write, on the driver, before any of the job runs. */
    Transaction<T, ?> begin(Run run) throws Exception;

    /** The sink in a few words, for plans, reports and errors. */
    default String describe() {
        return "a sink";
    }
}
