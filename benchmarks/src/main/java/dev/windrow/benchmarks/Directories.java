package dev.windrow.benchmarks;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

final class Directories {
    private Directories() {}

    /** Leaves the directory there, with nothing in it. */
    static Path empty(Path directory) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Files.createDirectories(directory))) {
            for (Path entry : entries) {
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    empty(entry);
                }
                Files.delete(entry);
            }
        }
        return directory;
    }
}
