package dev.windrow.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/** The real script as {@code bin/windrow}, beside a {@code lib} folder made from the test's class path. */
record Installation(Path home) {
    record Outcome(int status, String out, String err) {}

    static Installation in(Path home) throws IOException {
        Path lib = Files.createDirectories(home.resolve("lib"));
        Path bin = Files.createDirectories(home.resolve("bin"));
        Files.copy(Path.of("../windrow"), bin.resolve("windrow"), StandardCopyOption.COPY_ATTRIBUTES);
        for (String name : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path entry = Path.of(name);
            if (Files.isRegularFile(entry)) {
                Files.copy(entry, lib.resolve(entry.getFileName()));
            } else if (entry.endsWith("target/classes")) {
                pack(entry, lib.resolve(entry.getParent().getParent().getFileName() + "-1.jar"));
            }
        }
        return new Installation(home);
    }

    private static void pack(Path classes, Path jar) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(new JarEntry(classes.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
    }

    /** Runs the command in a directory, through a relative symbolic link there. */
    Outcome run(Path directory, Map<String, String> environment, String input, String... arguments) throws Exception {
        Path link = directory.resolve("linked command");
        Files.createSymbolicLink(link, directory.relativize(home.resolve("bin/windrow")));
        Path out = directory.resolve("out.log");
        Path err = directory.resolve("err.log");
        ProcessBuilder builder = new ProcessBuilder(link.toString())
                .directory(directory.toFile())
                .redirectInput(
                        Files.writeString(directory.resolve("in.log"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().keySet().removeAll(Set.of("CLASSPATH", "JAVA_OPTS", "JAVA_TOOL_OPTIONS"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("XDG_CACHE_HOME", directory.resolve("cache").toString());
        // Or each test that runs the command twice would wait for an archive of classes.
        builder.environment().put("JAVA_OPTS", "-Xshare:auto");
        builder.environment().putAll(environment);
        int status = builder.start().waitFor();
        Files.delete(link);
        return new Outcome(status, Files.readString(out), Files.readString(err));
    }
}
