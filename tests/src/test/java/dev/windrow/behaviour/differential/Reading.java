package dev.windrow.behaviour.differential;

import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pred;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;

/** A flat row whose columns change their nature along the input, so that their batches come in every form. */
record Reading(
        long id,
        Long whole,
        int small,
        Double real,
        float ratio,
        BigDecimal amount,
        String text,
        LocalDate day,
        Instant at,
        LocalDateTime local,
        Boolean flag,
        DayOfWeek weekday,
        Optional<String> tag) {

    record Two(Object first, Object second) {}

    private static final long[] EDGES = {
        Long.MIN_VALUE, Long.MIN_VALUE + 1, Long.MAX_VALUE, Long.MAX_VALUE - 1, Integer.MIN_VALUE, 1L << 32, -1, 0
    };
    private static final double[] REALS = {
        Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 4.9e-324, 1e23, 0.1 + 0.2, -1e-7
    };
    private static final String[] TEXTS = {
        "", "\0", "a\0", "é", "\uFFFD", "\uD83D\uDE00", "1234567", "12345678", "12345678é", "a,\"b\"\n\\", " t1", "\177"
    };

    /** Each column draws from a few values, from many, or from the edges of its type, and may have nulls. */
    static List<Reading> stretch(Random random, long firstId, int count, int scale, long tick) {
        int[] moods = random.ints(12, 0, 8).toArray();
        List<Reading> rows = new ArrayList<>();
        for (long id = firstId; id < firstId + count; id++) {
            Long[] n = new Long[moods.length];
            boolean[] edge = new boolean[moods.length];
            for (int c = 0; c < n.length; c++) {
                int mood = moods[c] % 4;
                long drawn = mood == 1 ? random.nextInt(3000) - 1000 : mood == 2 ? id / 3 : random.nextInt(12);
                n[c] = moods[c] >= 4 && c != 1 && c != 3 && random.nextInt(9) == 0 ? null : (Long) drawn;
                edge[c] = mood == 3 && random.nextBoolean();
            }
            rows.add(new Reading(
                    id,
                    unlessNull(n[0], v -> edge[0] ? EDGES[(int) (v % EDGES.length)] : v),
                    (int) (edge[1] ? Integer.MAX_VALUE + n[1] - 5 : n[1]),
                    unlessNull(n[2], v -> edge[2] ? REALS[(int) (v % REALS.length)] : v / 4.0),
                    (float) (edge[3] ? REALS[(int) (n[3] % REALS.length)] : n[3] / 10.0),
                    unlessNull(
                            n[4],
                            v -> edge[4]
                                    ? BigDecimal.valueOf((v % 3 - 1) * (999_999_999_999_999_999L - v), scale)
                                    : BigDecimal.valueOf(v * 5, Math.min(1, scale))
                                            .setScale(scale)),
                    unlessNull(n[5], v -> edge[5] ? TEXTS[v.intValue()] : "t" + v),
                    unlessNull(n[6], v -> LocalDate.ofEpochDay(edge[6] ? (v - 2) * 300_000 : v)),
                    unlessNull(n[7], v -> Instant.ofEpochSecond(v - 3, edge[7] ? -v * tick : 0)),
                    unlessNull(
                            n[8],
                            v -> LocalDateTime.ofInstant(
                                    Instant.ofEpochSecond(v * 43_200 - 86_400, edge[8] ? -tick : 0), ZoneOffset.UTC)),
                    unlessNull(n[9], v -> v % 2 == 0),
                    unlessNull(n[10], v -> DayOfWeek.MONDAY.plus(v)),
                    Optional.ofNullable(unlessNull(n[11], v -> edge[11] ? TEXTS[v.intValue()] + "!" : "t" + v))));
        }
        return rows;
    }

    /** Each column repeats a few values, of which new ones keep coming, so every batch is the first to use some entries. */
    static List<Reading> drifting(Random random, int count) {
        List<Reading> rows = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            int[] n = random.ints(4, 0, 1 + id / 40).toArray();
            boolean absent = id > count / 2 && random.nextInt(9) == 0;
            rows.add(new Reading(
                    id,
                    absent ? null : n[0] * 3L,
                    n[1] - 20,
                    n[0] / 4.0,
                    n[1],
                    BigDecimal.valueOf(n[2], 1),
                    "Text " + n[2],
                    LocalDate.ofEpochDay(n[3]),
                    Instant.ofEpochSecond(n[0]),
                    LocalDate.ofEpochDay(n[1]).atStartOfDay(),
                    n[0] % 2 == 0,
                    DayOfWeek.MONDAY.plus(id * 7L / count),
                    absent ? Optional.empty() : Optional.of("t" + n[3])));
        }
        return rows;
    }

    private static <T> T unlessNull(Long number, Function<Long, T> value) {
        return number == null ? null : value.apply(number);
    }

    static Fn<Reading, Object> column(Random random) {
        List<Fn<Reading, Object>> columns = List.of(
                Reading::id,
                Reading::whole,
                Reading::small,
                Reading::real,
                Reading::ratio,
                Reading::amount,
                Reading::text,
                Reading::day,
                Reading::at,
                Reading::local,
                Reading::flag,
                Reading::weekday,
                r -> r.tag().orElse(null),
                r -> r.id() % 97 * 1_000_000_007L,
                r -> (short) r.small(),
                r -> (char) r.small(),
                r -> r.small() > 5 ? r.text() : "t3",
                r -> r.small() % 3 == 0 ? null : r.whole(),
                r -> r.amount() == null ? BigDecimal.ONE : r.amount().add(r.amount()),
                r -> r.real() == null ? -0.0 : -r.real(),
                r -> r.text() == null || r.text().isEmpty() ? "" : r.text().substring(1),
                r -> r.small() % 2 == 0 ? (Object) r.small() : (Object) r.whole(),
                r -> r.local() == null ? null : r.local().toLocalDate(),
                r -> r.text() == null || r.text().length() < 2 ? "" : r.text().substring(0, 1));
        return columns.get(random.nextInt(columns.size()));
    }

    static Fn<Reading, Object> key(Random random) {
        Fn<Reading, Object> a = column(random);
        Fn<Reading, Object> b = column(random);
        Fn<Reading, Object> c = column(random);
        return switch (random.nextInt(6)) {
            case 0, 1 -> r -> new Two(a.apply(r), b.apply(r));
            case 2 -> r -> new Two(new Pair<>(a.apply(r), b.apply(r)), c.apply(r));
            default -> a;
        };
    }

    /** Functions of {@link #drifting} rows whose results are kept for each entry of a dictionary, or each combination. */
    static List<Fn<Reading, Object>> computed() {
        Fn<Reading, String> label = r -> String.format("%s/%d", r.weekday(), r.small() / 8);
        return List.of(
                r -> r.small() % 13,
                r -> r.whole() == null ? null : (Object) (r.whole() / 7),
                r -> r.day().getDayOfMonth(),
                r -> r.day().plusDays(3),
                r -> r.text().hashCode() % 11L,
                r -> r.text().toUpperCase(Locale.ROOT).substring(2),
                r -> r.tag().orElse("none") + r.flag(),
                r -> r.amount().add(r.amount()),
                r -> r.flag() ? r.text() : r.tag().orElse(null),
                r -> r.flag() ? label.apply(r) : label.apply(r) + r.id() % 2,
                r -> new Two(r.small() / 9, r.weekday().name()),
                r -> new Two(r.small() % 5, new Pair<>(r.small() % 5, r.day().getMonthValue())));
    }

    static Pred<Reading> test(Random random) {
        int n = random.nextInt(12);
        String text = TEXTS[n];
        double real = REALS[n % REALS.length];
        BigDecimal amount = BigDecimal.valueOf(n * 5L, 1);
        Instant at = Instant.ofEpochSecond(n - 3, -1);
        List<Pred<Reading>> tests = List.of(
                r -> r.id() % 7 != n,
                r -> r.id() > n * 300,
                r -> r.whole() != null && r.whole() > n,
                r -> r.small() + 3 < n,
                r -> r.real() != null && !(r.real() < real),
                r -> r.real() != null && Double.compare(r.real(), real) <= 0,
                r -> r.ratio() != (float) real,
                r -> r.amount() != null && r.amount().compareTo(amount) >= 0,
                r -> !amount.equals(r.amount()),
                r -> r.text() != null && r.text().compareTo(text) > 0,
                r -> text.equals(r.text()) || r.text() == null,
                r -> r.at() != null && r.at().isAfter(at),
                r -> r.tag().isEmpty() || r.weekday() == DayOfWeek.FRIDAY,
                r -> r.small() != n * 100 || r.flag());
        return tests.get(random.nextInt(tests.size()));
    }
}
