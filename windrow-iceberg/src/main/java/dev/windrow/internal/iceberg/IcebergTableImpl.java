package dev.windrow.internal.iceberg;

import dev.windrow.Context;
import dev.windrow.Fn0;
import dev.windrow.Grouped;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.WindrowException;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.iceberg.catalog.PathOperations;
import dev.windrow.internal.iceberg.catalog.Support;
import dev.windrow.internal.iceberg.catalog.TableHandle;
import dev.windrow.internal.iceberg.catalog.TableState;
import dev.windrow.internal.iceberg.read.BucketSource;
import dev.windrow.internal.iceberg.read.RowKeys;
import dev.windrow.internal.iceberg.read.TableProjection;
import dev.windrow.internal.iceberg.read.TableSource;
import dev.windrow.internal.iceberg.schema.PartitionTerms;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.iceberg.write.NewFiles;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.storage.Storage;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** An Iceberg table, seen through one class of rows. */
public final class IcebergTableImpl<T> extends IcebergTable<T> {
    private final ContextImpl context;
    private final TableHandle table;
    private final Class<T> type;

    @FunctionalInterface
    private interface Writing {
        void run(TableWrite write) throws Exception;
    }

    private IcebergTableImpl(Context context, TableHandle table, Class<T> type) {
        this.context = ContextImpl.of(context);
        this.table = table;
        this.type = type;
    }

    public static <T> IcebergTable<T> open(Context context, String location, Class<T> type) {
        return opened(
                "IcebergTable.open", context, type, () -> TableHandle.at(storage(context), locate(context, location)));
    }

    public static <T> IcebergTable<T> open(Context context, Catalog catalog, String name, Class<T> type) {
        return opened(
                "IcebergTable.open",
                context,
                type,
                () -> TableHandle.of(Checks.present(catalog, "The catalog").loadTable(identifier(name))));
    }

    /** Takes null for the columns of the class. */
    public static <T> IcebergTable<T> create(
            Context context,
            String location,
            Class<T> type,
            dev.windrow.schema.@Nullable Schema columns,
            Map<String, String> properties,
            String... terms) {
        return opened("IcebergTable.create", context, type, () -> {
            Schema schema = schema(type, columns, properties);
            return TableHandle.create(
                    storage(context),
                    locate(context, location),
                    schema,
                    PartitionTerms.parse(schema, terms),
                    properties);
        });
    }

    public static <T> IcebergTable<T> create(
            Context context,
            Catalog catalog,
            String name,
            Class<T> type,
            dev.windrow.schema.@Nullable Schema columns,
            Map<String, String> properties,
            String... terms) {
        return opened("IcebergTable.create", context, type, () -> {
            Schema schema = schema(type, columns, properties);
            return TableHandle.of(Checks.present(catalog, "The catalog")
                    .createTable(identifier(name), schema, PartitionTerms.parse(schema, terms), properties));
        });
    }

    public static <T> IcebergTable<T> openOrCreate(Context context, String location, Class<T> type, String... terms) {
        createIfAbsent(
                () -> new PathOperations(storage(context), locate(context, location)).exists(),
                () -> create(context, location, type, null, Map.of(), terms));
        return open(context, location, type);
    }

    public static <T> IcebergTable<T> openOrCreate(
            Context context, Catalog catalog, String name, Class<T> type, String... terms) {
        createIfAbsent(
                () -> Checks.present(catalog, "The catalog").tableExists(identifier(name)),
                () -> create(context, catalog, name, type, null, Map.of(), terms));
        return open(context, catalog, name, type);
    }

    private static void createIfAbsent(Fn0<Boolean> exists, Runnable create) {
        CallSite site = CallSite.of("IcebergTable.openOrCreate");
        if (!onDriver(site, exists)) {
            try {
                create.run();
            } catch (WindrowException e) {
                // Another job may have been quicker.
                if (!onDriver(site, exists)) {
                    throw e;
                }
            }
        }
    }

    private static Schema schema(
            Class<?> type, dev.windrow.schema.@Nullable Schema columns, Map<String, String> properties) {
        Support.checkVersion(PropertyUtil.propertyAsInt(
                Checks.present(properties, "The map of properties"), TableProperties.FORMAT_VERSION, 2));
        Schema schema = TableTypes.schema(
                columns == null ? Binder.of(type).schema() : RowType.of(columns).type());
        TableProjection.of(type, schema, null);
        return schema;
    }

    private static <T> IcebergTable<T> opened(
            String operation, Context context, Class<T> type, Fn0<TableHandle> finder) {
        Binder.of(type);
        return onDriver(CallSite.of(operation), () -> {
            TableHandle table = finder.get();
            if (!table.lacksItsCatalog()) {
                // A class may have a column that only an earlier snapshot has, so it is bound by each action.
                table.now();
            }
            return new IcebergTableImpl<>(context, table, type);
        });
    }

    @Override
    public Pipe<T> rows() {
        return context.source(TableSource.of(table, type), "IcebergTable.rows");
    }

    @Override
    public <K extends @Nullable Object> Grouped<K, T> keyed(Class<K> keyClass, String... columns) {
        return onDriver(CallSite.of("IcebergTable.keyed"), () -> {
            TableState state = table.now();
            RowKeys keys = new RowKeys(
                    TableProjection.of(type, state.schema(), null),
                    state.schema(),
                    Checks.present(keyClass, "The class"),
                    columns);
            BucketSource buckets = BucketSource.of(table, state, type, keys);
            return buckets == null
                    ? rows().<K>groupBy(row -> Casts.as(keys.apply(row)))
                    : context.<K, T>keyedSource(buckets, "IcebergTable.keyed");
        });
    }

    @Override
    public void append(Pipe<? extends T> rows) {
        write("append", write -> write.append(present(rows), type, null));
    }

    @Override
    public void append(Pipe<? extends T> rows, String runId) {
        write("append", write -> write.append(present(rows), type, Checks.present(runId, "The run's id")));
    }

    @Override
    public void overwrite(Pipe<? extends T> rows) {
        write("overwrite", write -> write.overwrite(present(rows), type));
    }

    @Override
    public void overwrite(Pipe<? extends T> rows, Pred<? super T> predicate) {
        write(
                "overwrite",
                write -> write.replaceWhere(type, Checks.present(predicate, "The predicate"), present(rows)));
    }

    @Override
    public void replacePartitions(Pipe<? extends T> rows) {
        write("replacePartitions", write -> write.replacePartitions(present(rows), type));
    }

    @Override
    public void upsert(Pipe<? extends T> rows, String... keyColumns) {
        write("upsert", write -> new Upsert(write, keyColumns).run(present(rows), type));
    }

    @Override
    public void deleteWhere(Pred<? super T> predicate) {
        write("deleteWhere", write -> write.replaceWhere(type, Checks.present(predicate, "The predicate"), null));
    }

    @Override
    public void compact() {
        write("compact", TableWrite::compact);
    }

    @Override
    public void expireSnapshots(Instant olderThan) {
        write("expireSnapshots", write -> Expiry.run(table, storage(context), millis(olderThan)));
    }

    private static long millis(Instant time) {
        return Checks.present(time, "The time").isAfter(Instant.ofEpochMilli(Long.MAX_VALUE))
                ? Long.MAX_VALUE
                : time.isBefore(Instant.EPOCH) ? 0 : time.toEpochMilli();
    }

    @Override
    public long snapshotId() {
        Snapshot snapshot =
                onDriver(CallSite.of("IcebergTable.snapshotId"), table::now).snapshot();
        return snapshot == null ? -1 : snapshot.snapshotId();
    }

    @Override
    public IcebergTable<T> asOf(long snapshotId) {
        return onDriver(
                CallSite.of("IcebergTable.asOf"), () -> new IcebergTableImpl<>(context, table.asOf(snapshotId), type));
    }

    @Override
    public IcebergTable<T> asOf(Instant time) {
        return asOf(onDriver(CallSite.of("IcebergTable.asOf"), () -> {
            Long id = SnapshotUtil.nullableSnapshotIdAsOfTime(table.now().table(), millis(time));
            if (id == null) {
                throw new Failure("The " + table + " has no snapshot from " + time
                        + " or before. It was written later, or the snapshot has expired.");
            }
            return id;
        }));
    }

    @Override
    public Table unwrap() {
        return onDriver(CallSite.of("IcebergTable.unwrap"), table::unwrap);
    }

    /** The type of its {@code Row}s. */
    public DataType columns() {
        return TableTypes.row(table.now().schema());
    }

    @Override
    public String toString() {
        return table.toString();
    }

    private void write(String operation, Writing writing) {
        CallSite site = CallSite.of("IcebergTable." + operation);
        Fn0<TableState> jobs = () -> {
            TableState base = table.forWriting();
            try (NewFiles files = new NewFiles(context, base, site)) {
                writing.run(new TableWrite(context, table, base, files, site));
            }
            return base;
        };
        context.asOneAction(site, () -> onDriver(site, jobs));
    }

    private static Pipe<?> present(Pipe<?> rows) {
        return Checks.present(rows, "The pipe");
    }

    private static TableIdentifier identifier(String name) {
        return TableIdentifier.parse(Checks.present(name, "The table's name"));
    }

    private static Storage storage(Context context) {
        return ContextImpl.of(context).environment().session().storage();
    }

    private static URI locate(Context context, String location) {
        return storage(context).resolve(Checks.present(location, "The location"));
    }

    private static <R> R onDriver(CallSite site, Fn0<R> code) {
        try {
            return code.get();
        } catch (Failure e) {
            throw e.at(site).forCaller();
        } catch (IllegalArgumentException | IllegalStateException | WindrowException e) {
            throw e;
        } catch (Exception e) {
            throw Failure.of(e).at(site).forCaller();
        }
    }
}
