package dev.windrow.parquet.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Pipe;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.parquet.Parquet;
import dev.windrow.parquet.test.Samples.Flat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SplitTest extends FileTest {
    @Test
    void everySplitSizeGivesTheSameRows() throws Exception {
        List<Samples.Point> rows = IntStream.range(0, 20)
                .mapToObj(i -> new Samples.Point(i, i / 2.0))
                .toList();
        MemoryFile file = new MemoryFile(
                Files.readAllBytes(write(rows, Parquet.of(Samples.Point.class).rowGroupRows(3))));
        assertThat(ParquetFile.open(file).parts()).hasSize(7);
        for (int size = 1; size <= file.size(); size++) {
            assertThat(file.records(Samples.Point.class, size, false))
                    .as("splits of %d", size)
                    .isEqualTo(rows);
        }
    }

    @Test
    void composedConstructorsBuildTheSameRows() throws Exception {
        assertHotRowsAre(Samples.flat(3000), Flat.class);
        assertHotRowsAre(Samples.nested(3000), Samples.Nested.class);
    }

    private <T> void assertHotRowsAre(List<T> rows, Class<T> type) throws IOException {
        MemoryFile file = new MemoryFile(Files.readAllBytes(write(rows, Parquet.of(type))));
        assertThat(DuckDb.plain(file.records(type, file.size(), true))).isEqualTo(DuckDb.plain(rows));
    }

    @Test
    void aLargeFileIsReadInOrderByManySplitsAndAgainOnceReplaced() throws Exception {
        record Row(long id, long noise) {}
        Path file = newFile();
        Pipe<Long> ids = ctx.read(file, Parquet.of(Row.class)).map(Row::id);
        for (long first : new long[] {0, 7}) {
            long end = 200_000 + 9000 * first;
            DuckDb.write(
                    "SELECT i id, (hash(i) >> 1)::BIGINT noise FROM range(" + first + ", " + end + ") t(i)",
                    file,
                    "ROW_GROUP_SIZE 20000");
            assertThat(ids.numPartitions()).isGreaterThan(1);
            assertThat(ids.collect())
                    .isEqualTo(LongStream.range(first, end).boxed().toList());
        }
    }
}
