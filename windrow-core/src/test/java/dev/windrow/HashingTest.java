package dev.windrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HashingTest {
    private static final int IDS = 40_000;

    private record Account(String bank, int number) {}

    /** The expected buckets come from Python's hashlib, by the recipe in the manual. */
    @Test
    void bucketsAreThoseThatOtherLanguagesCompute() {
        assertThat(Hashing.bucket("user-1", "checkout", 100)).isEqualTo(93);
        assertThat(List.of(42, 42L, "42", BigInteger.valueOf(42), new byte[] {'4', '2'}))
                .allMatch(id -> Hashing.bucket(id, "checkout", 100) == 66);
        assertThat(Hashing.bucket(-7, "", Integer.MAX_VALUE)).isEqualTo(123_724_901);
        assertThat(Hashing.bucket("Zoë 🌱", "größe", 1000)).isEqualTo(630);
        assertThat(Hashing.bucket(UUID.fromString("123e4567-e89b-12d3-a456-426614174000"), "s", 1000))
                .isEqualTo(934);
    }

    /** Users store these, so no release may change them. */
    @Test
    void hashesNeverChange() {
        List<Object> keys = Arrays.asList(
                null,
                1,
                2.5,
                new BigDecimal("2.50"),
                "",
                "windrow",
                "ž".repeat(40),
                true,
                new byte[] {1},
                DayOfWeek.MONDAY,
                LocalDateTime.of(2024, 1, 2, 3, 4),
                new UUID(1, 2),
                Pair.of(List.of("a"), Map.of(1, Optional.empty())),
                new Account("b", 1));
        assertThat(keys.stream()
                        .map(key -> Long.toHexString(Hashing.hash64(key, 1)))
                        .toList())
                .containsExactly(
                        "f97a293b5079a963",
                        "6a206ead17660477",
                        "d525799c1b409ef5",
                        "32637457228c000c",
                        "38b62764bcbc10e5",
                        "2ba11042d53d1306",
                        "e38280bc84bfeed3",
                        "a619a1e76ad3b090",
                        "30a56dce75122728",
                        "d57e896ef36125d0",
                        "6b298a86c873cf18",
                        "f53f21b48dee5686",
                        "8b009a0f1b9f3de6",
                        "9af9ad189d6d3308");
    }

    @Test
    void equalKeysHashAlike() {
        Object first = Pair.of(new LinkedHashSet<>(List.of(1, 2)), -0.0);
        Object second = Pair.of(new LinkedHashSet<>(List.of(2L, 1L)), 0.0);
        assertThat(Hashing.hash64(first, 5)).isEqualTo(Hashing.hash64(second, 5));
        assertThat(Hashing.bucket(first, "s", 1 << 30)).isEqualTo(Hashing.bucket(second, "s", 1 << 30));
    }

    @Test
    void saltsAndSeedsAreUniformAndIndependent() {
        checkEven(id -> 10 * Hashing.bucket(id, "a", 10) + Hashing.bucket(id, "b", 10));
        checkEven(id -> 10 * Hashing.bucket("1" + id, "x", 10) + Hashing.bucket(id, "x1", 10));
        checkEven(id -> 10 * Math.floorMod(Hashing.hash64(id, 0), 10) + Math.floorMod(Hashing.hash64(id, 1), 10));
        checkEven(id -> (int) ((Hashing.hash64("user-" + id, 0) >>> 32) * 100 >>> 32));
    }

    /** With 99 degrees of freedom, chi-squared falls outside these bounds about once in 5,000 times. */
    private static void checkEven(IntFunction<Integer> cellOfId) {
        int[] cells = new int[100];
        IntStream.range(0, IDS).forEach(id -> cells[cellOfId.apply(id)]++);
        double expected = IDS / 100.0;
        assertThat(Arrays.stream(cells)
                        .mapToDouble(count -> Math.pow(count - expected, 2) / expected)
                        .sum())
                .isBetween(55.0, 160.0);
    }

    @Test
    void badArgumentsAreRefused() {
        assertThatThrownBy(() -> Hashing.bucket("a", "s", 0)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Hashing.bucket("a", "s\0", 2)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Hashing.hash64(new Object(), 0))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("cannot be a key");
    }
}
