package dev.windrow.benchmarks.data;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The lines of one made-up file. For 10 million events there are 2 million users and 20 million words. */
final class Generator {
    private static final long DAY_START = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
    private static final int WORDS_IN_A_LINE = 10;
    private static final String SHARED_PREFIX = "https://shop.example.com/catalogue/departments/garden/tools/items/";

    private final SplittableRandom random = new SplittableRandom(20_240_101);
    private final long rows;
    private final long users;

    Generator(long rows) {
        this.rows = rows;
        this.users = Math.max(1, rows / 5);
    }

    Stream<String> events() {
        return events(() -> random.nextLong(users));
    }

    /** One buyer has a third of the rows, and the others follow Zipf's law. */
    Stream<String> skewedEvents() {
        return events(() -> random.nextInt(3) == 0 ? 0 : zipf(users));
    }

    private Stream<String> events(LongSupplier buyer) {
        List<String> products = words(100, 8, 15);
        long slotMillis = Math.max(1, DAY_MILLIS / rows);
        return shuffled(rows)
                .mapToObj(slot -> new Event(
                                DAY_START + slot * slotMillis + random.nextLong(slotMillis),
                                buyer.getAsLong(),
                                products.get(random.nextInt(products.size())),
                                random.nextLong(1, 10_000))
                        .toLine());
    }

    Stream<String> users() {
        List<String> countries = words(50, 4, 12);
        return shuffled(users).mapToObj(id -> id + "," + countries.get(random.nextInt(countries.size())));
    }

    Stream<String> visits() {
        long pages = Math.max(1, rows / 10);
        return Stream.generate(() -> random.nextInt(1, 10_000) + "," + SHARED_PREFIX + random.nextLong(pages))
                .limit(rows);
    }

    Stream<String> sentences() {
        List<String> vocabulary = words(50_000, 2, 10);
        return Stream.generate(() -> {
                    StringJoiner line = new StringJoiner(" ");
                    for (int i = 0; i < WORDS_IN_A_LINE; i++) {
                        line.add(vocabulary.get((int) zipf(vocabulary.size())));
                    }
                    return line.toString();
                })
                .limit(2 * rows / WORDS_IN_A_LINE);
    }

    private List<String> words(int count, int shortest, int longest) {
        Set<String> words = new LinkedHashSet<>();
        while (words.size() < count) {
            int[] letters = random.ints(random.nextInt(shortest, longest + 1), 'a', 'z' + 1)
                    .toArray();
            words.add(new String(letters, 0, letters.length));
        }
        return List.copyOf(words);
    }

    /** A rank below the count, about as likely as one over the rank. */
    private long zipf(long count) {
        return Math.min(count, (long) StrictMath.pow(count + 1.0, random.nextDouble())) - 1;
    }

    /** Each number below the count once, in constant memory: a bijection on enough bits, repeated until in range. */
    private static LongStream shuffled(long count) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(count);
        long mask = (1L << bits) - 1;
        return LongStream.range(0, count).map(index -> {
            long value = index;
            do {
                for (int round = 0; round < 3; round++) {
                    value = (value * 0x9E3779B97F4A7C15L + 1) & mask;
                    value ^= value >>> ((bits + 1) / 2);
                }
            } while (value >= count);
            return value;
        });
    }
}
