package dev.windrow.interop;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows of the types that Spark has too, and their schemas in Spark's words. */
final class Samples {
    static final String FLAT_SCHEMA = "id BIGINT, flag BOOLEAN, small SMALLINT, count INT, ratio FLOAT, amount DOUBLE,"
            + " text STRING, price DECIMAL(38,18), day DATE, local TIMESTAMP_NTZ, instant TIMESTAMP, uuid STRING, level STRING";

    static final String NESTED_SCHEMA = "flat STRUCT<" + FLAT_SCHEMA + ">, bytes BINARY, tags ARRAY<STRING>,"
            + " lines ARRAY<STRUCT<product STRING, sizes ARRAY<INT>>>, stock MAP<STRING, BIGINT>";

    private static final List<String> TEXTS =
            Arrays.asList("plain", "", null, " padded ", "a,b", "5\" nail", "two\nlines", "back\\slash", "naïve 🌱");

    enum Level {
        LOW,
        HIGH
    }

    record Flat(
            long id,
            boolean flag,
            short small,
            Integer count,
            float ratio,
            Double amount,
            String text,
            BigDecimal price,
            LocalDate day,
            LocalDateTime local,
            Instant instant,
            UUID uuid,
            Level level) {}

    record Line(String product, List<Integer> sizes) {}

    record Nested(Flat flat, byte[] bytes, List<String> tags, List<Line> lines, Map<String, Long> stock) {}

    private final Random random = new Random(1);

    private Samples() {}

    static List<Flat> flat(int count) {
        return IntStream.range(0, count).mapToObj(new Samples()::flatRow).toList();
    }

    static List<Nested> nested(int count) {
        return IntStream.range(0, count).mapToObj(new Samples()::nestedRow).toList();
    }

    private Flat flatRow(int row) {
        Instant instant = Instant.EPOCH.plus(random.nextLong() >> 13, ChronoUnit.MICROS);
        return new Flat(
                row % 7 == 0 ? random.nextLong() : row,
                random.nextBoolean(),
                (short) random.nextInt(),
                orNull(random.nextInt()),
                random.nextFloat(),
                orNull(random.nextGaussian() * 1e9),
                text(),
                orNull(BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 2)),
                orNull(LocalDate.ofEpochDay(random.nextInt(-9000, 30_000))),
                orNull(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)),
                orNull(instant),
                orNull(new UUID(random.nextLong(), row)),
                orNull(Level.values()[row % 2]));
    }

    private Nested nestedRow(int row) {
        Map<String, Long> stock = new LinkedHashMap<>();
        for (int i = random.nextInt(3); i > 0; i--) {
            stock.put("shop " + i, orNull(random.nextLong()));
        }
        return new Nested(
                orNull(flatRow(row)),
                orNull(new byte[] {(byte) row, -1}),
                list(this::text),
                list(() -> new Line(text(), list(random::nextInt))),
                orNull(stock));
    }

    private String text() {
        return TEXTS.get(random.nextInt(TEXTS.size()));
    }

    private <T> List<T> list(Supplier<T> element) {
        return orNull(Stream.generate(element)
                .limit(random.nextInt(4))
                .map(this::orNull)
                .toList());
    }

    private <T> T orNull(T value) {
        return random.nextInt(6) == 0 ? null : value;
    }
}
