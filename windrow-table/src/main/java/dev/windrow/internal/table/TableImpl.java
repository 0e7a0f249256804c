package dev.windrow.internal.table;

import dev.windrow.Context;
import dev.windrow.Fn0;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.api.PipeImpl;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.driver.Actions;
import dev.windrow.internal.driver.Environment;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.output.WriteMode;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.Ddl;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.internal.table.read.Declared;
import dev.windrow.internal.table.read.KeyCells;
import dev.windrow.internal.table.read.KeyedSource;
import dev.windrow.internal.table.read.Lookup;
import dev.windrow.internal.table.read.RowSource;
import dev.windrow.internal.table.read.Snapshot;
import dev.windrow.internal.table.write.RowSchema;
import dev.windrow.internal.table.write.TableRows;
import dev.windrow.internal.table.write.TableTarget;
import dev.windrow.schema.Row;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.SqlDialect;
import dev.windrow.table.Table;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored table, seen through one record class. */
public final class TableImpl<T> extends Table<T> {
    private final Context context;
    private final StoredTable stored;
    private final Class<T> type;
    private final BucketSpec spec;

    private TableImpl(Context context, StoredTable stored, Class<T> type, BucketSpec spec) {
        this.context = context;
        this.stored = stored;
        this.type = type;
        this.spec = spec;
        KeyCells.of(type, stored.layout());
    }

    public static <T> Table<T> write(Pipe<? extends T> rows, String path, Class<T> type, BucketSpec spec) {
        Checks.present(spec, "The spec");
        if (Checks.present(type, "The class") != Row.class) {
            TableImpl<T> table = create(rows, path, type, spec, Binder.of(type).schema());
            table.write(rows, WriteMode.CREATE, CallSite.of("Table.write"));
            return table;
        }
        CallSite site = CallSite.of("Table.write");
        return TableRows.keep(Casts.as(rows), site, kept -> {
            if (kept.type().fields().isEmpty()) {
                throw new IllegalArgumentException(
                        "There are no rows to take the table's columns from. Create it with a record's class.");
            }
            TableImpl<T> table = create(rows, path, type, spec, kept.type());
            table.write(kept.in(table.stored.layout()), table.stored, WriteMode.CREATE, site);
            return table;
        });
    }

    private static <T> TableImpl<T> create(
            Pipe<?> rows, String path, Class<T> type, BucketSpec spec, DataType columns) {
        Context context = PipeImpl.of(rows).context();
        TableLayout layout = TableLayout.of(spec, RowSchema.columnsOf(columns, spec));
        return onDriver(
                CallSite.of("Table.write"),
                () -> new TableImpl<>(context, new StoredTable(locate(context, path), layout), type, spec));
    }

    public static <T> Table<T> open(Context context, String path, Class<T> type) {
        Checks.present(type, "The class");
        return onDriver(CallSite.of("Table.open"), () -> {
            StoredTable stored = StoredTable.open(storage(context), locate(context, path));
            return new TableImpl<>(context, stored, type, stored.layout().spec());
        });
    }

    public static <T> Table<T> open(Context context, String path, Class<T> type, BucketSpec spec) {
        Checks.present(spec, "The spec");
        List<TableColumn> own = RowSchema.columnsOf(Checks.present(type, "The class"), spec);
        return onDriver(
                CallSite.of("Table.open"),
                () -> new TableImpl<>(
                        context, Declared.open(storage(context), locate(context, path), spec, own), type, spec));
    }

    public static <T> Table<T> openOrCreate(Context context, String path, Class<T> type, BucketSpec spec) {
        CallSite site = CallSite.of("Table.openOrCreate");
        URI location = onDriver(site, () -> locate(context, path));
        Fn0<Boolean> recorded = () -> storage(context)
                .status(Locations.child(location, Manifest.NAME))
                .isPresent();
        Fn0<Boolean> vacant =
                () -> new CommittedFiles(storage(context)).status(location).isEmpty()
                        || storage(context)
                                .status(StagingArea.inTable(storage(context), location)
                                        .directory())
                                .isPresent();
        if (onDriver(site, vacant) && !onDriver(site, recorded)) {
            try {
                return write(context.empty(), path, type, spec);
            } catch (WindrowException e) {
                // Another job may have been quicker.
                if (!onDriver(site, recorded)) {
                    throw e;
                }
            }
        }
        return open(context, path, type, spec);
    }

    @Override
    public BucketSpec spec() {
        return spec;
    }

    @Override
    public Pipe<T> rows() {
        return ContextImpl.of(context).source(new RowSource(stored, type), "Table.rows");
    }

    @Override
    public <K extends @Nullable Object> Grouped<K, T> keyed(Class<K> keyClass) {
        Scannable source = new KeyedSource(
                stored,
                type,
                Checks.present(keyClass, "The class"),
                environment(context).codecs());
        return ContextImpl.of(context).keyedSource(source, "Table.keyed");
    }

    @Override
    public List<T> lookup(@Nullable Object key) {
        return onDriver(CallSite.of("Table.lookup"), () -> new Lookup(stored, key, storage(context)).rows(type));
    }

    @Override
    public void append(Pipe<? extends T> rows) {
        write(rows, WriteMode.APPEND, CallSite.of("Table.append"));
    }

    @Override
    public void append(Pipe<? extends T> rows, String runId) {
        write(rows, WriteMode.appendOnce(Checks.present(runId, "The run's id")), CallSite.of("Table.append"));
    }

    @Override
    public void replacePartitions(Pipe<? extends T> rows) {
        if (stored.layout().partitionColumns().isEmpty()) {
            throw new IllegalStateException(
                    "The " + stored + " has no partition columns. To replace all its rows, call overwrite.");
        }
        write(rows, WriteMode.REPLACE_PARTITIONS, CallSite.of("Table.replacePartitions"));
    }

    @Override
    public void overwrite(Pipe<? extends T> rows) {
        write(rows, WriteMode.OVERWRITE, CallSite.of("Table.overwrite"));
    }

    @Override
    public void overwrite(Keyed<?, ? extends T> rows) {
        overwrite(Checks.present(rows, "The pipe").values());
    }

    @Override
    public void verify() {
        CallSite site = CallSite.of("Table.verify");
        new Actions(environment(context), site)
                .aggregate(node(new RowSource(stored, Object[].class), site), Aggregation.Simple.COUNT, false);
    }

    @Override
    public List<String> ddl(SqlDialect dialect, String name) {
        return ddl(dialect, CallSite.of("Table.ddl")).statements(Checks.present(name, "The name"));
    }

    @Override
    public List<String> refreshDdl(SqlDialect dialect, String name) {
        return ddl(dialect, CallSite.of("Table.refreshDdl")).refresh(Checks.present(name, "The name"));
    }

    private Ddl ddl(SqlDialect dialect, CallSite site) {
        Checks.present(dialect, "The dialect");
        return onDriver(site, () -> Ddl.of(storage(context), stored, dialect));
    }

    @Override
    public String toString() {
        return stored.toString();
    }

    private void write(Pipe<? extends T> rows, WriteMode mode, CallSite site) {
        if (type != Row.class) {
            write(rows, stored.plus(RowSchema.furtherColumns(Binder.of(type).schema(), stored.layout())), mode, site);
            return;
        }
        // Rows have the columns that the table has now.
        StoredTable now =
                onDriver(site, () -> Snapshot.of(stored, storage(context)).table());
        TableRows.keep(Casts.as(rows), site, kept -> {
            StoredTable wider = now.plus(RowSchema.furtherColumns(kept.type(), now.layout()));
            write(kept.in(wider.layout()), wider, mode, site);
            return wider;
        });
    }

    private void write(Pipe<?> rows, StoredTable table, WriteMode mode, CallSite site) {
        // The rows' own context runs the job, so they need not come from the one that opened the table.
        Environment environment = environment(PipeImpl.of(rows).context());
        new TableTarget(table, type, mode).write(PipeImpl.of(rows).node(), environment, site);
    }

    private static Node node(Scannable source, CallSite site) {
        return new Node(new Operation.Read(source), List.of(), site);
    }

    private static Environment environment(Context context) {
        return ContextImpl.of(context).environment();
    }

    private static Storage storage(Context context) {
        return environment(context).session().storage();
    }

    private static URI locate(Context context, String path) {
        if (Checks.present(path, "The path").isBlank()) {
            throw new IllegalArgumentException("The table's path is blank. Name a directory.");
        }
        return storage(context).resolve(path);
    }

    private static <R> R onDriver(CallSite site, Fn0<R> code) {
        try {
            return code.get();
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw e;
        } catch (Exception e) {
            throw Failure.of(e).at(site).forCaller();
        }
    }
}
