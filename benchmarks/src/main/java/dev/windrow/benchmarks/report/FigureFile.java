package dev.windrow.benchmarks.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.windrow.benchmarks.job.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Saves figures as CSV, each row with all that is needed to read it alone. */
public final class FigureFile {
    private FigureFile() {}

    public static void write(List<Figure> figures, String conditions, Path file) throws IOException {
        try (CsvWriter out = CsvWriter.builder().build(file)) {
            out.writeRecord("job", "engine", "seconds", "rows", "heap", "conditions");
            for (Figure figure : figures) {
                out.writeRecord(
                        Names.of(figure.job()),
                        figure.engine(),
                        String.format(Locale.ROOT, "%.9f", figure.seconds()),
                        Long.toString(figure.rows()),
                        figure.heap(),
                        conditions);
            }
        }
    }
}
