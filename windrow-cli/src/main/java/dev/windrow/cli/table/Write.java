package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.api.PipeImpl;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.output.WriteMode;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.Column;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.internal.table.write.TableTarget;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code windrow table write}. */
@Command(
        name = "write",
        description = "Writes a table from CSV, JSON lines or Parquet. Text is read twice, first to find the types.")
final class Write extends Subcommand {
    @Parameters(index = "0", paramLabel = "INPUT", description = "A file, directory or glob.")
    String input = "";

    @Parameters(index = "1", paramLabel = "TABLE", description = "The table's directory.")
    String path = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, json or parquet. By default, what the first file's name says.")
    @Nullable
    SourceFormat format;

    @Option(names = "--append", description = "Adds the rows to a table that exists.")
    boolean append;

    @Option(names = "--overwrite", description = "Replaces the rows of a table that exists, keeping its layout.")
    boolean overwrite;

    @Mixin
    LayoutOptions layout = new LayoutOptions();

    @Override
    void run(Context context, PrintWriter out) throws IOException {
        if (append && overwrite) {
            throw new IllegalArgumentException("Choose one of --append and --overwrite.");
        }
        Storage storage = storage(context);
        URI location = storage.resolve(path);
        boolean exists = storage.status(location).isPresent();
        if (exists && !append && !overwrite) {
            throw new Failure(path + " already exists. Add --append or --overwrite, or choose another path.");
        }
        InputFiles files = new InputFiles(context, input, format);
        StoredTable table =
                exists ? widened(layout.open(storage, path), files) : new StoredTable(location, newLayout(files));
        Set<String> partitions = exists ? partitions(table.current(storage)) : Set.of();
        WriteMode mode = !exists ? WriteMode.CREATE : append ? WriteMode.APPEND : WriteMode.OVERWRITE;
        new TableTarget(table, Object[].class, mode)
                .write(
                        PipeImpl.of(files.read(table.layout().columns())).node(),
                        ContextImpl.of(context).environment(),
                        CallSite.of("write"));
        Manifest written = table.current(storage);
        out.println(written.files().stream().mapToLong(DataFile::rows).sum() + " rows in " + table);
        if (exists && !partitions.containsAll(partitions(written))) {
            out.println("There are new partitions. An engine that has mounted the table must register them:"
                    + " 'windrow table ddl --refresh' prints the statements, such as MSCK REPAIR TABLE.");
        }
    }

    private static Set<String> partitions(Manifest manifest) {
        return manifest.files().stream()
                .map(DataFile::directory)
                .filter(directory -> !directory.isEmpty())
                .collect(Collectors.toSet());
    }

    /** Adds the input's further columns, unless it also lacks one, which is what a renamed column looks like. */
    private StoredTable widened(StoredTable table, InputFiles files) throws IOException {
        List<Column> kept = table.layout().columns();
        List<Column> given = retyped(files.columns());
        List<Column> further = given.stream()
                .filter(column -> Column.indexOf(kept, column.name()) < 0)
                .toList();
        for (Column column : kept) {
            int index = Column.indexOf(given, column.name());
            if (index < 0 && !further.isEmpty()) {
                throw new IllegalArgumentException("The table has no column "
                        + BadValue.show(further.get(0).name())
                        + ", and the input has no " + BadValue.show(column.name()) + ". The table's columns are "
                        + ColumnNames.list(Column.names(kept))
                        + ". Give the input all of them, or write a new table.");
            }
            boolean declared =
                    layout.types.keySet().stream().anyMatch(name -> Column.indexOf(kept, name) == kept.indexOf(column));
            if (declared
                    && index >= 0
                    && !given.get(index).type().equals(column.inFile().type())) {
                throw new IllegalArgumentException(
                        "The table has the column " + column + ", whose type cannot change.");
            }
            if (!declared && files.isChangedBy(column)) {
                throw new Failure(
                        "The table's column " + column + " would round a value of the input or drop its leading"
                                + " zeros. Write a new table, or accept that with --type '" + column.name() + "="
                                + column.type() + "'.");
            }
        }
        return table.plus(further);
    }

    private TableLayout newLayout(InputFiles files) throws IOException {
        return TableLayout.of(layout.spec(), retyped(files.columns()));
    }

    private List<Column> retyped(List<Column> guessed) {
        List<Column> columns = new ArrayList<>(guessed);
        layout.types.forEach((name, type) -> {
            Column column = Column.named(columns, name);
            columns.set(
                    columns.indexOf(column),
                    Column.scalar(column.name(), type.toString()).inFile());
        });
        return columns;
    }
}
