package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.internal.table.read.Detection;
import dev.windrow.internal.table.read.Sample;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code windrow table detect}. */
@Command(name = "detect", description = "Finds the keys, schemes and counts that fit a sample of a directory's files.")
final class Detect extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "DIRECTORY",
            description = "Parquet files with bucket numbers in their names.")
    String path = "";

    @Option(
            names = {"--key", "--by"},
            split = ",",
            paramLabel = "COLUMN",
            description = "The key's columns. By default each column is tried alone.")
    List<String> key = new ArrayList<>();

    @Override
    void run(Context context, PrintWriter out) throws IOException {
        Storage storage = storage(context);
        URI location = storage.resolve(path);
        List<DataFile> files = StoredTable.filesByName(storage, location);
        if (files.isEmpty()) {
            throw new Failure(path + " has no files. Check the path.");
        }
        List<TableColumn> columns =
                TableColumn.of(files.get(0).open(storage, location).schema());
        List<List<TableColumn>> candidates = key.isEmpty()
                ? columns.stream().filter(TableColumn::isScalar).map(List::of).toList()
                : List.of(key.stream()
                        .map(name -> TableColumn.named(columns, name))
                        .toList());
        boolean found = false;
        for (List<TableColumn> candidate : candidates) {
            List<Sample> samples = Sample.of(storage, location, files, TableColumn.names(candidate));
            int keys = samples.stream().mapToInt(sample -> sample.keys().size()).sum();
            for (Detection.Fit fit : Detection.fits(
                    samples, candidate.stream().map(TableColumn::scalarType).toList())) {
                found = true;
                out.println(fit + " by " + String.join(", ", TableColumn.names(candidate)) + " fits all " + keys
                        + " sampled keys (--scheme " + TableCommand.name(fit.scheme()) + " --buckets " + fit.buckets()
                        + ")");
            }
        }
        if (!found) {
            throw new Failure("No scheme and count fit " + path
                    + ". If its key has several columns, name them in order with --key.");
        }
    }
}
