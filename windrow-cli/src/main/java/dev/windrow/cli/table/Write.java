package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.cli.data.FileInput;
import dev.windrow.cli.data.FileKind;
import dev.windrow.cli.data.Guess;
import dev.windrow.cli.data.Input;
import dev.windrow.cli.data.ReadOption;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.api.PipeImpl;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.output.WriteMode;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.internal.table.write.TableTarget;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;

/** {@code windrow table write}. */
@Command(
        name = "write",
        description = "Writes a table from CSV, JSON, Parquet or Avro. All of a text is read first to find its types.",
        modelTransformer = Write.ReadFlags.class)
final class Write extends Subcommand {
    /** Adds the flags by which the other commands read. */
    static final class ReadFlags implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            for (ReadOption option : ReadOption.values()) {
                spec.addOption(OptionSpec.builder(option.flag())
                        .paramLabel(option.label())
                        .type(option.label().isEmpty() ? boolean.class : String.class)
                        .build());
            }
            return spec;
        }
    }

    @Parameters(index = "0", paramLabel = "INPUT", description = "A file, directory or glob.")
    String input = "";

    @Parameters(index = "1", paramLabel = "TABLE", description = "The table's directory.")
    String path = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, json, parquet or avro. By default, what the files show.")
    @Nullable
    FileKind format;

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
        FileInput files = new FileInput(context, input, format, readOptions());
        StoredTable table =
                exists ? widened(layout.open(storage, path), files) : new StoredTable(location, newLayout(files));
        Set<String> partitions = exists ? partitions(table.current(storage)) : Set.of();
        WriteMode mode = !exists ? WriteMode.CREATE : append ? WriteMode.APPEND : WriteMode.OVERWRITE;
        new TableTarget(table, Object[].class, mode)
                .write(
                        PipeImpl.of(files.read(
                                        Binder.ofArrays(
                                                TableColumn.rowOf(table.layout().columns())),
                                        false))
                                .node(),
                        ContextImpl.of(context).environment(),
                        CallSite.of("write"));
        Manifest written = table.current(storage);
        out.println(written.files().stream().mapToLong(DataFile::rows).sum() + " rows in " + table);
        if (exists && !partitions.containsAll(partitions(written))) {
            out.println("There are new partitions. An engine that has mounted the table must register them:"
                    + " 'windrow table ddl --refresh' prints the statements, such as MSCK REPAIR TABLE.");
        }
    }

    private Map<ReadOption, String> readOptions() {
        ParseResult parsed = Objects.requireNonNull(command).commandLine().getParseResult();
        Map<ReadOption, String> options = new EnumMap<>(ReadOption.class);
        for (ReadOption option : ReadOption.values()) {
            if (parsed.hasMatchedOption(option.flag())) {
                options.put(option, option.label().isEmpty() ? "" : parsed.matchedOptionValue(option.flag(), ""));
            }
        }
        return options;
    }

    private static List<TableColumn> columns(FileInput files) {
        DataType row = files.survey(Input.Extent.ALL, Guess.Use.TABLE).type();
        List<String> names = row.fieldNames();
        if (names.stream().map(ColumnNames::matchingName).distinct().count() < names.size()) {
            throw new Failure("The columns " + ColumnNames.list(names)
                    + " must differ in their letters or digits, whatever the case. Rename them.");
        }
        return TableColumn.ofWritten(row);
    }

    private static Set<String> partitions(Manifest manifest) {
        return manifest.files().stream()
                .map(DataFile::directory)
                .filter(directory -> !directory.isEmpty())
                .collect(Collectors.toSet());
    }

    /** Adds the input's further columns, unless it also lacks one, which is what a renamed column looks like. */
    private StoredTable widened(StoredTable table, FileInput files) {
        List<TableColumn> kept = table.layout().columns();
        List<TableColumn> given = retyped(columns(files));
        List<TableColumn> further = given.stream()
                .filter(column -> TableColumn.indexOf(kept, column.name()) < 0)
                .toList();
        for (TableColumn column : kept) {
            int index = TableColumn.indexOf(given, column.name());
            if (index < 0 && !further.isEmpty()) {
                throw new IllegalArgumentException("The table has no column "
                        + BadValue.show(further.get(0).name())
                        + ", and the input has no " + BadValue.show(column.name()) + ". The table's columns are "
                        + ColumnNames.list(TableColumn.names(kept))
                        + ". Give the input all of them, or write a new table.");
            }
            boolean declared = layout.types.keySet().stream()
                    .anyMatch(name -> TableColumn.indexOf(kept, name) == kept.indexOf(column));
            if (declared
                    && index >= 0
                    && !given.get(index).type().equals(column.inFile().type())) {
                throw new IllegalArgumentException(
                        "The table has the column " + column + ", whose type cannot change.");
            }
            if (!declared && files.guess().isChangedBy(TableColumn.rowOf(List.of(column)))) {
                throw new Failure(
                        "The table's column " + column + " would round a value of the input or drop its leading"
                                + " zeros. Write a new table, or accept that with --type '" + column.name() + "="
                                + column.type() + "'.");
            }
        }
        return table.plus(further);
    }

    private TableLayout newLayout(FileInput files) {
        return TableLayout.of(layout.spec(), retyped(columns(files)));
    }

    private List<TableColumn> retyped(List<TableColumn> guessed) {
        List<TableColumn> columns = new ArrayList<>(guessed);
        layout.types.forEach((name, type) -> {
            TableColumn column = TableColumn.named(columns, name);
            columns.set(
                    columns.indexOf(column),
                    TableColumn.scalar(column.name(), type.toString()).inFile());
        });
        return columns;
    }
}
