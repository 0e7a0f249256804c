package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bridge.Bridge;
import dev.windrow.internal.format.cell.BadCell;
import dev.windrow.internal.format.cell.ColumnBinding;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.Column;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.internal.table.write.TableTarget;
import dev.windrow.table.BucketSpec;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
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
    InputFormat format;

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
        try (RowClasses classes = new RowClasses()) {
            InputFiles files = new InputFiles(context, input, format, classes);
            StoredTable table = exists ? layout.open(storage, path) : new StoredTable(location, newLayout(files));
            if (exists) {
                checkNoneIsDropped(files.columns(), table.layout().columns());
            }
            Class<?> rowType = classes.of(table.layout().columns());
            TableTarget.Mode mode =
                    !exists ? TableTarget.Mode.CREATE : append ? TableTarget.Mode.APPEND : TableTarget.Mode.OVERWRITE;
            new TableTarget(table, rowType, mode)
                    .write(
                            Bridge.INSTANCE.node(files.read(rowType)),
                            Bridge.INSTANCE.environment(context),
                            CallSite.of("write"));
            out.println(table.current(storage).files().stream()
                            .mapToLong(DataFile::rows)
                            .sum() + " rows in " + table);
        }
    }

    private void checkNoneIsDropped(List<Column> given, List<Column> kept) {
        for (Column column : given) {
            if (Column.indexOf(kept, column.name()) < 0) {
                throw new IllegalArgumentException("The table has no column " + BadCell.show(column.name()) + ", which "
                        + input + " has. Its columns are " + ColumnBinding.list(Column.names(kept))
                        + ". Drop the column from the input, or write a new table.");
            }
        }
    }

    private TableLayout newLayout(InputFiles files) throws IOException {
        BucketSpec spec = layout.spec();
        List<Column> columns = new ArrayList<>(files.columns());
        spec.types().forEach((name, type) -> {
            Column column = Column.named(columns, name);
            columns.set(
                    columns.indexOf(column),
                    Column.scalar(column.name(), type.toString()).inFile());
        });
        return TableLayout.of(spec, columns);
    }
}
