package harvest;

import dev.windrow.Context;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Prints 4, having used a private record in a file, a shuffle and a function that travels. */
public final class Totals {
    private record Bale(String field, long kilos) {}

    interface Formats {
        <T> Format<T> of(Class<T> type);
    }

    public static void main(String[] arguments) throws IOException {
        run(Csv::of);
    }

    static void run(Formats formats) throws IOException {
        Path directory = Files.createTempDirectory(Path.of(""), "totals");
        try (Context ctx = Context.builder().checked(true).build()) {
            ctx.parallelize(List.of(new Bale("north", 1), new Bale("river", 2), new Bale("north", 3)))
                    .write(directory.resolve("bales"), formats.of(Bale.class));
            Bale heaviest = ctx.read(directory.resolve("bales"), formats.of(Bale.class))
                    .groupBy(Bale::field)
                    .reduce((a, b) -> new Bale(a.field(), a.kilos() + b.kilos()))
                    .toMap()
                    .get("north");
            ctx.lastRun().writeHtml(directory.resolve("report.html"));
            System.out.print(heaviest.kilos());
        }
    }
}
