package dev.windrow.behaviour.stored;

import static dev.windrow.behaviour.stored.StoredRows.loads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Output;
import dev.windrow.avro.Avro;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.stored.StoredRows.Load;
import dev.windrow.behaviour.stored.StoredRows.Nested;
import dev.windrow.behaviour.stored.StoredRows.Scalars;
import dev.windrow.io.Csv;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the first release stored opens whole, and can be written to. */
class FirstReleaseTest extends BehaviourTest {
    private static final Path STORED =
            Path.of("src/test/resources/first-release").toAbsolutePath();
    private static final Csv<Load> LOADS = Csv.of(Load.class);

    @Test
    void filesOfEveryTypeOpen() {
        assertSame(ctx.read(STORED.resolve("types.csv"), Csv.of(Scalars.class)).collect(), StoredRows.scalars());
        Map.of(
                        "types.parquet", Parquet.of(Nested.class),
                        "types.avro", Avro.of(Nested.class),
                        "types.jsonl", JsonLines.of(Nested.class))
                .forEach((name, format) ->
                        assertSame(ctx.read(STORED.resolve(name), format).collect(), StoredRows.nested()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "partitioned", "listed"})
    void anOutputOpensAndIsOverwritten(String name) throws IOException {
        readAndOverwrite(copy(name, directory.resolve(name)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "partitioned", "listed"})
    @EmbeddedOnly
    void soItIsWhereNothingCanBeRenamed(String name) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(
                URI.create("jar:" + directory.resolve("store.zip").toUri()), Map.of("create", "true"))) {
            readAndOverwrite(copy(name, zip.getPath("/" + name)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "partitioned", "listed"})
    void anOutputGrows(String name) throws IOException {
        Path out = copy(name, directory.resolve(name));
        Output<Load> more = ctx.parallelize(loads(6, 9)).output(out, LOADS);
        Output<Load> laidOut = name.equals("plain") ? more : more.partitionedBy("day", Load::day);
        ctx.run(laidOut.appending("night"));
        ctx.run(laidOut.appending("night"));
        assertThat(ctx.read(out, LOADS).collect()).containsExactlyInAnyOrderElementsOf(loads(0, 9));

        if (!name.equals("plain")) {
            ctx.run(laidOut.replacingPartitions());
            assertThat(ctx.read(out, LOADS).collect()).containsExactlyInAnyOrderElementsOf(loads(6, 9));
        }
    }

    @Test
    void aTableOpensAndIsAppendedTo() throws IOException {
        Table<Load> table = Table.open(ctx, copy("table", directory.resolve("table")), Load.class);
        assertThat(table.rows().collect()).containsExactlyInAnyOrderElementsOf(loads(0, 9));

        table.append(ctx.parallelize(loads(9, 12)));

        assertThat(table.rows().collect()).containsExactlyInAnyOrderElementsOf(loads(0, 12));
        assertThat(table.lookup(7L)).isEqualTo(loads(7, 8));
        table.verify();
    }

    @Test
    void aTableWhoseWriterWasKilledOpensAndIsTidied() throws IOException {
        Path path = copy("table", directory.resolve("table"));
        Path unfinished = Files.writeString(path.resolve("day=1/000000_0_copy_2"), "never committed");
        Files.createDirectories(path.resolve(".windrow-pending/scratch"));
        Files.writeString(
                path.resolve(".windrow-pending/_SUCCESS"),
                "windrow parts 1\n.windrow-existing\nday=1/000000_0\nday=1/000000_0_copy_2\n\n");
        Table<Load> table = Table.open(ctx, path, Load.class);
        assertThat(table.rows().count()).isEqualTo(9);

        table.append(ctx.parallelize(loads(10, 11)));

        assertThat(table.rows().count()).isEqualTo(10);
        assertThat(unfinished).doesNotExist();
        assertThat(path.resolve(".windrow-pending")).doesNotExist();
    }

    private void readAndOverwrite(Path out) throws IOException {
        assertThat(ctx.read(out, LOADS).collect()).containsExactlyInAnyOrderElementsOf(loads(0, 6));

        ctx.parallelize(loads(6, 8), 1).overwrite(out, LOADS);

        assertThat(ctx.read(out, LOADS).collect()).isEqualTo(loads(6, 8));
        try (Stream<Path> left = Files.list(out)) {
            assertThat(left).hasSize(2);
        }
    }

    /** A binary format gives a decimal the scale of its column. */
    private static void assertSame(List<?> read, List<?> written) {
        assertThat(read)
                .usingRecursiveComparison()
                .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
                .isEqualTo(written);
    }

    private static Path copy(String name, Path target) throws IOException {
        Path source = STORED.resolve(name);
        try (Stream<Path> paths = Files.walk(source)) {
            for (Path path : paths.toList()) {
                Files.copy(path, target.resolve(source.relativize(path).toString()));
            }
        }
        return target;
    }
}
