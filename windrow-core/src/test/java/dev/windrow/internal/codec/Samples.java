package dev.windrow.internal.codec;

import dev.windrow.Pair;
import dev.windrow.internal.base.Casts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random values by type. Small ranges make equal and nearly equal keys common. */
final class Samples {
    enum Colour {
        RED,
        GREEN {},
        BLUE
    }

    sealed interface Shape {}

    record Square(double side, Colour colour) implements Shape {}

    record Circle(long radius) implements Shape {}

    record Blank() implements Shape {}

    record Primitives(
            boolean flag, byte tiny, short small, char letter, int whole, long wide, float single, double real) {}

    record Mixed(
            String name, Integer boxed, Circle circle, Shape shape, byte[] bytes, LocalDate date, BigDecimal amount) {}

    private record Tree(List<Tree> children, int label) {}

    static final Class<?>[] RECORDS = {
        Square.class, Circle.class, Blank.class, Primitives.class, Mixed.class, Tree.class, Pair.class
    };

    private static final int[] CODE_POINTS = {
        0, 1, 'a', 'b', 0x7E, 0x7F, 0x80, 0xFF, 0x100, 0x7FE, 0x7FF, 0xD800, 0xDC00, 0xFF21, 0xFFFF, 0x1F331, 0x10FFFF
    };
    private static final double[] DOUBLES = {
        0.0,
        -0.0,
        Double.NaN,
        Double.longBitsToDouble(0xFFF8000000000123L),
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        -Double.MIN_NORMAL,
        Double.MAX_VALUE,
        0x1p63,
        -0x1p63,
        0x1p64,
        0.1
    };

    private final Random random;

    Samples(long seed) {
        random = new Random(seed);
    }

    /** Makes values that can be compared with each other. */
    Supplier<Object> type(int depth) {
        List<Supplier<Object>> leaves = leaves();
        if (depth == 0 || random.nextInt(3) == 0) {
            return orNull(leaves.get(random.nextInt(leaves.size())));
        }
        Supplier<Object> first = type(depth - 1);
        Supplier<Object> second = type(depth - 1);
        return orNull(
                switch (random.nextInt(6)) {
                    case 0 -> () -> random.nextBoolean() ? list(first) : new LinkedList<>(list(first));
                    case 1 ->
                        () -> random.nextBoolean() ? new HashSet<>(list(first)) : new LinkedHashSet<>(list(first));
                    case 2 -> () -> map(first, second);
                    case 3 -> () -> Optional.ofNullable(first.get());
                    case 4 -> () -> list(first).toArray();
                    default -> () -> Pair.of(first.get(), second.get());
                });
    }

    List<Supplier<Object>> leaves() {
        return List.of(
                this::number,
                this::string,
                this::bytes,
                this::colour,
                this::shape,
                this::date,
                this::time,
                this::offset,
                random::nextBoolean,
                () -> (char) whole(),
                () -> new UUID(whole(), whole()),
                () -> Instant.ofEpochSecond(whole() >> 12, random.nextInt(2) * 999_999_999),
                () -> Duration.ofSeconds(whole(), random.nextInt(3)),
                () -> date().atTime(time()),
                () -> time().atOffset(offset()),
                () -> date().atTime(time()).atOffset(offset()),
                () -> LocalDateTime.of(2024, 10, 27, random.nextInt(4), 30)
                        .atZone(pick(ZoneId.of("Europe/Paris"), ZoneId.of("Europe/Rome"), offset()))
                        .plusHours(random.nextInt(2)),
                () -> Year.of(date().getYear()),
                () -> YearMonth.from(date()),
                () -> MonthDay.from(date()),
                () -> IntStream.generate(() -> (int) whole())
                        .limit(random.nextInt(3))
                        .toArray(),
                () -> new double[] {real(), real()},
                () -> new Primitives(
                        random.nextBoolean(),
                        (byte) -random.nextInt(2),
                        (short) -random.nextInt(2),
                        (char) -random.nextInt(2),
                        (int) whole(),
                        whole(),
                        (float) real(),
                        real()),
                () -> new Mixed(
                        pick(null, "", "a"),
                        pick(null, -1),
                        pick(null, new Circle(1)),
                        pick(null, shape()),
                        pick(null, bytes()),
                        pick(null, date()),
                        pick(null, decimal())),
                () -> tree(3));
    }

    Object number() {
        return switch (random.nextInt(10)) {
            case 0 -> (byte) whole();
            case 1 -> (short) whole();
            case 2 -> (int) whole();
            case 3, 4 -> whole();
            case 5 ->
                BigInteger.valueOf(whole())
                        .shiftLeft(pick(0, 0, 1, 70, 1400))
                        .add(BigInteger.valueOf(random.nextInt(2)));
            case 6 -> (float) real();
            case 7 -> real();
            default -> decimal();
        };
    }

    private long whole() {
        return switch (random.nextInt(4)) {
            case 0 -> random.nextLong() >> random.nextInt(64);
            case 1 -> pick(1L, -1L) * (1L << random.nextInt(64)) + random.nextInt(3) - 1;
            default -> random.nextInt(7) - 3;
        };
    }

    private double real() {
        return switch (random.nextInt(5)) {
            case 0 -> DOUBLES[random.nextInt(DOUBLES.length)];
            case 1 -> Double.longBitsToDouble(pick(random.nextLong(), whole()));
            case 2 -> Math.scalb((double) whole(), random.nextInt(60) - 50);
            default -> whole() / pick(1.0, 2.0, 10.0);
        };
    }

    private BigDecimal decimal() {
        double real = real();
        BigDecimal decimal = Double.isFinite(real) && random.nextInt(3) == 0
                ? new BigDecimal(real).add(BigDecimal.valueOf(random.nextInt(3) - 1, 30))
                : BigDecimal.valueOf(whole(), pick(0, 1, 1, 2, 18, 19, -3, 401, -400, 5000));
        return decimal.setScale(decimal.scale() + pick(0, 0, 1, 25, 100));
    }

    private String string() {
        StringBuilder text = new StringBuilder("x".repeat(pick(0, 0, 0, 62, 126)));
        for (int i = random.nextInt(4); i > 0; i--) {
            text.appendCodePoint(CODE_POINTS[random.nextInt(CODE_POINTS.length)]);
        }
        return text.toString();
    }

    private byte[] bytes() {
        byte[] bytes = new byte[random.nextInt(4)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = pick(0, 1, 2, 127, 128, 255).byteValue();
        }
        return bytes;
    }

    private Colour colour() {
        return pick(Colour.values());
    }

    private Shape shape() {
        return pick(new Square(real(), pick(null, colour())), new Circle(whole()), new Blank());
    }

    private Tree tree(int depth) {
        return new Tree(depth == 0 ? List.of() : Casts.as(list(() -> tree(depth - 1))), random.nextInt(2));
    }

    private LocalDate date() {
        return pick(
                LocalDate.MIN, LocalDate.MAX, LocalDate.ofEpochDay(whole() >> 30), LocalDate.ofEpochDay(whole() % 99));
    }

    private LocalTime time() {
        return pick(LocalTime.MAX, LocalTime.of(random.nextInt(3), 0), LocalTime.ofSecondOfDay(random.nextInt(86_400)));
    }

    private ZoneOffset offset() {
        return ZoneOffset.ofHours(pick(-18, 0, 1, 2, 18));
    }

    private List<Object> list(Supplier<Object> element) {
        return new ArrayList<>(Stream.generate(element).limit(random.nextInt(4)).toList());
    }

    private Map<Object, Object> map(Supplier<Object> key, Supplier<Object> value) {
        Map<Object, Object> map = random.nextBoolean() ? new HashMap<>() : new LinkedHashMap<>();
        list(key).forEach(each -> map.put(each, value.get()));
        return map;
    }

    private Supplier<Object> orNull(Supplier<Object> values) {
        return () -> random.nextInt(12) == 0 ? null : values.get();
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
