package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Sort keys of every size and spread put a key's values in the order that the JDK does. */
class SortKeysTest extends BehaviourTest {
    private record Event(
            int id, int user, long number, BigDecimal price, String text, Instant instant, LocalDateTime local) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    /** Numbers of every magnitude, so most are crowded near zero and many are equal. */
    private static long uneven(Random random, int mostBits) {
        return random.nextLong() >> (Long.SIZE - 1 - random.nextInt(mostBits));
    }

    private static <K extends Comparable<? super K>> void assertSortsValues(
            Pipe<Event> pipe, List<Event> events, Fn<Event, K> key, Comparator<Event> expected) {
        for (boolean descending : List.of(false, true)) {
            Map<Integer, List<Integer>> sorted = pipe
                    .groupBy(Event::user)
                    .sort(descending ? Ordering.byDescending(key) : Ordering.by(key))
                    .mapValues(Event::id)
                    .toList()
                    .collect()
                    .stream()
                    .collect(Collectors.toMap(Pair::first, Pair::second));

            assertThat(sorted)
                    .isEqualTo(events.stream()
                            .sorted(descending ? expected.reversed() : expected)
                            .collect(Collectors.groupingBy(
                                    Event::user, Collectors.mapping(Event::id, Collectors.toList()))));
        }
    }

    @Test
    void fromColumns() {
        Random random = new Random(1);
        List<Event> events = new ArrayList<>();
        for (int id = 0; id < 6000; id++) {
            Instant time = Instant.ofEpochSecond(uneven(random, 33), 1000 * Math.abs(uneven(random, 20)));
            events.add(new Event(
                    id,
                    (int) uneven(random, 9),
                    uneven(random, 64),
                    BigDecimal.valueOf(uneven(random, 59), 2),
                    "a long shared start " + uneven(random, 40),
                    time,
                    LocalDateTime.ofInstant(time, ZoneOffset.UTC)));
        }
        Path file = directory.resolve("events.parquet");
        ctx.parallelize(events, 1).write(file, Parquet.of(Event.class).decimals(18, 2));
        Pipe<Event> read = ctx.read(file, Parquet.of(Event.class));

        assertSortsValues(read, events, Event::number, Comparator.comparing(Event::number));
        assertSortsValues(read, events, Event::price, Comparator.comparing(Event::price));
        assertSortsValues(read, events, Event::text, Comparator.comparing(Event::text));
        assertSortsValues(read, events, Event::instant, Comparator.comparing(Event::instant));
        assertSortsValues(read, events, Event::local, Comparator.comparing(Event::local));
    }

    @Test
    void timesToTheirLimits() {
        List<LocalDateTime> times = new ArrayList<>(List.of(LocalDateTime.MIN, LocalDateTime.MAX));
        for (long second : new long[] {0, 1, 255, 256, 1L << 32, 1L << 48, -1, -2, -256, -257, -1L << 48}) {
            for (int nano : new int[] {0, 1, 32_767, 32_768, 32_769, 999_999_999}) {
                times.add(LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC));
            }
        }
        Collections.shuffle(times, new Random(2));

        // What follows a time in a sort key must not be taken for a part of it.
        assertThat(ctx.parallelize(times).sortBy(time -> Pair.of(time, "z")).collect())
                .isEqualTo(times.stream().sorted().toList());
    }

    /** So many rows are first cut by their leading bits. */
    @Test
    void aLargeGroup() {
        List<Long> expected = Data.numbers(0, 140_000).stream()
                .sorted(Comparator.comparing(SortKeysTest::scattered))
                .toList();

        assertThat(ctx.range(140_000)
                        .groupBy(n -> 0)
                        .sortBy(SortKeysTest::scattered)
                        .lookup(0))
                .isEqualTo(expected);
    }

    private static long scattered(long n) {
        return n * 0x9E3779B97F4A7C15L >> (n % 64);
    }
}
