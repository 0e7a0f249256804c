package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Ordering;
import dev.windrow.Pipe;
import dev.windrow.avro.Avro;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On a heap of 128 MB, one row for each thread comes to nearly a quarter of it. */
@EmbeddedOnly
class LargestRowsTest extends BehaviourTest {
    private static final int ALL_THREADS_BYTES = 30_000_000;

    private record Film(long id, byte[] frames) {}

    /** What a child JVM runs. */
    enum Job {
        SORT_BY_COMPARATOR {
            @Override
            Pipe<Film> of(Context ctx, Pipe<Film> films, Path path) {
                return films.sort(Ordering.of((left, right) -> Long.compare(right.id(), left.id())));
            }
        },
        SORT_VALUES_BY_COMPARATOR {
            @Override
            Pipe<Film> of(Context ctx, Pipe<Film> films, Path path) {
                return films.groupBy(film -> "all")
                        .sort(Ordering.of((left, right) -> Long.compare(right.id(), left.id())))
                        .values();
            }
        },
        AVRO {
            @Override
            Pipe<Film> of(Context ctx, Pipe<Film> films, Path path) {
                films.write(path, Avro.of(Film.class));
                return ctx.read(path, Avro.of(Film.class));
            }
        },
        TABLE_OF_SEVERAL_FILES {
            @Override
            Pipe<Film> of(Context ctx, Pipe<Film> films, Path path) {
                Table<Film> table = Table.write(films, path, Film.class, BucketSpec.of(BucketScheme.SPARK, 1, "id"));
                for (int i = 0; i < 3; i++) {
                    table.append(films.filter(film -> film.id() == 3));
                }
                return table.keyed(Long.class).take(1).values().sortBy(Film::id);
            }
        };

        abstract Pipe<Film> of(Context ctx, Pipe<Film> films, Path path);

        public static void main(String[] arguments) {
            int threads = Integer.getInteger("windrow.threads");
            try (Context ctx = Context.create()) {
                Pipe<Film> films = ctx.range(4).map(id -> new Film(id, new byte[ALL_THREADS_BYTES / threads]));
                System.out.println(valueOf(arguments[0])
                        .of(ctx, films, Path.of(System.getProperty("films")))
                        .filter(film -> film.frames().length == ALL_THREADS_BYTES / threads)
                        .map(Film::id)
                        .collect());
            }
        }
    }

    /** A child JVM's row, of letters that do not compress. */
    record Script(long id, String text) {
        static Script of(long id) {
            byte[] letters = new byte[ALL_THREADS_BYTES];
            SplittableRandom random = new SplittableRandom(id);
            for (int i = 0; i < letters.length; i++) {
                letters[i] = (byte) ('a' + random.nextInt(26));
            }
            return new Script(id, new String(letters, StandardCharsets.ISO_8859_1));
        }

        private static Pipe<Script> stored(String way, Context ctx, Pipe<Script> scripts, Path path) {
            if (way.equals("table")) {
                return Table.write(scripts, path, Script.class, BucketSpec.of(BucketScheme.SPARK, 1, "id"))
                        .rows();
            }
            if (way.equals("converted")) {
                return stored("parquet", ctx, stored("json", ctx, scripts, path), path.resolveSibling("copy"));
            }
            if (way.equals("binary")) {
                Pipe<Script> avro =
                        stored("avro", ctx, stored("parquet", ctx, scripts, path), path.resolveSibling("avro"));
                return stored("zstd", ctx, avro, path.resolveSibling("zstd"));
            }
            var format = switch (way) {
                case "json" -> JsonLines.of(Script.class);
                case "avro" -> Avro.of(Script.class);
                case "zstd" -> Parquet.of(Script.class).compression(Parquet.Compression.ZSTD);
                default -> Parquet.of(Script.class);
            };
            (way.equals("shuffled") ? scripts.repartition(1) : scripts).write(path, format);
            return ctx.read(path, format);
        }

        public static void main(String[] arguments) {
            Path path = Path.of(System.getProperty("scripts"));
            try (Context ctx = Context.builder().threads(1).build()) {
                System.out.println(stored(arguments[0], ctx, ctx.range(2).map(Script::of), path)
                        .filter(script -> script.text().length() == ALL_THREADS_BYTES)
                        .map(Script::id)
                        .collect());
            }
        }
    }

    /** A child JVM that converts JSON to Parquet, and counts the rows without reading them. */
    static final class Conversion {
        public static void main(String[] arguments) {
            Path path = Path.of(arguments[0]);
            try (Context ctx = Context.builder().threads(1).build()) {
                System.out.println(Script.stored("converted", ctx, ctx.range(2).map(Script::of), path)
                        .count());
            }
        }
    }

    /** A child JVM whose threads share an archive of long lines. It prints how many passed while the claims had room. */
    static final class SharedArchive {
        public static void main(String[] arguments) throws IOException {
            Path path = Path.of(arguments[0]);
            byte[] line = ("x".repeat(5_000_000) + "\n").getBytes(StandardCharsets.US_ASCII);
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path), 1 << 16) {
                {
                    def.setLevel(Deflater.NO_COMPRESSION);
                }
            }) {
                for (int i = 0; i < 20; i++) {
                    out.write(line);
                }
            }
            try (Context ctx = Context.builder().threads(8).build()) {
                System.out.println(ctx.textFile(path)
                        .filter(text -> LargeRows.claimedBytes() <= 2 * LargeRows.ROOM)
                        .repartition(2)
                        .map(String::length)
                        .collect()
                        .size());
            }
        }
    }

    @Test
    void threadsThatShareAnArchiveStillTakeTurns() throws IOException {
        List<String> options = List.of("-Xmx128m", "-XX:TieredStopAtLevel=1");
        String path = directory.resolve("lines.txt.gz").toString();
        try (ChildJvm child = new ChildJvm(List.of(), spills, options, SharedArchive.class, path)) {
            assertThat(child.output()).isEqualTo("20");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SNAPPY", "GZIP", "LZ4", "ZSTD"})
    void aLargePageKeepsBothWhatCompressesAndWhatDoesNot(Parquet.Compression codec) {
        byte[] frames = new byte[9 * 65_536 + 3];
        new SplittableRandom(1).nextBytes(frames);
        Arrays.fill(frames, 300_000, 400_000, (byte) 7);
        Path path = directory.resolve("film.parquet");
        ctx.parallelize(List.of(new Film(1, frames)))
                .write(path, Parquet.of(Film.class).compression(codec));

        assertThat(ctx.read(path, Parquet.of(Film.class)).collect().get(0).frames())
                .isEqualTo(frames);
        assertThat(path.toFile().length()).isLessThan(frames.length - 80_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"converted", "binary", "shuffled", "table"})
    void oneThreadWritesAndReadsText(String way) throws IOException {
        List<String> options = List.of("-Xmx128m", "-XX:+UseG1GC", "-Dscripts=" + directory.resolve("scripts"));
        try (ChildJvm child = new ChildJvm(List.of(), spills, options, Script.class, way)) {
            assertThat(child.output()).isEqualTo("[0, 1]");
        }
    }

    /** Whether a third copy fits in 128 MB depends on the gaps that G1 leaves. This heap has none, and no room for it. */
    @Test
    void convertingJsonHoldsTwoCopiesOfARow() throws IOException {
        Path path = directory.resolve("scripts");
        List<String> options = List.of("-Xmx82m", "-Xmn4m", "-XX:+UseSerialGC");
        try (ChildJvm child = new ChildJvm(List.of(), spills, options, Conversion.class, path.toString())) {
            assertThat(child.output()).isEqualTo("2");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "SORT_BY_COMPARATOR; 1; [3, 2, 1, 0]",
                "SORT_VALUES_BY_COMPARATOR; 2; [3, 2, 1, 0]",
                "AVRO; 2; [0, 1, 2, 3]",
                "TABLE_OF_SEVERAL_FILES; 2; [0, 1, 2, 3]"
            })
    void theJobFinishes(Job job, String threads, String ids) throws IOException {
        List<String> options = List.of(
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-Dwindrow.threads=" + threads,
                "-Dfilms=" + directory.resolve("films"));
        try (ChildJvm child = new ChildJvm(List.of(), spills, options, Job.class, job.name())) {
            assertThat(child.output()).isEqualTo(ids);
        }
    }
}
