package dev.windrow.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Context;
import dev.windrow.Counter;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.io.Csv;
import dev.windrow.spark.SparkEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

class LostExecutorTest extends ClusterTest {
    private static final int ROWS = 60_000;

    enum Crop {
        HAY,
        STRAW,
        CLOVER
    }

    record Field(Crop crop, long number) {}

    record Row(long index, Crop crop, long number, long total) {}

    /** Every step after the first shuffle depends on the position of its rows. */
    private static void job(Context context, Path output, Path afterShuffle, Path whileWriting) {
        Counter read = context.counter("read");
        Counter summed = context.counter("summed");
        Counter written = context.counter("written");
        context.range(0, ROWS, 1, 6)
                .map(n -> {
                    read.add(1);
                    return n;
                })
                .groupBy(n -> new Field(Crop.values()[(int) (n % 3)], n % 7001))
                .reduce(Long::sum)
                .map((field, total) -> {
                    summed.add(1);
                    if (field.number() == 3500) {
                        dieOnce(afterShuffle);
                    }
                    return Pair.of(field, total);
                })
                .repartition(5)
                .sample(0.5, 7)
                .zipWithIndex()
                .map(indexed -> {
                    written.add(1);
                    if (indexed.second() == 8000) {
                        dieOnce(whileWriting);
                    }
                    Field field = indexed.first().first();
                    return new Row(
                            indexed.second(),
                            field.crop(),
                            field.number(),
                            indexed.first().second());
                })
                .write(output, Csv.of(Row.class));
    }

    @Test
    void rowsIndexesSamplesAndCountersSurviveADeathAfterAShuffleAndAnotherDuringAWrite() throws Exception {
        Path markers = Files.createDirectory(directory.resolve("markers"));
        Path expected = directory.resolve("expected");
        Path found = directory.resolve("found");
        try (Context embedded = embedded()) {
            job(embedded, expected, markers.resolve("first"), markers.resolve("second"));
            job(ctx, found, markers.resolve("first"), markers.resolve("second"));

            assertThat(names(markers)).containsExactly("first", "second");
            assertThat(ctx.lastRun().counters())
                    .isEqualTo(embedded.lastRun().counters())
                    .containsEntry("read", (long) ROWS);
        }
        assertThat(stages())
                .filteredOn(stage -> stage.name().startsWith("reduce at"))
                .as("runs of the first stage")
                .hasSizeGreaterThan(1);
        assertThat(names(found)).isEqualTo(names(expected)).hasSize(6);
        for (String name : names(expected)) {
            assertThat(found.resolve(name)).hasSameBinaryContentAs(expected.resolve(name));
        }
        assertThat(names(directory)).containsExactly("expected", "found", "markers");
    }

    private void killBothExecutors(Path marker) throws Exception {
        Files.createFile(marker);
        List<String> doomed = List.copyOf(CollectionConverters.asJava(spark.sc().getExecutorIds()));
        while (doomed.stream().anyMatch(spark.sc().getExecutorIds()::contains)) {
            spark.parallelize(List.of(1, 2), 2).foreach(n -> {
                if (doomed.contains(SparkEnv.get().executorId())) {
                    Runtime.getRuntime().halt(137);
                }
            });
        }
    }

    /** One loss serves them all, since each costs the start of new executors. */
    @Test
    void whatEarlierActionsLeftIsComputedAgainOrRefusedIfItComesOutDifferent() throws Exception {
        Pipe<Long> sorted = ctx.range(0, ROWS, 1, 4).sortBy(n -> -n);
        List<Long> expected =
                LongStream.range(0, ROWS).map(n -> ROWS - 1 - n).boxed().toList();
        Pipe<Long> cached = sorted.cache();
        cached.count();
        JavaRDD<Long> exported = SparkEngine.toRdd(sorted);
        Path marker = directory.resolve("died");
        Pipe<Long> fickle = ctx.range(0, 1000, 1, 4)
                .filter(n -> n % 2 == 0 || !Files.exists(marker))
                .cache();
        fickle.count();
        Pipe<Long> drifting = ctx.range(0, 1000, 1, 4)
                .map(n -> Files.exists(marker) ? n + 1 : n)
                .cache();
        drifting.count();
        Pipe<Long> unordered = SparkEngine.fromRdd(ctx, unordered());
        JavaRDD<Long> dealt = SparkEngine.toRdd(unordered.repartition(8));
        Pipe<Pair<Long, Long>> indexed = unordered.zipWithIndex().cache();
        indexed.count();
        Pipe<Long> grouped =
                unordered.groupBy(n -> n % 100).sortBy(n -> n).values().cache();
        List<Long> groupedRows = grouped.collect();
        // Executors fetch a side that several tasks wrote, and the driver broadcasts one that a single task did.
        Pipe<Long> joined = ctx.range(0, 1000, 1, 4)
                .groupBy(n -> n % 100)
                .hashJoin(ctx.range(0, 100, 1, 4).groupBy(n -> n), Long::sum)
                .hashJoin(ctx.range(0, 100, 1, 1).groupBy(n -> n), Long::sum)
                .values()
                .cache();
        joined.count();
        try (Stream<Long> stream = sorted.stream()) {
            Iterator<Long> streamed = stream.iterator();
            List<Long> taken = new ArrayList<>(List.of(streamed.next()));
            killBothExecutors(marker);
            streamed.forEachRemaining(taken::add);
            assertThat(taken).isEqualTo(expected);
        }

        assertThat(cached.collect()).isEqualTo(expected);
        assertThat(exported.collect()).isEqualTo(expected);
        assertThat(joined.collect())
                .isEqualTo(LongStream.range(0, 1000)
                        .map(n -> n + 2 * (n % 100))
                        .boxed()
                        .toList());
        assertThatThrownBy(fickle::count)
                .isInstanceOf(WindrowException.class)
                .hasMessageContaining("does not give the same rows each time");
        assertThatThrownBy(drifting::count).hasMessageContaining("came out different");
        assertThatThrownBy(indexed::count).hasMessageContaining("came out different");
        assertThatThrownBy(dealt::collect).hasMessageContaining("does not give the same rows each time");
        assertThat(grouped.collect())
                .as("what no order of the input can change")
                .isEqualTo(groupedRows);
    }

    /** The same rows in each partition every time, but never in the same order. */
    private JavaRDD<Long> unordered() {
        return spark.parallelize(LongStream.range(0, 8000).boxed().toList(), 2)
                .repartition(2)
                .mapPartitions(rows -> {
                    List<Long> all = new ArrayList<>();
                    rows.forEachRemaining(all::add);
                    Collections.shuffle(all);
                    return all.iterator();
                });
    }
}
