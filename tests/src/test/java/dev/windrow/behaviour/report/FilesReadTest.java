package dev.windrow.behaviour.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.RunReport;
import dev.windrow.WindrowException;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.io.Csv;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FilesReadTest extends BehaviourTest {
    record Bale(long id, String field) {}

    @Test
    void theReportCountsFilesAndBytes() throws IOException {
        Path input = Files.createDirectory(directory.resolve("in"));
        Files.writeString(input.resolve("a.csv"), "id,field\n1,north\n");
        Files.writeString(input.resolve("b.csv"), "id,field\n2,river\n3,hill\n");
        Path output = directory.resolve("bales.parquet");

        ctx.read(input, Csv.of(Bale.class)).write(output, Parquet.of(Bale.class));

        RunReport report = ctx.lastRun();
        assertThat(report.filesRead()).isEqualTo(2);
        assertThat(report.bytesRead()).isEqualTo(41);
        assertThat(report.filesWritten()).isEqualTo(1);
        assertThat(report.bytesWritten()).isEqualTo(Files.size(output));
        assertThat(report.toString()).contains("Read 2 files, 41 B", "Wrote 1 file");
        report.writeHtml(directory.resolve("report.html"));
        assertThat(directory.resolve("report.html")).content().contains("2 files, 41 B");

        assertThatThrownBy(() -> ctx.read(input, Csv.of(Bale.class)).write(output, Parquet.of(Bale.class)))
                .isInstanceOf(WindrowException.class);
        assertThat(ctx.lastRun().filesWritten()).isZero();
    }

    @Test
    void aLargeFileCountsOnceAndItsFirstRowsNeedLittleOfIt() throws IOException {
        Path file = Files.writeString(
                directory.resolve("large.csv"), "id,field\n" + "7,\"the long field\"\n".repeat(200_000));
        long size = Files.size(file);

        assertThat(ctx.read(file, Csv.of(Bale.class)).count()).isEqualTo(200_000);
        assertThat(ctx.lastRun().filesRead()).isEqualTo(1);
        assertThat(ctx.lastRun().bytesRead()).isBetween(size, size + size / 4);

        assertThat(ctx.read(file, Csv.of(Bale.class)).take(3)).hasSize(3);
        assertThat(ctx.lastRun().chores()).isEmpty();
        assertThat(ctx.lastRun().bytesRead()).isBetween(1L, size / 3);
    }

    @Test
    void aTableCountsItsDataFiles() {
        Path table = directory.resolve("table");
        Table.write(
                ctx.range(100).map(n -> new Bale(n, "f")),
                table,
                Bale.class,
                BucketSpec.of(BucketScheme.SPARK, 3, "id"));
        assertThat(ctx.lastRun().filesWritten()).isEqualTo(3);
        long written = ctx.lastRun().bytesWritten();

        assertThat(Table.open(ctx, table, Bale.class).rows().collect()).hasSize(100);
        assertThat(ctx.lastRun().filesRead()).isEqualTo(3);
        assertThat(ctx.lastRun().bytesRead()).isBetween(written / 2, 2 * written);
    }
}
