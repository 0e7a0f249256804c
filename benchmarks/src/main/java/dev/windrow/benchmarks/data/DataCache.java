package dev.windrow.benchmarks.data;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes each input once, in a directory for each size. */
public final class DataCache {
    private final Path root;

    public DataCache(Path root) {
        this.root = root;
    }

    /** Returns the directory that holds the data sets at this size. */
    public Path provide(List<Dataset> datasets, long rows) throws IOException {
        Path directory = Files.createDirectories(root.resolve(Long.toString(rows)));
        for (Dataset dataset : datasets) {
            Path file = dataset.in(directory);
            if (!Files.exists(file)) {
                Path partial = Path.of(file + ".partial");
                make(dataset, rows, partial);
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return directory;
    }

    private static void make(Dataset dataset, long rows, Path file) throws IOException {
        Generator generator = new Generator(rows);
        Stream<String> lines = switch (dataset) {
            case EVENTS -> generator.events();
            case SKEWED_EVENTS -> generator.skewedEvents();
            case USERS -> generator.users();
            case VISITS -> generator.visits();
            case WORDS -> generator.sentences();
        };
        try (Writer out = Files.newBufferedWriter(file)) {
            if (dataset.extension().equals("csv")) {
                out.write(dataset.columns().stream().map(Column::name).collect(Collectors.joining(",", "", "\n")));
            }
            for (Iterator<String> line = lines.iterator(); line.hasNext(); ) {
                out.write(line.next());
                out.write('\n');
            }
        }
    }
}
