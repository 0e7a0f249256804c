package dev.windrow.parquet.test;

import dev.windrow.Pair;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Seeded rows with every type, nulls at every level, and both repeated and unique values. */
final class Samples {
    enum Color {
        RED,
        GREEN,
        BLUE
    }

    record Flat(
            boolean flag,
            byte tiny,
            short small,
            int number,
            long id,
            float ratio,
            double amount,
            char letter,
            Boolean maybe,
            Integer count,
            Long rare,
            String word,
            String text,
            byte[] bytes,
            BigDecimal price,
            BigInteger huge,
            LocalDate day,
            LocalTime time,
            LocalDateTime local,
            Instant instant,
            UUID uuid,
            Color color,
            Optional<String> note,
            OptionalLong size) {}

    record Point(int x, Double y) {}

    record Line(String product, List<Point> points, Optional<Point> origin) {}

    record Nested(
            long id,
            List<String> tags,
            List<List<Integer>> grid,
            Map<String, List<Long>> index,
            Line line,
            List<Line> lines,
            Set<Color> colors,
            float[] vector,
            Pair<String, Point> pair,
            Optional<List<Optional<Boolean>>> votes) {}

    private final Random random;

    private Samples(long seed) {
        random = new Random(seed);
    }

    static List<Flat> flat(int count) {
        return IntStream.range(0, count).mapToObj(new Samples(1)::flatRow).toList();
    }

    static List<Nested> nested(int count) {
        return IntStream.range(0, count).mapToObj(new Samples(2)::nestedRow).toList();
    }

    private Flat flatRow(int row) {
        LocalDateTime local = LocalDateTime.of(1970, 1, 1, 0, 0).plus(random.nextLong() >> 12, ChronoUnit.MICROS);
        return new Flat(
                random.nextBoolean(),
                (byte) random.nextInt(),
                (short) random.nextInt(),
                row / 100 - 20,
                random.nextLong(),
                random.nextFloat() - 0.5f,
                random.nextInt(50) / 4.0,
                (char) ('a' + random.nextInt(26)),
                orNull(random.nextBoolean()),
                orNull(random.nextInt()),
                row % 3000 == 7 ? Long.valueOf(row) : null,
                orNull(word()),
                orNull(row < 1000 ? word() : "naïve 🌱 " + row),
                orNull(word().getBytes(StandardCharsets.UTF_8)),
                orNull(BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 2)),
                orNull(new BigInteger(120, random).subtract(BigInteger.ONE.shiftLeft(119))),
                orNull(LocalDate.ofEpochDay(random.nextInt(2000) - 1000)),
                orNull(local.toLocalTime()),
                orNull(local),
                orNull(local.toInstant(ZoneOffset.UTC)),
                orNull(new UUID(random.nextLong(), row)),
                orNull(color()),
                Optional.ofNullable(orNull(word())),
                row % 2 == 0 ? OptionalLong.empty() : OptionalLong.of(row));
    }

    private Nested nestedRow(int row) {
        Map<String, List<Long>> index = new LinkedHashMap<>();
        for (int i = random.nextInt(3); i > 0; i--) {
            index.put(word(), list(random::nextLong));
        }
        return new Nested(
                row,
                list(this::word),
                list(() -> list(() -> random.nextInt(9))),
                orNull(index),
                orNull(line()),
                list(this::line),
                orNull(new LinkedHashSet<>(List.of(color(), color()))),
                orNull(new float[] {random.nextFloat(), row}),
                orNull(Pair.of(orNull(word()), orNull(point()))),
                Optional.ofNullable(orNull(List.of(Optional.empty(), Optional.of(random.nextBoolean())))));
    }

    private Line line() {
        return new Line(orNull(word()), list(this::point), Optional.ofNullable(orNull(point())));
    }

    private Point point() {
        return new Point(random.nextInt(), orNull(random.nextDouble()));
    }

    private <T> List<T> list(Supplier<T> element) {
        List<T> list = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            list.add(orNull(element.get()));
        }
        return orNull(list);
    }

    private Color color() {
        return Color.values()[random.nextInt(3)];
    }

    private String word() {
        return "ab".repeat(random.nextInt(12));
    }

    private <T> T orNull(T value) {
        return random.nextInt(5) == 0 ? null : value;
    }
}
