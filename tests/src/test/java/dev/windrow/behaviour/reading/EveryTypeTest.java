package dev.windrow.behaviour.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.schema.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/** Every type that a file can hold comes back from every format as it was written. */
class EveryTypeTest extends ReadingTest {
    /** More than one batch, and enough for a writer to compose its handles. */
    private static final int MANY = 2500;

    record Primitives(
            boolean flag, char letter, byte tiny, short small, int medium, long large, float single, double real) {}

    record Boxes(
            int id,
            Boolean flag,
            Character letter,
            Byte tiny,
            Short small,
            Integer medium,
            Long large,
            Float single,
            Double real) {}

    record Values(int id, String text, byte[] bytes, BigInteger whole, BigDecimal exact, UUID uuid, DayOfWeek day) {}

    record Times(
            int id,
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            Instant instant,
            OffsetDateTime offset,
            ZonedDateTime zoned,
            YearMonth month,
            Duration length) {}

    record Maybes(
            int id,
            Optional<String> text,
            Optional<DayOfWeek> day,
            Optional<LocalDate> date,
            OptionalInt medium,
            OptionalLong large,
            OptionalDouble real) {}

    record Nested(Primitives primitives, Boxes boxes, Values values, Times times, Optional<Maybes> maybes) {}

    record Wrapped<T>(T content) {}

    record Containers(
            List<Nested> records,
            List<List<Integer>> lists,
            Set<DayOfWeek> set,
            long[] longs,
            String[] strings,
            List<Optional<String>> maybes,
            Map<String, List<Double>> byText,
            SortedMap<LocalDate, Wrapped<BigDecimal>> byDate,
            Optional<Map<Integer, byte[]>> byNumber) {}

    record Tree(int id, Tree left, List<Tree> others) {}

    private static final List<Primitives> PRIMITIVES = List.of(
            new Primitives(
                    false,
                    ' ',
                    Byte.MIN_VALUE,
                    Short.MIN_VALUE,
                    Integer.MIN_VALUE,
                    Long.MIN_VALUE,
                    -Float.MAX_VALUE,
                    -Double.MAX_VALUE),
            new Primitives(
                    true,
                    '\uFFFF',
                    Byte.MAX_VALUE,
                    Short.MAX_VALUE,
                    Integer.MAX_VALUE,
                    Long.MAX_VALUE,
                    Float.MIN_VALUE,
                    Double.MIN_VALUE),
            new Primitives(true, '"', (byte) 0, (short) 0, 0, 0, -0f, -0d),
            new Primitives(false, 'é', (byte) -1, (short) -1, -1, -1, Float.NaN, Double.NEGATIVE_INFINITY),
            new Primitives(false, ',', (byte) 7, (short) 7, 7, (1L << 53) + 1, 0.1f, 1.234));

    private static final List<Boxes> BOXES = List.of(
            new Boxes(1, null, null, null, null, null, null, null, null),
            new Boxes(
                    2,
                    true,
                    'x',
                    Byte.MIN_VALUE,
                    Short.MAX_VALUE,
                    Integer.MIN_VALUE,
                    Long.MAX_VALUE,
                    Float.POSITIVE_INFINITY,
                    Double.NaN),
            new Boxes(3, false, '\n', (byte) 0, (short) 0, 0, 0L, 0f, 0d));

    private static final List<Values> VALUES = List.of(
            new Values(1, null, null, null, null, null, null),
            new Values(2, "", new byte[0], BigInteger.ZERO, BigDecimal.ZERO, new UUID(0, 0), DayOfWeek.MONDAY),
            new Values(
                    3,
                    " a,\"b\"\r\n\\N \uFFFD \uD83C\uDF3E\u0001",
                    new byte[] {-128, 0, 127, -1},
                    BigInteger.TEN.pow(38).subtract(BigInteger.ONE),
                    new BigDecimal("-99999999999999999999.999999999999999999"),
                    new UUID(-1, Long.MIN_VALUE),
                    DayOfWeek.SUNDAY),
            new Values(
                    4,
                    "null",
                    new byte[300],
                    BigInteger.valueOf(Long.MIN_VALUE),
                    new BigDecimal("3.50"),
                    new UUID(1, 2),
                    DayOfWeek.FRIDAY));

    private static final List<Times> TIMES = List.of(
            new Times(1, null, null, null, null, null, null, null, null),
            new Times(
                    2,
                    LocalDate.of(1, 1, 1),
                    LocalTime.MIDNIGHT,
                    LocalDateTime.parse("0001-01-01T00:00"),
                    Instant.parse("1969-12-31T23:59:59.999999Z"),
                    OffsetDateTime.parse("1582-10-10T01:02:03-18:00"),
                    ZonedDateTime.parse("2023-10-29T02:30+01:00[Europe/Oslo]"),
                    YearMonth.of(1, 1),
                    Duration.ofNanos(-1)),
            new Times(
                    3,
                    LocalDate.of(12_345, 12, 31),
                    LocalTime.parse("23:59:59.999999"),
                    LocalDateTime.parse("9999-12-31T23:59:59.999999"),
                    Instant.parse("9999-12-31T23:59:59Z"),
                    OffsetDateTime.parse("2024-02-29T00:00:00.000000001+05:45"),
                    ZonedDateTime.parse("2000-01-01T00:00Z"),
                    YearMonth.of(12_345, 12),
                    Duration.ofSeconds(Long.MAX_VALUE)));

    private static final List<Maybes> MAYBES = List.of(
            new Maybes(
                    1,
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    OptionalInt.empty(),
                    OptionalLong.empty(),
                    OptionalDouble.empty()),
            new Maybes(
                    2,
                    Optional.of(""),
                    Optional.of(DayOfWeek.TUESDAY),
                    Optional.of(LocalDate.EPOCH),
                    OptionalInt.of(0),
                    OptionalLong.of(Long.MIN_VALUE),
                    OptionalDouble.of(-0d)));

    @ParameterizedTest
    @EnumSource
    void scalars(AnyFormat format) {
        assertReadBack(format, Primitives.class, PRIMITIVES);
        assertReadBack(format, Boxes.class, BOXES);
        assertReadBack(format, Values.class, VALUES);
        assertReadBack(format, Times.class, TIMES);
        assertReadBack(format, Maybes.class, MAYBES);
    }

    @ParameterizedTest
    @EnumSource(names = "CSV", mode = Mode.EXCLUDE)
    void recordsListsAndMaps(AnyFormat format) {
        List<Nested> nested = new ArrayList<>();
        for (int i = 0; i < PRIMITIVES.size(); i++) {
            nested.add(new Nested(
                    at(PRIMITIVES, i), at(BOXES, i), at(VALUES, i), at(TIMES, i), Optional.of(at(MAYBES, i))));
        }
        nested.add(new Nested(null, null, null, null, Optional.empty()));
        assertReadBack(format, Nested.class, nested);

        nested.add(null);
        assertReadBack(
                format,
                Containers.class,
                List.of(
                        new Containers(null, null, null, null, null, null, null, null, Optional.empty()),
                        new Containers(
                                List.of(),
                                List.of(),
                                Set.of(),
                                new long[0],
                                new String[0],
                                List.of(),
                                Map.of(),
                                new TreeMap<>(),
                                Optional.of(Map.of())),
                        new Containers(
                                nested,
                                Arrays.asList(List.of(), null, Arrays.asList(1, null)),
                                Set.of(DayOfWeek.MONDAY, DayOfWeek.SUNDAY),
                                new long[] {Long.MIN_VALUE, 0},
                                new String[] {null, ""},
                                List.of(Optional.empty(), Optional.of("x")),
                                Collections.singletonMap("", null),
                                new TreeMap<>(Map.of(LocalDate.EPOCH, new Wrapped<>(new BigDecimal("0.25")))),
                                Optional.of(Map.of(-1, new byte[] {1}, 2, new byte[0])))));
    }

    @ParameterizedTest
    @EnumSource(names = {"JSON", "AVRO"})
    void recordsThatHoldThemselves(AnyFormat format) {
        Tree leaf = new Tree(0, null, List.of());
        List<Tree> trees = new ArrayList<>(List.of(leaf));
        for (int i = 1; i < 12; i++) {
            Tree last = trees.get(i - 1);
            trees.add(i % 3 == 0 ? new Tree(i, leaf, List.of(leaf, last)) : new Tree(i, last, null));
        }
        assertReadBack(format, Tree.class, trees);
    }

    private static <T> T at(List<T> samples, int index) {
        return samples.get(index % samples.size());
    }

    private <T> void assertReadBack(AnyFormat format, Class<T> type, List<T> samples) {
        Path file = directory.resolve(type.getSimpleName() + format.extension);
        ctx.parallelize(IntStream.range(0, MANY).mapToObj(i -> at(samples, i)).toList(), 1)
                .write(file, format.of(type));

        assertSame(ctx.read(file, format.of(type)).collect(), type, samples);

        // A copy through rows that know nothing of the class loses nothing either.
        if (format == AnyFormat.JSON && type == Containers.class) {
            // But in JSON a map looks like a record, whose absent members are null.
            return;
        }
        Path copy = directory.resolve(type.getSimpleName() + "Copy" + format.extension);
        ctx.read(file, format.of(Row.class)).write(copy, format.of(Row.class));
        assertSame(ctx.read(copy, format.of(type)).collect(), type, samples);
        assertSame(ctx.read(copy, format.of(Row.class)).map(row -> row.to(type)).collect(), type, samples);
    }

    private static <T> void assertSame(List<T> read, Class<T> type, List<T> samples) {
        assertThat(read).hasSize(MANY);
        // Comparing field by field is slow, and a stride that is prime meets every sample in every batch.
        for (int i = 0; i < MANY; i += 53) {
            assertThat(read.get(i))
                    .as("row %d of %s", i, type.getSimpleName())
                    .usingRecursiveComparison()
                    .withComparatorForType(Double::compare, Double.class)
                    .withComparatorForType(Float::compare, Float.class)
                    .isEqualTo(at(samples, i));
        }
    }
}
