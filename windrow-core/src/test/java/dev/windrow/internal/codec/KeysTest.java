package dev.windrow.internal.codec;

import static dev.windrow.internal.codec.Coding.coder;
import static dev.windrow.internal.codec.Coding.hotCoder;
import static dev.windrow.internal.codec.Coding.key;
import static dev.windrow.internal.codec.Coding.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Pair;
import dev.windrow.internal.base.Failure;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class KeysTest {
    private final Coder coder = coder();

    private record Price(BigDecimal amount, float weight, List<Integer> sizes) {}

    @Test
    void equalKeysHaveOneCanonicalForm() {
        List<List<Object>> groups = List.of(
                List.of(7L, 7, (short) 7, (byte) 7, BigInteger.valueOf(7)),
                List.of(7.0, 7f),
                List.of(0.0, -0.0, -0f),
                List.of(new BigDecimal("7"), new BigDecimal("7.00")),
                List.of(Pair.of(1L, Optional.of(2L)), Pair.of(1, Optional.of(2))),
                List.of(OptionalLong.of(1), OptionalInt.of(1)),
                List.of(List.of(1L), new LinkedList<>(List.of(1))),
                List.of(Set.of(1L, 2L), new TreeSet<>(Set.of(1, 2)).descendingSet()),
                List.of(Map.entry(1L, 2L), new AbstractMap.SimpleEntry<>(1, 2)),
                List.of(new Price(BigDecimal.ONE, 0f, List.of(1)), new Price(new BigDecimal("1.0"), -0f, List.of(1))));
        for (List<Object> group : groups) {
            for (Object key : group) {
                assertThat(key(coder, key)).isEqualTo(key(coder, group.get(0)));
                assertThat(coder.canonical(key, true))
                        .isEqualTo(group.get(0))
                        .hasToString(coder.canonical(group.get(0), true).toString());
            }
        }
        assertThat(groups.stream().map(group -> Arrays.toString(key(coder, group.get(0)))))
                .doesNotHaveDuplicates();
        assertThat(coder.canonical(Pair.of(1, -0f), false)).isEqualTo(Pair.of(1, 0f));
    }

    @Test
    void recordsOfDifferentClassesDiffer() {
        record Metres(int value) {}
        record Feet(int value) {}
        assertThat(key(coder, new Metres(1))).isNotEqualTo(key(coder, new Feet(1)));
    }

    @Test
    void wholeKeysAreThoseThatFitALong() {
        BigInteger most = BigInteger.valueOf(Long.MAX_VALUE);
        assertThat(List.of(1L, 1, (short) 1, (byte) 1, most, most.not())).allMatch(Keys::isWhole);
        assertThat(Arrays.asList(null, 1.0, 'a', BigDecimal.ONE, most.add(BigInteger.ONE)))
                .noneMatch(Keys::isWhole);
    }

    @Test
    void commonSortKeysFitOneWordAfterTheirFirstByte() {
        for (Object key : List.of(
                1_700_000_000_001L,
                Integer.MIN_VALUE + 1,
                Math.PI,
                "seven77",
                LocalDateTime.of(2024, 5, 6, 7, 8, 9),
                Instant.ofEpochSecond(1_700_000_001))) {
            assertThat(order(coder, key).length).as("%s", key).isLessThanOrEqualTo(9);
        }
    }

    @Test
    void anOwnCompareToIsRefusedAndNotIgnored() {
        record Version(String text) implements Comparable<Version> {
            @Override
            public int compareTo(Version other) {
                return other.text.compareTo(text);
            }
        }
        for (Coder each : List.of(coder, hotCoder(Version.class, Pair.class))) {
            assertThat(key(each, new Version("1"))).isNotEqualTo(key(each, new Version("2")));
            assertThatThrownBy(() -> order(each, Pair.of(1, new Version("1"))))
                    .isInstanceOf(Failure.class)
                    .hasMessageContainingAll("Pair.second", "Version", "Ordering.of(Comparator.naturalOrder())");
        }
    }

    @Test
    void whatCannotBeAKeyIsNamedWithItsPath() {
        record Order(Map<String, List<Object>> lines) {}
        assertThatThrownBy(() -> key(coder, new Order(Map.of("a", List.of(1, new Random())))))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("Order.lines[0].value[1]", "java.util.Random", "register a Codec");
        assertThatThrownBy(() -> key(coder, new PriorityQueue<>())).hasMessageContaining("a List or a Set");
    }
}
