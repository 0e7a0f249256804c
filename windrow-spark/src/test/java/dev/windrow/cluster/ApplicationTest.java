package dev.windrow.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Broadcast;
import dev.windrow.Context;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.spark.SparkEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Windrow inside an application that also uses Spark itself. */
class ApplicationTest extends ClusterTest {
    record Bale(long number, Optional<String> label) {}

    @Test
    void theManualsExampleRuns() throws IOException {
        JavaSparkContext sc = spark;
        JavaRDD<String> lines = sc.parallelize(List.of("make hay", "hay day"), 2);

        // The manual's block begins.
        try (Context ctx = Context.builder().engine(SparkEngine.of(sc)).build()) {
            Keyed<String, Long> counts = SparkEngine.fromRdd(ctx, lines)
                    .flatMap(line -> List.of(line.split(" ")))
                    .groupBy(word -> word)
                    .count();
            JavaPairRDD<String, Long> result = SparkEngine.toPairRdd(counts);
            // The manual's block ends.
            assertThat(result.collectAsMap()).isEqualTo(Map.of("make", 1L, "hay", 2L, "day", 1L));
        }

        String source = Files.readString(Path.of("src/test/java/dev/windrow/cluster/ApplicationTest.java"));
        String block = source.split("// The manual's block (begins|ends)\\.")[1];
        assertThat(Files.readString(Path.of("../docs/spark.md")))
                .containsIgnoringWhitespaces("```java spark" + block + "}```");
    }

    @Test
    void conversionsKeepOrderAndPartitionsAndOutliveTheContext() {
        JavaRDD<Bale> bales = spark.parallelize(List.of(0L, 1L, 2L, 3L, 4L, 5L), 3)
                .map(n -> n == 5 ? null : new Bale(n, Optional.of("bale " + n)));
        Pipe<Bale> pipe = SparkEngine.fromRdd(ctx, bales).filter(bale -> bale == null || bale.number() / 2 != 1);
        JavaRDD<Bale> back = SparkEngine.toRdd(pipe);
        JavaRDD<Bale> none = SparkEngine.toRdd(pipe.filter(bale -> false));
        ctx.close();

        assertThat(back.map(bale -> bale == null ? "null" : bale.label().orElseThrow())
                        .collectPartitions(new int[] {0, 1, 2}))
                .containsExactly(List.of("bale 0", "bale 1"), List.of(), List.of("bale 4", "null"));
        assertThat(none.getNumPartitions()).isEqualTo(3);
        assertThat(none.count()).isZero();
    }

    @Test
    void anRddWithAShuffleOfItsOwnCanBeJoined() {
        JavaPairRDD<Long, Long> sums = spark.parallelize(List.of(1L, 2L, 3L, 4L), 2)
                .mapToPair(n -> new Tuple2<>(n % 2, n))
                .reduceByKey(Long::sum);

        assertThat(SparkEngine.fromPairRdd(ctx, sums)
                        .join(ctx.range(2).groupBy(n -> n), (sum, n) -> sum)
                        .toMap())
                .isEqualTo(Map.of(0L, 6L, 1L, 4L));
    }

    @Test
    void aContextOnAnotherEngineRefusesConversions() {
        try (Context embedded = embedded()) {
            assertThatThrownBy(() -> SparkEngine.toRdd(embedded.range(1)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("SparkEngine.of");
        }
    }

    @Test
    void functionsMayCaptureSparksOwnAccumulatorsAndBroadcasts() {
        LongAccumulator total = spark.sc().longAccumulator();
        org.apache.spark.broadcast.Broadcast<Long> factor = spark.broadcast(3L);

        SparkEngine.fromRdd(ctx, spark.parallelize(List.of(1L, 2L, 3L, 4L, 5L, 6L), 6))
                .filter(n -> {
                    total.add(n * factor.value());
                    return true;
                })
                .count();

        assertThat(total.value()).isEqualTo(63);
    }

    @Test
    void stagesShowTheUsersLinesAndSmallPartsAreMerged() throws Exception {
        ctx.range(10_000).filter(n -> n > 0).groupBy(n -> n).count().values().count();

        assertThat(stages())
                .extracting(StageInfo::name)
                .hasSize(2)
                .allMatch(name -> name.matches("count at ApplicationTest.java:\\d+"));
        assertThat(stages().get(0).details()).contains("filter at ApplicationTest.java:");
        assertThat(stages().get(1).numTasks()).isBetween(2, 4);
        assertThat(spark.getLocalProperty("callSite.short")).isNull();
    }

    @Test
    void aCacheIsInSparksStorageUntilItIsDropped() throws Exception {
        Pipe<Long> cached = ctx.range(100_000).cache();
        cached.count();
        int earlierTasks = tasks().size();

        assertThat(cached.count()).isEqualTo(100_000);
        assertThat(tasks().subList(earlierTasks, tasks().size()))
                .isNotEmpty()
                .allMatch(task -> task.taskMetrics().shuffleReadMetrics().totalBytesRead() == 0);
        assertThat(spark.getPersistentRDDs().values())
                .singleElement()
                .matches(rdd -> rdd.name().startsWith("cache at ApplicationTest.java"));
        cached.uncache();
        assertThat(spark.getPersistentRDDs()).isEmpty();
    }

    @Test
    void shufflesAreDeletedWhenNothingCanNeedThem() {
        MapOutputTrackerMaster tracker = (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
        int first = spark.sc().newShuffleId();
        Supplier<Long> kept = () -> IntStream.range(first, spark.sc().newShuffleId())
                .filter(tracker::containsShuffle)
                .count();

        ctx.range(1000).distinct().repartition(2).count();
        assertThat(kept.get()).isZero();

        Pipe<Long> cached = ctx.range(1000).distinct().cache();
        cached.count();
        assertThat(kept.get())
                .as("the cache's shuffle and the one that it came from")
                .isEqualTo(2);
        cached.uncache();
        assertThat(kept.get()).isZero();
    }

    @Test
    void listsCapturesAndBroadcastsMayBeLargerThanSparksMessages() {
        List<String> texts =
                IntStream.range(0, 1200).mapToObj(n -> n + "x".repeat(10_000)).toList();
        Broadcast<List<String>> shared = ctx.broadcast(texts);

        long same = ctx.parallelize(texts)
                .zipWithIndex()
                .filter(row -> row.first().equals(texts.get(row.second().intValue()))
                        && row.first().equals(shared.value().get(row.second().intValue())))
                .count();

        assertThat(same).isEqualTo(1200);
    }
}
