package dev.windrow.behaviour.table;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tables that get a partition every night. */
class GrowingTableTest extends BehaviourTest {
    record Click(long user, int day) {}

    private static BucketSpec spec(BucketScheme scheme) {
        return BucketSpec.of(scheme, 2, "user").partitionedBy("day");
    }

    private static Pipe<Click> clicks(Context context, int day, int count) {
        return context.range(count).map(user -> new Click(user, day));
    }

    private Pipe<Click> clicks(int day, int count) {
        return clicks(ctx, day, count);
    }

    private Path path() {
        return directory.resolve("clicks");
    }

    private Table<Click> table(BucketScheme scheme) {
        return Table.openOrCreate(ctx, path(), Click.class, spec(scheme));
    }

    private static Map<Integer, Integer> byDay(Table<Click> table) {
        table.verify();
        Map<Integer, Integer> counts = new TreeMap<>();
        table.rows().collect().forEach(click -> counts.merge(click.day(), 1, Integer::sum));
        return counts;
    }

    @ParameterizedTest
    @EnumSource(names = {"SPARK", "HIVE_V2"})
    void onlyThePartitionsThatGetRowsAreReplaced(BucketScheme scheme) {
        table(scheme).replacePartitions(clicks(1, 9).union(clicks(10, 5)));
        Table<Click> table = table(scheme);
        table.append(clicks(1, 2));
        table.replacePartitions(clicks(1, 1).union(clicks(2, 3)));
        table.replacePartitions(ctx.empty());

        assertThat(byDay(table)).isEqualTo(Map.of(1, 1, 2, 3, 10, 5));
        // Hive expects a file for every bucket.
        assertThat(path().resolve("day=1").toFile().list()).hasSize(scheme == BucketScheme.SPARK ? 1 : 2);
    }

    @Test
    void aRunIsCommittedOnceAlsoAfterCompaction() throws IOException {
        Table<Click> table = table(BucketScheme.HIVE_V1);
        Path manifest = path().resolve("_windrow.json");
        assertThat(manifest).content().contains("\"version\" : 1");
        table.append(clicks(1, 3), "first \"night\"");
        String once = Files.readString(manifest);
        table.append(clicks(1, 3), "first \"night\"");
        assertThat(manifest).hasContent(once).content().contains("\"version\" : 2");

        table.append(clicks(2, 1), "second");
        table.overwrite(table.rows());
        table.append(clicks(2, 1), "second");
        assertThat(byDay(table)).isEqualTo(Map.of(1, 3, 2, 1));
    }

    @Test
    void anotherEnginesPartitionIsReplacedByItsValue() throws IOException {
        table(BucketScheme.SPARK).append(clicks(6, 4).union(clicks(7, 1)));
        Files.delete(path().resolve("_windrow.json"));
        Files.move(path().resolve("day=6"), path().resolve("day=06"));

        Table<Click> table = table(BucketScheme.SPARK);
        table.replacePartitions(clicks(6, 1));

        assertThat(byDay(table)).isEqualTo(Map.of(6, 1, 7, 1));
        assertThat(path().resolve("day=6")).doesNotExist();
    }

    @Test
    void aStrayFileStopsTheWriteOfItsPartitionAndATableWithoutPartitionsHasNoneToReplace() throws IOException {
        Table<Click> table = table(BucketScheme.SPARK);
        table.append(clicks(1, 1));
        Path stray = Files.writeString(path().resolve("day=1/mine.parquet"), "mine");
        assertThatJobFails(() -> table.replacePartitions(clicks(1, 2))).hasMessageContaining("mine.parquet is not in");
        assertThat(stray).exists();

        Table<Click> flat = Table.openOrCreate(
                ctx, directory.resolve("flat"), Click.class, BucketSpec.of(BucketScheme.SPARK, 1, "user"));
        assertThatIllegalStateException()
                .isThrownBy(() -> flat.replacePartitions(clicks(1, 1)))
                .withMessageContaining("call overwrite");
    }

    /** One click, in the making of which another job writes from start to end. */
    private Pipe<Click> overtakenBy(int day, BiConsumer<Table<Click>, Pipe<Click>> write, int otherDay) {
        return ctx.range(1).map(user -> {
            try (Context other = builder().build()) {
                write.accept(Table.open(other, path(), Click.class), clicks(other, otherDay, 2));
            }
            return new Click(user, day);
        });
    }

    @Test
    @EmbeddedOnly
    void aWriteBuildsOnOthersUnlessTheyChangedWhatItReplaces() {
        Table<Click> table = table(BucketScheme.HIVE_V1);
        table.append(overtakenBy(1, Table::append, 1));
        table.replacePartitions(overtakenBy(2, Table::replacePartitions, 3));
        assertThat(byDay(table)).isEqualTo(Map.of(1, 3, 2, 1, 3, 2));

        assertThatJobFails(() -> table.replacePartitions(overtakenBy(2, Table::append, 2)))
                .hasMessageContaining("Another writer");
        assertThatJobFails(() -> table.overwrite(overtakenBy(1, Table::append, 4)))
                .hasMessageContaining("Another writer");
        assertThat(byDay(table)).isEqualTo(Map.of(1, 3, 2, 3, 3, 2, 4, 2));
    }

    @Test
    @EmbeddedOnly
    void writersOfDifferentPartitionsAllSucceedFromTheFirstNightOn() {
        List<CompletableFuture<Void>> writers = IntStream.rangeClosed(1, 4)
                .mapToObj(day -> CompletableFuture.runAsync(
                        () -> {
                            for (int count = 1; count <= 4; count++) {
                                table(BucketScheme.HIVE_V2).replacePartitions(clicks(day, count));
                                table(BucketScheme.HIVE_V2).append(clicks(9, 1), "night " + count);
                            }
                        },
                        work -> new Thread(work).start()))
                .toList();
        writers.forEach(CompletableFuture::join);

        assertThat(byDay(table(BucketScheme.HIVE_V2))).isEqualTo(Map.of(1, 4, 2, 4, 3, 4, 4, 4, 9, 4));
    }
}
