package dev.windrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * Keeps compiled jobs in the user's cache directory, since javac takes several times as long as a small job. A jar is
 * named after everything that went into it, so none is ever out of date.
 */
final class JobCache {
    private static final int JARS_KEPT = 200;

    private JobCache() {}

    static Path jarOf(JobSource source, String classPath) throws IOException {
        Path directory = directory();
        Optional<String> fingerprint = fingerprint(source, classPath);
        if (fingerprint.isEmpty() || !isUsable(directory)) {
            Path jar = Files.createTempFile("windrow-job", ".jar");
            jar.toFile().deleteOnExit();
            return Files.write(jar, JobCompiler.compile(source, classPath));
        }
        Path jar = directory.resolve("job-" + fingerprint.get() + ".jar");
        if (!Files.exists(jar)) {
            byte[] compiled = JobCompiler.compile(source, classPath);
            evictOldest(directory);
            // A temporary file is private to the user, and another process sees the jar whole or not at all.
            Path partial = Files.write(Files.createTempFile(directory, "job-", ".partial"), compiled);
            Files.move(partial, jar, StandardCopyOption.ATOMIC_MOVE);
        }
        return jar;
    }

    private static Path directory() {
        String configured = System.getenv("XDG_CACHE_HOME");
        return configured == null || configured.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".cache", "windrow", "jobs")
                : Path.of(configured, "windrow", "jobs");
    }

    /** Containers often have a read-only home, or none, which Java reports as {@code ?}. */
    private static boolean isUsable(Path directory) {
        if (!directory.isAbsolute()) {
            return false;
        }
        directory.toFile().mkdirs();
        return Files.isWritable(directory);
    }

    /** Empty if the class path has a directory, whose classes can change without a sign. */
    private static Optional<String> fingerprint(JobSource source, String classPath) {
        StringBuilder inputs = new StringBuilder(System.getProperty("java.runtime.version"));
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            File library = new File(entry).getAbsoluteFile();
            if (library.isDirectory()) {
                return Optional.empty();
            }
            inputs.append('\0').append(library).append('\0').append(library.length());
            inputs.append('\0').append(library.lastModified());
        }
        inputs.append('\0').append(source.fileName()).append('\0').append(source.text());
        byte[] bytes = inputs.toString().getBytes(UTF_8);
        // Two polynomials make a 64-bit check, without the time that a MessageDigest takes to load.
        return Optional.of(Long.toHexString(checksum(new CRC32(), bytes) << 32 | checksum(new CRC32C(), bytes)));
    }

    private static long checksum(Checksum checksum, byte[] bytes) {
        checksum.update(bytes);
        return checksum.getValue();
    }

    private static void evictOldest(Path directory) throws IOException {
        record Entry(Path file, long modified) {}
        List<Entry> newestFirst;
        try (Stream<Path> files = Files.list(directory)) {
            newestFirst = files.map(file -> new Entry(file, file.toFile().lastModified()))
                    .sorted(Comparator.comparingLong(Entry::modified).reversed())
                    .toList();
        }
        for (int i = JARS_KEPT; i < newestFirst.size(); i++) {
            Files.deleteIfExists(newestFirst.get(i).file());
        }
    }
}
