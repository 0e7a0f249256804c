package dev.windrow.behaviour.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Pipe;
import dev.windrow.io.Csv;
import dev.windrow.json.JsonLines;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclaredDecimalsTest extends ReadingTest {
    private Pipe<String> read(boolean json, int precision, String... numbers) {
        Schema schema = Schema.of(Schema.Field.decimal("price", precision, 2));
        String text = Stream.of(numbers)
                .map(number -> json ? "{\"price\":" + number + "}\n" : number + "\n")
                .collect(Collectors.joining("", json ? "" : "price\n", ""));
        return ctx.read(
                        file("in.txt", text),
                        json
                                ? JsonLines.of(Row.class).schema(schema)
                                : Csv.of(Row.class).schema(schema))
                .map(row -> row.getBigDecimal("price").toString());
    }

    @ParameterizedTest
    @CsvSource({"true,5", "false,5", "true,18", "false,18", "true,30"})
    void textIsHeldToTheDeclaredDigits(boolean json, int precision) {
        assertThat(read(json, precision, "6.5", "-6.58", "7", "999.99").collect())
                .containsExactly("6.50", "-6.58", "7.00", "999.99");
        assertThat(read(json, precision, "6.5", "1.500", "1e2", "2").collect())
                .containsExactly("6.50", "1.50", "100.00", "2.00");
        assertFails(read(json, precision, "6.5", "1.125"), "1.125 does not fit");
        assertFails(read(json, precision, "6.5", "1" + "0".repeat(precision - 2) + ".00"), "does not fit");
    }
}
