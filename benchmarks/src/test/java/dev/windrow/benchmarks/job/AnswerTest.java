package dev.windrow.benchmarks.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswerTest {
    @Test
    void rowsAreComparedByValueInAnyOrder() throws IOException {
        long digest = rows(List.of("a", 1L), List.of("b", new BigDecimal("2.50")));

        assertThat(rows(List.of("b", 2.5), List.of("a", 1))).isEqualTo(digest);
        assertThat(rows(List.of("a", 2.5), List.of("b", 1))).isNotEqualTo(digest);
        assertThat(rows(List.of("a", 1))).isNotEqualTo(digest);
    }

    @Test
    void aFoldNoticesValuesUnderTheWrongKey() {
        assertThat(Digests.mix(1, 10) + Digests.mix(2, 20)).isNotEqualTo(Digests.mix(1, 20) + Digests.mix(2, 10));
    }

    @Test
    void filesAreComparedInOrderWhateverTheirParts(@TempDir Path directory) throws IOException {
        long digest = files(directory.resolve("whole"), "time,amount\n1,5\n2,6\n");

        assertThat(files(directory.resolve("parts"), "1,5\n", "2,6\n")).isEqualTo(digest);
        assertThat(files(directory.resolve("swapped"), "2,6\n", "1,5\n")).isNotEqualTo(digest);
    }

    private static long rows(List<?>... rows) throws IOException {
        return Answer.ofRows(List.of(rows), row -> row).digest();
    }

    private static long files(Path directory, String... parts) throws IOException {
        Files.createDirectories(directory);
        for (int i = 0; i < parts.length; i++) {
            Files.writeString(directory.resolve("part-" + i), parts[i]);
        }
        return Answer.ofFiles(directory).digest();
    }
}
