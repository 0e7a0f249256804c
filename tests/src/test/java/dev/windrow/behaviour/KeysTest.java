package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Codec;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Keys are equal by value, and values come back as they went in. */
class KeysTest extends BehaviourTest {
    private record Shift(DayOfWeek day, String team) {}

    private record Blob(byte[] bytes) {}

    private record Metres(int count) {}

    private record Feet(int count) {}

    private record Secretive(int id) {
        @Override
        public boolean equals(Object other) {
            throw new AssertionError("equals was asked");
        }

        @Override
        public int hashCode() {
            throw new AssertionError("hashCode was asked");
        }
    }

    private static final class Legacy implements Serializable {
        private final int id;

        Legacy(int id) {
            this.id = id;
        }
    }

    private static final class LegacyCodec implements Codec<Legacy> {
        @Override
        public void write(Legacy value, DataOutput out) throws IOException {
            out.writeInt(value.id);
        }

        @Override
        public Legacy read(DataInput in) throws IOException {
            return new Legacy(in.readInt());
        }
    }

    @WithAndWithoutSpilling
    void aRecordThatHoldsAnEnumIsOneKeyEverywhere(Memory memory) {
        reopen(memory);
        Keyed<Shift, Long> counts = ctx.range(7000)
                .groupBy(n -> new Shift(DayOfWeek.of((int) (n % 7) + 1), "x"))
                .count();

        assertThat(counts.values().collect()).isEqualTo(Collections.nCopies(7, 1000L));
    }

    @WithAndWithoutSpilling
    void equalValuesWithOtherBytesAreOneKey(Memory memory) {
        reopen(memory);
        List<List<Object>> families = List.of(
                List.of(new LinkedHashSet<>(List.of("a", "b")), new LinkedHashSet<>(List.of("b", "a"))),
                List.of(Double.NaN, Double.longBitsToDouble(0x7FF8000000000123L)),
                List.of(0.0, -0.0),
                List.of(new BigDecimal("2.5"), new BigDecimal("2.50")),
                List.of((byte) 7, (short) 7, 7, 7L, BigInteger.valueOf(7)),
                List.of(Pair.of(1, "a"), Pair.of(1L, "a")),
                List.of(new Secretive(1), new Secretive(1)),
                Arrays.asList(null, null),
                List.of(new Metres(1)),
                List.of(new Feet(1)));
        Grouped<Object, Long> grouped = ctx.parallelize(families)
                .zipWithIndex()
                .flatMap(family -> family.first().stream()
                        .map(key -> Pair.of(key, family.second()))
                        .toList())
                .groupBy(Pair::first, Pair::second);
        List<List<Long>> expected = numbers(0, families.size()).stream()
                .map(index -> Collections.nCopies(families.get(index.intValue()).size(), index))
                .toList();

        assertThat(grouped.toList().values().collect()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(grouped.head().values().collect()).containsExactlyInAnyOrderElementsOf(numbers(0, families.size()));
    }

    @WithAndWithoutSpilling
    void arraysAndNullMatchUnderEveryJoin(Memory memory) {
        reopen(memory);
        Pipe<Object> keys =
                ctx.parallelize(Arrays.asList(new byte[] {1, 2}, new Blob(new byte[] {1, 2}), null, "\uD83C\uDF31"));
        Grouped<Object, Integer> left =
                keys.union(ctx.parallelize(List.of("\uFF21"))).groupBy(key -> key, key -> 1);
        Grouped<Object, Integer> right = keys.groupBy(key -> key, key -> 1);
        List<Keyed<Object, Integer>> joins = List.of(
                left.join(right, (x, y) -> y),
                left.leftJoin(right, (x, y) -> y.orElse(0)),
                left.rightJoin(right, (x, y) -> x.orElse(0)),
                left.outerJoin(right, (x, y) -> x.orElse(0) * y.orElse(0)),
                left.semiJoin(right),
                left.cogroup(right, (key, xs, ys) -> xs.hasNext() ? ys.iterator() : xs),
                left.hashJoin(right, (x, y) -> y),
                left.hashLeftJoin(right, (x, y) -> y.orElse(0)),
                left.hashCogroup(right, (key, x, ys) -> ys.iterator()));

        assertThat(joins)
                .allSatisfy(
                        join -> assertThat(join.values().reduce(Integer::sum)).contains(4));
        assertThat(left.antiJoin(right).keys().collect()).containsExactly("\uFF21");
        assertThat(left.count().lookup(new byte[] {1, 2})).containsExactly(1L);
        assertThat(left.count().lookup(null)).containsExactly(1L);
    }

    @WithAndWithoutSpilling
    void keysAndValuesComeBackAsTheyWentIn(Memory memory) {
        reopen(memory);
        TreeSet<String> descending = new TreeSet<>(Comparator.reverseOrder());
        descending.addAll(List.of("a", "b"));
        List<Object> originals = Arrays.asList(
                new BigDecimal("2.50"), -0.0, (short) 3, 4, "\uD800", "caf\u00e9", null, descending, Optional.empty());

        List<Pair<Object, Object>> back = ctx.parallelize(originals)
                .groupBy(value -> value)
                .head()
                .cache()
                .collect();

        assertThat(back)
                .containsExactlyInAnyOrderElementsOf(
                        originals.stream().map(value -> Pair.of(value, value)).toList());
        assertThat(back.toString()).contains("([b, a], [b, a])");
    }

    @Test
    void aClassThatCannotBeAKeyIsNamedWithItsFieldAndTheRemedy() {
        record Account(Legacy owner) {}

        assertThatJobFails(ctx.range(2).groupBy(n -> new Account(new Legacy(1))).count()::collect)
                .hasMessageContainingAll("Account.owner", "Legacy", "Codec", "KeysTest.java:");
    }

    @Test
    void aRegisteredCodecMakesAClassAKey() {
        reopen(builder -> builder.codec(Legacy.class, new LegacyCodec()));
        Keyed<Legacy, Long> counts =
                ctx.range(10).groupBy(n -> new Legacy((int) (n % 2))).count();

        assertThat(counts.map((key, count) -> key.id + ":" + count).collect()).containsExactlyInAnyOrder("0:5", "1:5");
        assertThat(ctx.lastRun().advice()).isEmpty();
    }

    @Test
    void javaSerializationOfValuesWorksAndIsPointedOut() {
        assertThat(ctx.range(3)
                        .map(n -> new Legacy(n.intValue()))
                        .sortBy(value -> -value.id)
                        .map(value -> value.id)
                        .collect())
                .containsExactly(2, 1, 0);
        assertThat(ctx.lastRun().advice()).singleElement().asString().contains("Legacy", "slow");
    }

    @Test
    void aRecordThatItsConstructorChangesAgainIsAnError() {
        record Doubling(int number) {
            Doubling {
                number *= 2;
            }
        }

        assertThatJobFails(ctx.range(1, 3).map(n -> new Doubling(n.intValue())).repartition(2)::collect)
                .hasMessageContaining("Doubling");
    }
}
