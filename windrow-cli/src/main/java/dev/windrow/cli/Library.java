package dev.windrow.cli;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The jars that a job runs against: those beside this one, less the command itself. */
final class Library {
    private Library() {}

    /** Absolute paths, Windrow's own jars first. */
    static List<Path> jars() throws IOException {
        URL location = Library.class.getProtectionDomain().getCodeSource().getLocation();
        Path command = Path.of(URI.create(location.toString()));
        try (Stream<Path> files = Files.list(command.resolveSibling(""))) {
            return files.filter(file -> name(file).endsWith(".jar") && !file.equals(command))
                    .sorted(Comparator.comparing((Path jar) -> !name(jar).startsWith("windrow-"))
                            .thenComparing(Library::name))
                    .toList();
        }
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
