package dev.windrow.cli;

import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Ordering;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.cli.data.DataCommands;
import dev.windrow.io.Csv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** Does a little of what commands and jobs do, so that the script can archive the classes that the JVM loads for it. */
public final class Rehearsal {
    private record Sale(long id, String shop, LocalDate day, double share) {}

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        Path directory = Files.createTempDirectory("windrow-rehearsal");
        try {
            Main.main(new String[] {"--version"});
            // Functions are only read and specialized for an input of some size.
            String rows = "1,north,2024-01-31,2024-01-31 10:00:00,0.50,true\n".repeat(25_000);
            Path large = Files.writeString(directory.resolve("large.csv"), "id,shop,day,at,share,paid\n" + rows);
            Path small = Files.writeString(
                    directory.resolve("small.csv"),
                    "id,shop,day,at,share,paid\n" + rows.substring(0, rows.indexOf('\n')));
            for (String name : List.of("sales.parquet", "sales.jsonl", "sales.csv.gz")) {
                String target = directory.resolve(name).toString();
                DataCommands.run("convert", List.of(small.toString(), target), System.out, System.err);
                for (String command : List.of("schema", "head", "count")) {
                    DataCommands.run(command, List.of(target), System.out, System.err);
                }
            }
            DataCommands.run("convert", List.of(large.toString(), large + ".parquet"), System.out, System.err);
            try (Context context = Context.create()) {
                Grouped<String, Sale> shops = context.read(large, Csv.of(Sale.class))
                        .filter(sale -> sale.id() > 0)
                        .groupBy(Sale::shop);
                shops.mapValues(Sale::id)
                        .reduce(Long::sum)
                        .join(shops.aggregate(Aggregators.average(Sale::share)))
                        .toPipe()
                        .sort(Ordering.by(total -> total.first()))
                        .show();
            }
        } finally {
            PathUtils.deleteDirectory(directory);
        }
    }
}
