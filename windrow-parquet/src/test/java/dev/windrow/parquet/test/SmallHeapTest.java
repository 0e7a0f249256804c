package dev.windrow.parquet.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.parquet.Parquet;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Copies 90 MB of values in a JVM of its own, with Windrow on the module path. It must print nothing but the count. */
class SmallHeapTest {
    record Row(long id, String text, List<String> parts) {}

    private static final Parquet<Row> FORMAT = Parquet.of(Row.class).compression(Parquet.Compression.NONE);

    @Test
    @Timeout(120)
    void rowGroupsLargerThanTheHeapAreReadAndLargeFilesWritten(@TempDir Path directory) throws Exception {
        Path input = directory.resolve("input.parquet");
        try (Context ctx = Context.builder().memory(1L << 30).threads(1).build()) {
            ctx.parallelize(List.of(15_000), 1)
                    .flatMapStream(count -> LongStream.range(0, count).boxed())
                    .map(id -> new Row(id, id + "x".repeat(4000), List.of("y".repeat(2000) + id)))
                    .write(input, FORMAT);
        }
        Path log = directory.resolve("log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx48m",
                        "--module-path",
                        modulePath(),
                        "--add-modules",
                        "dev.windrow.parquet",
                        "-cp",
                        "target/test-classes",
                        SmallHeapTest.class.getName(),
                        directory.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }
        assertThat(Files.readString(log).strip()).isEqualTo("15000");
    }

    private static String modulePath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> Stream.of("test-classes", "junit", "assertj", "byte-buddy", "duckdb")
                        .noneMatch(entry::contains))
                .collect(Collectors.joining(File.pathSeparator));
    }

    public static void main(String[] arguments) {
        Path directory = Path.of(arguments[0]);

        try (Context ctx = Context.builder().threads(2).build()) {
            ctx.read(directory.resolve("input.parquet"), FORMAT).write(directory.resolve("copy"), FORMAT);
            System.out.println(ctx.read(directory.resolve("copy"), FORMAT).count());
        }
    }
}
