package dev.windrow.cli;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The jars that a job runs against: this one, for its {@link FallbackLogging}, and those beside it. */
final class Library {
    /** A JVM opens every jar before the one that has a class, so those that most jobs need come first. */
    private static final List<String> FIRST = List.of(
            "windrow-core-",
            "windrow-parquet-",
            "asm-",
            "parquet-format-",
            "windrow-",
            "zstd-",
            "lz4-",
            "jackson-core-3",
            "commons-io-");

    private Library() {}

    /** Absolute paths. */
    static List<Path> jars() throws IOException {
        return jarsIn(command().resolveSibling(""));
    }

    static Path command() {
        URL location = Library.class.getProtectionDomain().getCodeSource().getLocation();
        return Path.of(URI.create(location.toString()));
    }

    /** It is kept apart, since only jobs on Spark need it. The script says where. */
    static Path sparkEngine() throws IOException {
        Path directory = Path.of(System.getProperty("launcher.spark", "spark"));
        return (Files.isDirectory(directory) ? jarsIn(directory) : List.<Path>of())
                .stream()
                        .findFirst()
                        .orElseThrow(() -> CommandException.failure(
                                "the windrow-spark jar is missing from " + directory + ". Unpack Windrow again."));
    }

    static List<Path> jarsIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> name(file).endsWith(".jar"))
                    .sorted(Comparator.comparingInt(Library::rank).thenComparing(Library::name))
                    .toList();
        }
    }

    private static int rank(Path jar) {
        int rank = 0;
        while (rank < FIRST.size() && !name(jar).startsWith(FIRST.get(rank))) {
            rank++;
        }
        return rank;
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
