package dev.windrow;

import org.jspecify.annotations.Nullable;

/** A write that has not happened yet. Pass it to {@link Context#run}. */
public abstract class Output<T extends @Nullable Object> {
    /** Only Windrow extends this class. */
    protected Output() {}

    /**
     * Replaces an existing file, or an earlier job's parts, once the job has succeeded. Other hidden files in the
     * directory are kept, and other visible ones make the write fail.
     */
    public abstract Output<T> overwriting();

    /**
     * Adds parts to a directory, which is created if need be, all or nothing. The format, the columns and the
     * {@link #partitionedBy} columns must be those that it has. Jobs may append at the same time.
     */
    public abstract Output<T> appending();

    /**
     * As {@link #appending()}, but only once for each id: if the output has had an append with it, the job runs and
     * changes nothing. So a scheduler can retry a job whose outcome it does not know.
     */
    public abstract Output<T> appending(String runId);

    /**
     * Replaces exactly the {@link #partitionedBy} directories that get rows, all or none, and keeps the others. The
     * output is created if need be. It fails, and changes nothing, if another job has appended to one of those
     * directories or replaced it in this way meanwhile.
     */
    public abstract Output<T> replacingPartitions();

    /**
     * Puts each row in the directory {@code column=value}, as Hive does. Call it again for a further level. Each
     * directory gets one part until that reaches about 512 MB, with its rows in the pipe's order. It does not shuffle,
     * and holds a bounded buffer and few open files however many values there are. If the record has a component of
     * that name, the value must agree with it.
     */
    public abstract Output<T> partitionedBy(String column, Fn<? super T, ?> valueFunction);

    /** Compresses the parts of a directory as the suffix says: {@code .gz}, {@code .bz2}, {@code .xz} or {@code .zst}. */
    public abstract Output<T> compressed(String suffix);
}
