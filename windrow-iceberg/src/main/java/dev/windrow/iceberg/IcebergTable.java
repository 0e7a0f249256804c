package dev.windrow.iceberg;

import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg table, seen through a record, a bean or {@link Row}. Components find columns by name, as in formats.
 *
 * <p>Each action sees the snapshot that is current when it starts. Each write is one commit, all or nothing. A write that
 * conflicts with another throws a {@link dev.windrow.WindrowException} and changes nothing.
 *
 * <p>A write holds a row group for each partition that a task meets. If those are too many, it shuffles the rows by partition.
 *
 * @param <T> the class of its rows
 */
public abstract class IcebergTable<T> {
    /** Only Windrow implements this class. */
    protected IcebergTable() {}

    /** Opens the table in a directory, in the layout of Iceberg's Hadoop catalog. A {@code .metadata.json} file gives that version, read-only. */
    public static <T> IcebergTable<T> open(Context context, String location, Class<T> type) {
        return IcebergFactory.open(context, location, type);
    }

    /** Opens the table in a directory. */
    public static <T> IcebergTable<T> open(Context context, Path location, Class<T> type) {
        return open(context, IcebergFactory.literal(location), type);
    }

    /** Opens a catalog's table by a name such as {@code shop.sales}. The catalog stays yours to close. */
    public static <T> IcebergTable<T> open(Context context, Catalog catalog, String name, Class<T> type) {
        return IcebergFactory.open(context, catalog, name, type);
    }

    /**
     * Creates an empty table of format version 2, with a column for each component, in a new or empty directory.
     *
     * @param partitionBy each a column, {@code year(c)}, {@code month(c)}, {@code day(c)}, {@code hour(c)}, {@code bucket(n, c)} or {@code truncate(n, c)}
     */
    public static <T> IcebergTable<T> create(Context context, String location, Class<T> type, String... partitionBy) {
        return create(context, location, type, Map.of(), partitionBy);
    }

    /** Creates an empty table in a new or empty directory. */
    public static <T> IcebergTable<T> create(Context context, Path location, Class<T> type, String... partitionBy) {
        return create(context, IcebergFactory.literal(location), type, partitionBy);
    }

    /** Creates an empty table with Iceberg's properties, such as {@code format-version}. */
    public static <T> IcebergTable<T> create(
            Context context, String location, Class<T> type, Map<String, String> properties, String... partitionBy) {
        return IcebergFactory.create(context, location, type, null, properties, partitionBy);
    }

    /** Creates an empty table with Iceberg's properties. */
    public static <T> IcebergTable<T> create(
            Context context, Path location, Class<T> type, Map<String, String> properties, String... partitionBy) {
        return create(context, IcebergFactory.literal(location), type, properties, partitionBy);
    }

    /** Creates an empty table with the columns of a schema, which can say a decimal's digits and what may be null. */
    public static <T> IcebergTable<T> create(
            Context context,
            String location,
            Class<T> type,
            Schema schema,
            Map<String, String> properties,
            String... partitionBy) {
        return IcebergFactory.create(context, location, type, schema, properties, partitionBy);
    }

    /** Creates an empty table for rows that have no class. */
    public static IcebergTable<Row> create(
            Context context, String location, Schema schema, Map<String, String> properties, String... partitionBy) {
        return create(context, location, Row.class, schema, properties, partitionBy);
    }

    /** Creates an empty table in a catalog's namespace. */
    public static <T> IcebergTable<T> create(
            Context context, Catalog catalog, String name, Class<T> type, String... partitionBy) {
        return create(context, catalog, name, type, Map.of(), partitionBy);
    }

    /** Creates an empty table in a catalog's namespace, with Iceberg's properties. */
    public static <T> IcebergTable<T> create(
            Context context,
            Catalog catalog,
            String name,
            Class<T> type,
            Map<String, String> properties,
            String... partitionBy) {
        return IcebergFactory.create(context, catalog, name, type, null, properties, partitionBy);
    }

    /** Creates an empty table in a catalog's namespace, for rows that have no class. */
    public static IcebergTable<Row> create(
            Context context,
            Catalog catalog,
            String name,
            Schema schema,
            Map<String, String> properties,
            String... partitionBy) {
        return create(context, catalog, name, Row.class, schema, properties, partitionBy);
    }

    /** Creates an empty table in a catalog's namespace, with the columns of a schema and Iceberg's properties. */
    public static <T> IcebergTable<T> create(
            Context context,
            Catalog catalog,
            String name,
            Class<T> type,
            Schema schema,
            Map<String, String> properties,
            String... partitionBy) {
        return IcebergFactory.create(context, catalog, name, type, schema, properties, partitionBy);
    }

    /** Opens the table in a directory, and first creates it if there is none. One that exists keeps its columns and partitions. */
    public static <T> IcebergTable<T> openOrCreate(
            Context context, String location, Class<T> type, String... partitionBy) {
        return IcebergFactory.openOrCreate(context, location, type, partitionBy);
    }

    /** Opens the table in a directory, and first creates it if there is none. */
    public static <T> IcebergTable<T> openOrCreate(
            Context context, Path location, Class<T> type, String... partitionBy) {
        return openOrCreate(context, IcebergFactory.literal(location), type, partitionBy);
    }

    /** Opens a catalog's table, and first creates it if there is none. */
    public static <T> IcebergTable<T> openOrCreate(
            Context context, Catalog catalog, String name, Class<T> type, String... partitionBy) {
        return IcebergFactory.openOrCreate(context, catalog, name, type, partitionBy);
    }

    /** The rows that are not deleted, in no promised order. No shuffle. It holds a bit for each row of a file that has deletes. */
    public abstract Pipe<T> rows();

    /**
     * The rows by a key: the value of one column, or a record or {@code List} of several. If the table is bucketed by one of
     * them, they are not shuffled, and neither is a table with the same buckets that they are joined with. Otherwise this is a {@code groupBy}.
     */
    public abstract <K extends @Nullable Object> Grouped<K, T> keyed(Class<K> keyClass, String... columns);

    /** Adds rows. A column that they omit gets its default, or null. It conflicts with no other write. */
    public abstract void append(Pipe<? extends T> rows);

    /** Adds rows, unless an append with this id has been committed. Then the pipe is not run. */
    public abstract void append(Pipe<? extends T> rows, String runId);

    /** Replaces all rows. The pipe may read this table. It conflicts with any change of rows made while it runs. */
    public abstract void overwrite(Pipe<? extends T> rows);

    /**
     * Replaces the rows that pass, such as those of one day, even if there are no new ones. A new row that does not pass is an
     * error. It shuffles the positions of the old rows, and conflicts with changes to rows that pass.
     */
    public abstract void overwrite(Pipe<? extends T> rows, Pred<? super T> predicate);

    /** Replaces the partitions, under the current spec, that get rows. It conflicts with changes to those partitions. */
    public abstract void replacePartitions(Pipe<? extends T> rows);

    /**
     * Adds rows and deletes those that have the same keys, in any partition. Null matches null, and a key that is given twice is an error.
     * It joins the new keys with the table's, which shuffles both unless the new are few. It conflicts with changes to rows of these keys.
     *
     * @param keyColumns none for the table's identifier fields
     */
    public abstract void upsert(Pipe<? extends T> rows, String... keyColumns);

    /** Deletes the rows that pass. It shuffles their positions. It conflicts with changes to rows that pass. */
    public abstract void deleteWhere(Pred<? super T> predicate);

    /** Rewrites small files, files with deletes and files of earlier specs as few, large ones. It conflicts with deletes by position in those files. */
    public abstract void compact();

    /** Forgets the snapshots from before a time, and deletes the files that only they need. The current one, branches and tags stay. */
    public abstract void expireSnapshots(Instant olderThan);

    /** Forgets the snapshots of more than this age, as {@link #expireSnapshots(Instant)} does. */
    public final void expireSnapshots(Duration olderThan) {
        expireSnapshots(Instant.now().minus(olderThan));
    }

    /** The id of the snapshot that an action would read now, or -1 if nothing has been written. */
    public abstract long snapshotId();

    /** The table as it was in one snapshot, with the columns that it had then. It is read-only. */
    public abstract IcebergTable<T> asOf(long snapshotId);

    /** The table as it was at a time. It is read-only. */
    public abstract IcebergTable<T> asOf(Instant time);

    /** The table as Iceberg's own library has it, to change its columns, partitions or properties, list its snapshots or roll it back. */
    public abstract Table unwrap();
}
