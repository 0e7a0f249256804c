package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Aggregators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs on several times more data than the heap holds, with the default budget. */
@EmbeddedOnly
class SmallHeapTest extends BehaviourTest {
    private static final int HEAP_MEGABYTES = 32;
    private static final long DATA_BYTES = 3L * HEAP_MEGABYTES << 20;
    private static final int ROW_BYTES = 400;
    private static final long ROWS = DATA_BYTES / ROW_BYTES;

    private record Row(long id, byte[] payload) {}

    /** What a child JVM runs. Each checks its own answer. */
    enum Job {
        SUM_BY_UNIQUE_KEYS {
            @Override
            boolean isRight(Context ctx) {
                return hasEveryId(
                        rows(ctx, ROW_BYTES)
                                .groupBy(row -> row, Row::id)
                                .reduce(Long::sum)
                                .values(),
                        ROWS);
            }
        },
        SORT {
            @Override
            boolean isRight(Context ctx) {
                try (Stream<Row> sorted = rows(ctx, ROW_BYTES).sortBy(Row::id).stream()) {
                    return ascending(sorted.iterator()) == ROWS;
                }
            }
        },
        JOIN {
            @Override
            boolean isRight(Context ctx) {
                Grouped<Long, Row> side = rows(ctx, ROW_BYTES).groupBy(Row::id);
                return hasEveryId(side.join(side, (left, right) -> right.id()).values(), ROWS);
            }
        },
        ONE_KEY_SORTED {
            @Override
            boolean isRight(Context ctx) {
                return rows(ctx, ROW_BYTES)
                        .groupBy(row -> 0)
                        .sortBy(Row::id)
                        .mapValueStream(values -> values)
                        .reduceGroup((key, values) -> ascending(values))
                        .lookup(0)
                        .equals(List.of(ROWS));
            }
        },
        ONE_KEY_ON_EITHER_SIDE_OF_A_JOIN {
            @Override
            boolean isRight(Context ctx) {
                Keyed<Integer, Row> huge =
                        rows(ctx, ROW_BYTES).groupBy(row -> 0).forceToReducers();
                Keyed<Integer, Long> one = ctx.range(1).groupBy(n -> 0);
                return hasEveryId(huge.join(one, (row, n) -> row.id()).values(), ROWS)
                        && hasEveryId(one.join(huge, (n, row) -> row.id()).values(), ROWS);
            }
        },
        ONE_KEY_IN_WINDOWS {
            @Override
            boolean isRight(Context ctx) {
                return hasEveryId(
                        rows(ctx, ROW_BYTES)
                                .groupBy(row -> 0)
                                .sortBy(Row::id)
                                .mapWindow((row, window) -> new Row(window.rank() - 1, row.payload()))
                                .sliding(100, Aggregators.max(Row::id), (row, most) -> new Row(most, row.payload()))
                                .running(Aggregators.max(Row::id), (row, most) -> most)
                                .values(),
                        ROWS);
            }
        },
        ONE_KEY_AS_OF_AND_IN_THREE_INPUTS {
            @Override
            boolean isRight(Context ctx) {
                Keyed<Integer, Row> huge = rows(ctx, ROW_BYTES).groupBy(row -> 0);
                Keyed<Integer, Long> ids = huge.asOfJoin(
                        huge,
                        Row::id,
                        Row::id,
                        (row, match) -> match.orElseThrow().id());
                Keyed<Integer, Row> sorted = huge.regroup().sortBy(Row::id);
                return ids.cogroup(
                                        ids,
                                        sorted,
                                        (key, a, b, c) -> List.of(a.next(), ascending(c.iterator()))
                                                .iterator())
                                .lookup(0)
                                .equals(List.of(0L, ROWS))
                        && hasEveryId(ctx.range(1).cross(rows(ctx, ROW_BYTES), (n, row) -> row.id()), ROWS);
            }
        },
        MEDIAN_OF_ONE_KEY {
            @Override
            boolean isRight(Context ctx) {
                long count = DATA_BYTES / Long.BYTES / 2;
                return ctx.range(count)
                        .aggregate(Aggregators.zip(Aggregators.median(n -> n), Aggregators.count(), Pair::of))
                        .equals(Pair.of((count - 1) / 2.0, count));
            }
        },
        EXCEPT {
            @Override
            boolean isRight(Context ctx) {
                Pipe<Row> last = ctx.range(ROWS - 1000, ROWS + 1000).map(id -> new Row(id, new byte[ROW_BYTES]));
                return hasEveryId(rows(ctx, ROW_BYTES).except(last).map(Row::id), ROWS - 1000);
            }
        },
        INTERSECT {
            @Override
            boolean isRight(Context ctx) {
                Pipe<Row> some = ctx.range(-1000, 1000).map(id -> new Row(id, new byte[ROW_BYTES]));
                return hasEveryId(some.intersect(rows(ctx, ROW_BYTES)).map(Row::id), 1000);
            }
        },
        LARGE_ROWS {
            @Override
            boolean isRight(Context ctx) {
                int bytes = 200_000;
                Pipe<Row> sorted =
                        rows(ctx, bytes).sort(Ordering.of((left, right) -> Long.compare(left.id(), right.id())));
                return hasEveryId(
                        sorted.mapPartitions(values -> values)
                                .groupBy(Row::id)
                                .head()
                                .keys(),
                        DATA_BYTES / bytes);
            }
        },
        LARGE_ROWS_WITH_A_LIMIT {
            @Override
            boolean isRight(Context ctx) {
                Pipe<Row> large = ctx.range(1)
                        .flatMapStream(unused -> LongStream.range(0, 5000).boxed())
                        .map(id -> new Row(4999 - id, new byte[10_000]));
                return hasEveryId(large.sortBy(Row::id).limit(4000).map(Row::id), 4000);
            }
        },
        LARGE_ACCUMULATORS {
            @Override
            boolean isRight(Context ctx) {
                Aggregator<Long, Long> sum = Aggregator.of(
                        () -> new Row(0, new byte[900_000]),
                        (row, id) -> new Row(row.id() + id, row.payload()),
                        (left, right) -> new Row(left.id() + right.id(), left.payload()),
                        Row::id);
                return ctx.range(0, 1000, 1, 1000).aggregate(sum) == 499_500
                        && hasEveryId(
                                ctx.range(64).groupBy(n -> n).aggregate(sum).values(), 64);
            }
        };

        abstract boolean isRight(Context ctx);

        public static void main(String[] arguments) {
            try (Context ctx = Context.create()) {
                System.out.println(valueOf(arguments[0]).isRight(ctx) ? "right" : "wrong");
            }
        }

        /** The ids from 0, in descending order. */
        private static Pipe<Row> rows(Context ctx, int bytes) {
            return ctx.range(DATA_BYTES / bytes - 1, -1, -1).map(id -> new Row(id, new byte[bytes]));
        }

        private static boolean hasEveryId(Pipe<Long> ids, long count) {
            return ids.aggregate(Aggregators.zip(Aggregators.count(), Aggregators.sumLong(id -> id), Pair::of))
                    .equals(Pair.of(count, count * (count - 1) / 2));
        }

        /** How many rows come with the ids 0, 1, 2 and so on. */
        private static long ascending(Iterator<Row> rows) {
            long count = 0;
            while (rows.hasNext() && rows.next().id() == count) {
                count++;
            }
            return count;
        }
    }

    private void assertRight(Job job, String... options) throws IOException {
        List<String> all = new ArrayList<>(List.of("-Xmx" + HEAP_MEGABYTES + "m", "-XX:TieredStopAtLevel=1"));
        all.addAll(List.of(options));
        try (ChildJvm child = new ChildJvm(List.of(), spills, all, Job.class, job.name())) {
            assertThat(child.output()).isEqualTo("right");
        }
    }

    @ParameterizedTest
    @EnumSource
    void onTwoCores(Job job) throws IOException {
        assertRight(job, "-XX:ActiveProcessorCount=2");
    }

    @Test
    void withManyThreads() throws IOException {
        assertRight(Job.JOIN, "-Dwindrow.threads=64");
    }
}
