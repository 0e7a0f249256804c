package dev.windrow.table;

import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A directory of Parquet files whose rows lie in buckets by key, as Spark, Hive and Trino read them. The shuffle is
 * paid once, when it is written. Each action sees the rows that are committed when it starts, and checks the bucket
 * and order of every row that it reads.
 */
public abstract class Table<T> {
    /** Only Windrow extends this class. */
    protected Table() {}

    /**
     * Writes a new table, all or nothing, with one file for each bucket of each partition. It shuffles every row and
     * sorts each bucket, spilling what does not fit. A path that exists is an error.
     */
    public static <T> Table<T> write(Pipe<? extends T> rows, String path, Class<T> type, BucketSpec spec) {
        return TableFactory.write(rows, path, type, spec);
    }

    public static <T> Table<T> write(Pipe<? extends T> rows, Path path, Class<T> type, BucketSpec spec) {
        return write(rows, TableFactory.literal(path), type, spec);
    }

    /** Opens a table by its manifest. The record needs the key's columns, and may leave out any others. */
    public static <T> Table<T> open(Context context, String path, Class<T> type) {
        return TableFactory.open(context, path, type);
    }

    public static <T> Table<T> open(Context context, Path path, Class<T> type) {
        return open(context, TableFactory.literal(path), type);
    }

    /**
     * Opens a table that Spark or Hive wrote, which may have several files for a bucket or none. The spec is checked
     * on a sample of the files at once. If it is wrong, the error says which scheme and count would fit.
     */
    public static <T> Table<T> open(Context context, String path, Class<T> type, BucketSpec spec) {
        return TableFactory.open(context, path, type, spec);
    }

    public static <T> Table<T> open(Context context, Path path, Class<T> type, BucketSpec spec) {
        return open(context, TableFactory.literal(path), type, spec);
    }

    /**
     * As {@link #open(Context, String, Class, BucketSpec)}, but a table that does not exist is first created with no
     * rows. So a job that appends or replaces partitions is the same on its first night as on later ones.
     */
    public static <T> Table<T> openOrCreate(Context context, String path, Class<T> type, BucketSpec spec) {
        return TableFactory.openOrCreate(context, path, type, spec);
    }

    public static <T> Table<T> openOrCreate(Context context, Path path, Class<T> type, BucketSpec spec) {
        return openOrCreate(context, TableFactory.literal(path), type, spec);
    }

    public abstract BucketSpec spec();

    /** All the rows, bucket by bucket and file by file. Each bucket is a partition. */
    public abstract Pipe<T> rows();

    /**
     * The rows by their key, with the table's layout. Grouping them, and joining them to a table of the same scheme and
     * key types whose count divides this one or is a multiple of it, shuffles nothing and streams the files. In any
     * other join only one side moves.
     *
     * @param keyClass the class of the key's component or a wider whole number; for a key of several columns, a record
     *     with a component for each in the spec's order, or {@code List}
     */
    public abstract <K extends @Nullable Object> Grouped<K, T> keyed(Class<K> keyClass);

    /**
     * The rows of one key, in the order of their files. It runs no job: the calling thread reads one bucket, and skips
     * the row groups whose statistics rule the key out.
     *
     * @param key the column's value, or a record or list with a value for each column
     */
    public abstract List<T> lookup(@Nullable Object key);

    /**
     * Adds rows, all or nothing, as one more file for each bucket that gets any. Only the new rows are shuffled. The
     * record must have all the table's columns. Any further component, which may not be primitive, becomes a column
     * that is null in the earlier rows. Jobs may append at the same time. An engine that has mounted
     * the table sees new partitions only after the statements of {@link #refreshDdl}.
     */
    public abstract void append(Pipe<? extends T> rows);

    /**
     * As {@link #append(Pipe)}, but only once for each id: if the table has had an append with it, the job runs and
     * changes nothing. So a scheduler can retry a job whose outcome it does not know.
     */
    public abstract void append(Pipe<? extends T> rows, String runId);

    /**
     * Replaces exactly the partitions that get rows, all or none, as {@link #append} adds to them. It fails, and
     * changes nothing, if another job has changed one of those partitions meanwhile.
     */
    public abstract void replacePartitions(Pipe<? extends T> rows);

    /**
     * Replaces all the rows, as {@link #append} adds them. They may be computed from this table. Only the table's own
     * files are deleted. It fails, and changes nothing, if another job has changed the table meanwhile.
     */
    public abstract void overwrite(Pipe<? extends T> rows);

    /** Replaces all the rows by the values. They are shuffled by their own columns, whatever their keys. */
    public abstract void overwrite(Keyed<?, ? extends T> rows);

    /**
     * Reads every column of every row, and compares the files with the manifest if there is one.
     *
     * @throws dev.windrow.WindrowException at the first fault
     */
    public abstract void verify();

    /**
     * The statements that mount the table in an engine, with no semicolons. An engine that lacks the table's hash is
     * not told of the buckets, since it would lose rows.
     *
     * @param name the table's name there, which may be qualified with dots
     * @throws IllegalArgumentException if the engine would misread the table's path or its partitions
     */
    public abstract List<String> ddl(SqlDialect dialect, String name);

    /**
     * The statements that an engine must run after an append or an overwrite, if it has mounted the table. Until then
     * it does not see new partitions. There are none where the engine needs none.
     */
    public abstract List<String> refreshDdl(SqlDialect dialect, String name);
}
