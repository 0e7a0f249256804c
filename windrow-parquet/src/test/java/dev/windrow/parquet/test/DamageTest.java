package dev.windrow.parquet.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.parquet.Parquet;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A damaged file gives rows or a clear error: no other exception, no long loop and no large allocation. */
@Timeout(120)
class DamageTest extends FileTest {
    private static final int TRIALS = Integer.getInteger("fuzz.trials", 300);
    private static final long MOST_ALLOCATED = 32 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Test
    void filesWithoutChecksums() throws Exception {
        Path flat = write(Samples.flat(150), Parquet.of(Samples.Flat.class));
        Path nested = write(Samples.nested(100), Parquet.of(Samples.Nested.class));
        for (String options :
                List.of("uncompressed", "uncompressed, PARQUET_VERSION V2", "snappy", "zstd", "lz4", "gzip")) {
            fuzz(DuckDb.write("FROM '" + flat + "'", newFile(), "COMPRESSION " + options));
            fuzz(DuckDb.write("FROM '" + nested + "'", newFile(), "COMPRESSION " + options));
        }
    }

    @Test
    void filesOfOtherWriters() throws Exception {
        for (Path file : SharedFilesTest.files()) {
            fuzz(file);
        }
    }

    private static void fuzz(Path file) throws IOException {
        byte[] sound = Files.readAllBytes(file);
        int refused = 0;
        for (int seed = 0; seed < TRIALS; seed++) {
            MemoryFile damaged = new MemoryFile(damage(sound, new SplittableRandom(seed)));
            long before = THREADS.getCurrentThreadAllocatedBytes();
            try {
                damaged.arrays();
            } catch (Failure e) {
                assertThat(e).as("%s, seed %d", file, seed).hasNoCause().hasMessageContaining("memory.parquet");
                refused++;
            } catch (RuntimeException | Error e) {
                throw new AssertionError(file + ", seed " + seed, e);
            }
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                    .as("%s, seed %d", file, seed)
                    .isLessThan(MOST_ALLOCATED);
        }
        assertThat(refused).as("%s", file).isPositive();
    }

    private static byte[] damage(byte[] sound, SplittableRandom random) {
        byte[] bytes = sound.clone();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = random.nextInt(bytes.length - 8);
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] = (byte) random.nextInt();
                case 1 -> Arrays.fill(bytes, at, at + 1 + random.nextInt(4), (byte) 0xFF);
                case 2 -> Arrays.fill(bytes, at, at + 1 + random.nextInt(4), (byte) 0);
                case 3 -> System.arraycopy(sound, random.nextInt(bytes.length - 8), bytes, at, 8);
                default -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            }
        }
        return bytes;
    }

    @Test
    void aChangedBitInOurPagesIsFoundByTheChecksum() throws Exception {
        record Row(long value) {}
        Path file = write(List.of(new Row(1), new Row(2)), Parquet.of(Row.class).compression(Parquet.Compression.NONE));
        byte[] bytes = Files.readAllBytes(file);
        bytes[
                (int) ParquetFile.open(new MemoryFile(bytes))
                                .parts()
                                .get(0)
                                .group()
                                .end()
                        - 1] ^= 1;
        Files.write(file, bytes);
        assertFails(() -> read(file, Row.class), file.getFileName().toString(), "column value", "checksum");
    }

    @Test
    void aFileCutAnywhereIsRefused() throws Exception {
        byte[] bytes = Files.readAllBytes(write(List.of(new Samples.Point(1, 2.0)), Parquet.of(Samples.Point.class)));
        for (int size = 0; size < bytes.length; size++) {
            assertThatThrownBy(new MemoryFile(Arrays.copyOf(bytes, size))::arrays)
                    .hasMessageContaining("cut short");
        }
    }
}
