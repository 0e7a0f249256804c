package dev.windrow.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Pair;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTest extends JsonFixture {
    enum Size {
        SMALL,
        LARGE
    }

    record Tree(String name, List<Tree> children) {}

    record Loose(
            Optional<Integer> count,
            Optional<Long> big,
            Optional<Double> real,
            Optional<Float> rough,
            Optional<BigDecimal> exact,
            Optional<LocalDate> day,
            Optional<Size> size,
            Optional<String> text,
            Optional<Set<Integer>> set,
            Optional<Map<Integer, int[]>> map) {}

    @Test
    void everyTypeComesBack() {
        record Everything(
                char letter,
                byte tiny,
                boolean flag,
                BigDecimal amount,
                BigInteger huge,
                Instant instant,
                ZonedDateTime zoned,
                UUID id,
                byte[] bytes,
                long[] numbers,
                Set<Size> sizes,
                SortedMap<LocalDate, List<Optional<String>>> nested,
                Optional<Tree> tree,
                OptionalDouble maybe,
                Pair<String, Pair<Size, Short>> generic,
                Map<String, Object> anything) {}
        Everything row = new Everything(
                '\n',
                (byte) -128,
                true,
                new BigDecimal("2.50"),
                BigInteger.TEN.pow(40),
                Instant.parse("1200-01-01T00:00:00.000000001Z"),
                ZonedDateTime.parse("2024-03-31T03:00+02:00[Europe/Paris]"),
                new UUID(1, 2),
                new byte[] {0, -1},
                new long[] {Long.MIN_VALUE},
                Set.of(Size.LARGE),
                new TreeMap<>(Map.of(LocalDate.of(2024, 1, 1), List.of(Optional.of(""), Optional.empty()))),
                Optional.of(new Tree("root", Arrays.asList(new Tree("leaf", List.of()), null))),
                OptionalDouble.of(Double.NEGATIVE_INFINITY),
                Pair.of(null, Pair.of(Size.SMALL, (short) 3)),
                Map.of("a", List.of(1L, new BigDecimal("0.10"), true, Map.of("b", "c"))));

        assertThat(roundTrip(Everything.class, List.of(row)))
                .usingRecursiveComparison()
                .isEqualTo(List.of(row));
    }

    @Test
    void anyBitsAndAnyTextComeBack() {
        record Bits(double real, float rough, String text, Map<String, Integer> keyed) {}
        Random random = new Random(11);
        String alphabet = "a\"\\\n\r\u0000\u2028\u00e9\uFEFF\uD83C\uDF31";
        Stream<Bits> generated = Stream.generate(() -> {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(6), 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
            return new Bits(
                    Double.longBitsToDouble(random.nextLong()),
                    Float.intBitsToFloat(random.nextInt()),
                    text.toString(),
                    Map.of(text.toString().replaceAll("\\p{Cs}", ""), 1));
        });
        List<Bits> rows = Stream.concat(Stream.of(new Bits(-0.0, -0f, null, null)), generated.limit(5000))
                .toList();

        assertThat(roundTrip(Bits.class, rows)).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    'count':3000000000        | (count): 3000000000 does not fit
                    'count':1.5               | 1.5 does not fit
                    'count':NaN               | fits only a double
                    'count':true              | found a boolean
                    'big':9223372036854775808 | does not fit
                    'big':1e999999999         | exponent
                    'real':9007199254740993   | does not fit
                    'real':1e400              | does not fit
                    'real':1e-400             | does not fit
                    'rough':16777217          | does not fit
                    'exact':'1,234'           | decimalComma()
                    'day':1700000000000       | does not say its unit
                    'day':'03/04/2024'        | dayFirst()
                    'size':'MEDIUM'           | [SMALL, LARGE]
                    'text':{'a':1}            | found an object
                    'set':[1,2,1]             | (set[2])
                    'map':{'1':[],'01':[]}    | repeats
                    'map':{'1':[2,null]}      | (map["1"][1])
                    """)
    void nothingIsNarrowedGuessedOrDropped(String member, String message) {
        assertThatThrownBy(() -> read(Loose.class, "{" + member + "}")).hasMessageContaining(message);
    }

    @Test
    void optionsSettleStringsAndLeaveNumbersAlone() throws IOException {
        record Sale(LocalDate day, double quoted, double bare, String code) {}
        Path file = save("a.json", "{'day':'03/04/2024','quoted':'1.234','bare':1.234,'code':1.10}");

        assertThat(context.read(file, JsonLines.of(Sale.class).dayFirst().decimalComma())
                        .collect())
                .containsExactly(new Sale(LocalDate.of(2024, 4, 3), 1234, 1.234, "1.10"));
    }

    @Test
    void aConstructorsExceptionIsTheCause() {
        record Positive(int value) {
            Positive {
                if (value < 0) {
                    throw new ArithmeticException("negative");
                }
            }
        }
        assertThatThrownBy(() -> read(Positive.class, "{'value':1}\n{'value':-1}"))
                .hasMessageContaining("line 2")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void whatJsonCannotHoldIsRefused() {
        record Odd(Map<List<String>, String> map) {}
        record Boxed(Object value) {}
        record Endless<T>(Endless<List<T>> next) {}

        assertThatIllegalArgumentException().isThrownBy(() -> JsonLines.of(String.class));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JsonLines.of(Odd.class))
                .withMessageContaining("Odd.map");
        assertThatIllegalArgumentException().isThrownBy(() -> JsonLines.of(Endless.class));
        assertThatThrownBy(() -> roundTrip(Boxed.class, List.of(new Boxed(new StringBuilder()))))
                .hasMessageContainingAll("Boxed.value", "StringBuilder");
        assertThatThrownBy(() -> roundTrip(Boxed.class, List.of(new Boxed(Map.of("\uDF31", 1)))))
                .hasMessageContaining("surrogate");
    }

    private <T> List<T> roundTrip(Class<T> type, List<T> rows) {
        Path file = directory.resolve("rows.jsonl");
        context.parallelize(rows, 2).write(file, JsonLines.of(type));
        return context.read(file, JsonLines.of(type)).collect();
    }
}
