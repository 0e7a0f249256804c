package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.internal.table.read.Detection;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;

/** {@code windrow table describe}. */
@Command(name = "describe", description = "Prints the layout, the schema, and the rows and skew of each bucket.")
final class Describe extends Inspection {
    @Override
    void inspect(StoredTable table, Context context, PrintWriter out) throws IOException {
        TableLayout described = table.layout();
        int[] files = new int[described.buckets()];
        long[] rows = new long[files.length];
        long[] bytes = new long[files.length];
        for (DataFile file : Detection.inRange(storage(context), table)) {
            files[file.bucket()]++;
            rows[file.bucket()] +=
                    file.counted(storage(context), table.location()).rows();
            bytes[file.bucket()] += file.bytes();
        }
        long total = LongStream.of(rows).sum();
        double skewOfOneRow = (double) files.length / (double) Math.max(1, total);
        out.println(table);
        out.println("sorted by: " + listed(described.sortColumns()));
        out.println("partitioned by: " + listed(described.partitionColumns()));
        out.printf(
                Locale.ROOT,
                "%d rows in %d files, skew %.2f (the fullest bucket over the mean)%n",
                total,
                IntStream.of(files).sum(),
                (double) LongStream.of(rows).max().orElseThrow() * skewOfOneRow);
        out.printf("%ncolumns:%n");
        described.columns().forEach(column -> out.println("  " + column));
        out.printf("%n%6s %6s %12s %14s %6s%n", "bucket", "files", "rows", "bytes", "skew");
        for (int bucket = 0; bucket < files.length; bucket++) {
            out.printf(
                    Locale.ROOT,
                    "%6d %6d %12d %14d %6.2f%n",
                    bucket,
                    files[bucket],
                    rows[bucket],
                    bytes[bucket],
                    (double) rows[bucket] * skewOfOneRow);
        }
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "nothing" : String.join(", ", names);
    }
}
