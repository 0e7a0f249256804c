package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The ways of saving memory on large rows and many partitions change no result. */
class UnevenRowsTest extends BehaviourTest {
    private record Sized(long id, byte[] payload) {}

    private record Nested(long id, List<Set<Long>> sets) {}

    private static Sized sized(long id) {
        return new Sized(id, new byte[id % 997 == 5 ? 300_000 : id % 101 == 0 ? 20_000 : 9]);
    }

    private static List<Long> byRemainderThenId(long count, int divisor) {
        return LongStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparing(id -> id % divisor))
                .toList();
    }

    /** Rows for so many partitions fill several pages at once, and the hot key's go on from one page to the next. */
    @Test
    @EmbeddedOnly
    void valuesKeepTheirOrderAcrossThePagesOfManyPartitions() {
        long count = 60_000;

        assertThat(ctx
                        .range(0, count, 1, 1)
                        .map(id -> new Sized(id, new byte[id % 20_000 == 9999 ? 300_000 : (int) (id % 90)]))
                        .groupBy(row -> row.id() % 2 * (row.id() % 5000))
                        .withReducers(1000)
                        .mapGroup((key, rows) -> rows)
                        .map((key, row) -> Pair.of(key, row.id()))
                        .collect()
                        .stream()
                        .sorted(Comparator.comparing(Pair::first))
                        .map(Pair::second)
                        .toList())
                .isEqualTo(LongStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparing(id -> id % 2 * (id % 5000)))
                        .toList());
    }

    @Test
    void longKeysAreToldApartByTheirLastCharacter() {
        Pipe<String> keys = ctx.range(6).map(n -> "k".repeat(1_100_000) + n % 3);

        assertThat(keys.groupBy(key -> key)
                        .count()
                        .map((key, count) -> Pair.of(key.substring(1_099_999), count))
                        .collect())
                .containsExactlyInAnyOrder(Pair.of("k0", 2L), Pair.of("k1", 2L), Pair.of("k2", 2L));
    }

    @Test
    void aSortOfSmallAndLargeRowsIsStable() {
        reopen(Memory.SPILLING);

        assertThat(ctx.range(3000)
                        .map(UnevenRowsTest::sized)
                        .sortBy(row -> row.id() % 3)
                        .filter(row -> row.payload().length == sized(row.id()).payload().length)
                        .map(Sized::id)
                        .collect())
                .isEqualTo(byRemainderThenId(3000, 3));
    }

    @Test
    void aComparatorSortOfObjectsFarLargerThanTheirBytesIsStable() {
        reopen(Memory.SPILLING);
        Pipe<Nested> rows = ctx.range(600).map(id -> {
            List<Set<Long>> sets = new ArrayList<>();
            while (sets.size() < 30) {
                sets.add(new HashSet<>());
            }
            return new Nested(id, sets);
        });

        assertThat(rows.sort(Ordering.of((left, right) -> Long.compare(left.id() % 7, right.id() % 7)))
                        .map(Nested::id)
                        .collect())
                .isEqualTo(byRemainderThenId(600, 7));
    }

    /** The spills have more segments than the smallest index holds, so they are merged. */
    @Test
    @EmbeddedOnly
    void manyPartitionsGetTheSameRowsInTheSameOrderWhenTheySpill() {
        List<Long> inMemory = dealt();
        reopen(Memory.SPILLING);

        assertThat(dealt()).hasSize(30_000).isEqualTo(inMemory);
    }

    private List<Long> dealt() {
        return ctx.range(30_000)
                .map(UnevenRowsTest::sized)
                .repartition(2000)
                .map(row -> row.id() * 1_000_000 + row.payload().length)
                .collect();
    }
}
