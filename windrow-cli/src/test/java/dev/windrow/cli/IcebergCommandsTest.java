package dev.windrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.cli.data.DataCommands;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergCommandsTest {
    @TempDir
    Path directory;

    private static String windrow(String command, Object... arguments) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        DataCommands.run(
                command,
                Stream.of(arguments).map(Object::toString).toList(),
                new PrintStream(printed),
                new PrintStream(printed));
        return printed.toString(StandardCharsets.UTF_8);
    }

    @Test
    void theCommandsWriteAndReadATable() throws IOException {
        Path csv =
                Files.writeString(directory.resolve("sales.csv"), "id,day,price\n1,2025-01-01,2.50\n2,2025-01-02,\n");
        Path table = directory.resolve("sales");
        assertThat(windrow("convert", csv, table, "--format", "iceberg", "--partition-by", "month(day),bucket(2,id)"))
                .startsWith("Wrote 2 rows");
        assertThat(windrow("convert", csv, table, "--format", "iceberg")).contains("Add --overwrite");
        assertThat(windrow("convert", csv, table, "--format", "iceberg", "--overwrite"))
                .startsWith("Wrote 2 rows");

        assertThat(windrow("count", table)).isEqualTo("2\n");
        assertThat(windrow("count", table.resolve("metadata/v1.metadata.json"))).isEqualTo("0\n");
        assertThat(windrow("head", table)).contains("2025-01-02", "2.50");
        assertThat(windrow("schema", table)).contains("IcebergTable.open(", "LocalDate day", "BigDecimal price");
        assertThat(windrow("convert", table, directory.resolve("back.csv"))).startsWith("Wrote 2 rows");
        assertThat(Files.readAllLines(directory.resolve("back.csv")))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(csv));
    }
}
