package dev.windrow.internal.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.WindrowException;
import dev.windrow.io.Csv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that is cut is read from its bytes while its rows are plain. One that is not goes through the parser alone. */
class PlainRowsTest {
    private static final String[] ODD_NUMBERS = {
        "-0",
        "007",
        "+5",
        " 5",
        "\"5\"",
        "",
        "-",
        "5-",
        "1e3",
        "2147483648",
        "-2147483648",
        "9223372036854775807",
        "12345678é",
        "\\N"
    };
    private static final String[] ODD_TEXTS = {
        "",
        " ",
        " a ",
        "\\N",
        "\\x",
        "\"\"",
        "\"a,b\"",
        "\"a\"\"b\"",
        "\"a\nb\"",
        "5\" nail",
        "\"a\"b",
        "é",
        "\u4e2d\uD83C\uDF31",
        "\uFFFD",
        "\t"
    };

    record Row(long wide, int narrow, String text, Double real, LocalDate day) {}

    @TempDir
    Path directory;

    @Test
    void bothGiveTheSameRowsOrTheSameError() throws IOException {
        int readable = 0;
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder("wide,skipped,narrow,text,real,day\n");
            for (int row = 0; row < 40; row++) {
                text.append(String.join(
                        ",",
                        number(random, 63),
                        text(random),
                        number(random, 31),
                        text(random),
                        number(random, 20) + (random.nextBoolean() ? "" : ".25"),
                        random.nextBoolean() ? "" : "2024-02-29"));
                text.append(
                        random.nextInt(100) == 0
                                ? List.of("\r", "\n\n", ",\n").get(seed % 3)
                                : seed % 2 == 0 ? "\n" : "\r\n");
            }
            Path file = Files.writeString(directory.resolve("a.csv"), text);
            Object parsed = outcome(file, 1 << 20, 4096);
            assertThat(outcome(file, 100 + random.nextInt(900), 60 + random.nextInt(400)))
                    .as("seed %d", seed)
                    .isEqualTo(parsed);
            readable += parsed instanceof List ? 1 : 0;
        }
        assertThat(readable).isBetween(60, 280);
    }

    private static Object outcome(Path file, int split, int buffer) throws IOException {
        try {
            return Reads.rows(file, Csv.of(Row.class), split, buffer);
        } catch (WindrowException e) {
            return e.getMessage();
        }
    }

    private static String number(Random random, int bits) {
        return random.nextInt(150) == 0
                ? ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)]
                : Long.toString(random.nextLong() >> (63 - random.nextInt(bits + 1)));
    }

    private static String text(Random random) {
        return random.nextInt(12) == 0
                ? ODD_TEXTS[random.nextInt(ODD_TEXTS.length)]
                : "abcdefghijklmnopqrstuvwxyz".substring(0, 1 + random.nextInt(25));
    }
}
