package dev.windrow.parquet.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.parquet.wire.BoundedInput;
import dev.windrow.internal.parquet.wire.PageCodec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Our codecs against others' code, on data with every kind of repeat. */
class PageCodecTest {
    private static final int SEEDS = Integer.getInteger("codec.seeds", 60);

    private static byte[] data(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] data = new byte[seed < 20 ? seed : random.nextInt(1 << random.nextInt(8, 20))];
        int alphabet = 1 << random.nextInt(9);
        int longest = 2 << random.nextInt(17);
        for (int at = 0; at < data.length; ) {
            int end = Math.min(data.length, at + random.nextInt(1, longest));
            int distance =
                    at > 0 && random.nextBoolean() ? 1 + random.nextInt(Math.min(at, 1 << random.nextInt(18))) : 0;
            for (; at < end; at++) {
                data[at] = distance > 0 ? data[at - distance] : (byte) random.nextInt(1 + random.nextInt(alphabet));
            }
        }
        return data;
    }

    private static byte[] compress(PageCodec codec, byte[] data) throws IOException {
        ByteWriter out = new ByteWriter(16);
        codec.compress(data, data.length, out);
        return out.toByteArray();
    }

    private static byte[] decompress(PageCodec codec, byte[] packed, int size) {
        assertThat(codec.canExpand(packed.length, size)).isTrue();
        byte[] target = new byte[size + BoundedInput.PADDING];
        codec.decompress(
                new BoundedInput(Arrays.copyOf(packed, packed.length + BoundedInput.PADDING), 0, packed.length),
                target,
                size);
        return Arrays.copyOf(target, size);
    }

    @Test
    void snappyAndLz4AreReadBackByUsAndByCommonsCompress() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            byte[] data = data(seed);
            byte[] snappy = compress(PageCodec.SNAPPY, data);
            byte[] lz4 = compress(PageCodec.LZ4, data);
            List<byte[]> copies = List.of(
                    decompress(PageCodec.SNAPPY, snappy, data.length),
                    decompress(PageCodec.LZ4, lz4, data.length),
                    new SnappyCompressorInputStream(new ByteArrayInputStream(snappy), 1 << 16).readAllBytes(),
                    new BlockLZ4CompressorInputStream(new ByteArrayInputStream(lz4)).readAllBytes());
            for (byte[] copy : copies) {
                assertThat(Arrays.mismatch(copy, data)).as("seed %d", seed).isEqualTo(-1);
            }
        }
    }

    @Test
    void snappyOfNumbersThatShareBytesIsReadBackAndSmall() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int width = random.nextInt(8, 21);
            byte[] data = new byte[random.nextInt(4096, 20_000)];
            for (int at = 0; at < data.length; at++) {
                // Some stretches are noise, and some are one value over and over.
                boolean differs = at % 3000 < 200 || (at % 3000 > 500 && at % width < random.nextInt(4));
                data[at] = differs || at < width ? (byte) random.nextInt(256) : data[at - width];
            }
            ByteWriter out = new ByteWriter(16);
            PageCodec.SNAPPY.compress(data, data.length, width, out);
            byte[] packed = out.toByteArray();

            assertThat(packed.length).isLessThan(data.length * 2 / 3);
            assertThat(decompress(PageCodec.SNAPPY, packed, data.length)).isEqualTo(data);
            assertThat(new SnappyCompressorInputStream(new ByteArrayInputStream(packed)).readAllBytes())
                    .isEqualTo(data);
        }
    }

    @Test
    void aBareBlockUnderHadoopsNumberIsRead() throws IOException {
        byte[] data = data(25);
        assertThat(decompress(PageCodec.HADOOP_LZ4, compress(PageCodec.LZ4, data), data.length))
                .isEqualTo(data);
    }

    @ParameterizedTest
    @ValueSource(ints = {-5, 9})
    void zstdReadsWhatTheReferenceWrites(int level) {
        for (int seed = 0; seed < SEEDS; seed++) {
            byte[] data = data(seed);
            byte[] copy = decompress(PageCodec.ZSTD, Zstd.compress(data, level), data.length);
            assertThat(Arrays.mismatch(copy, data)).as("seed %d", seed).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void aPageMayHaveSeveralMembers(PageCodec codec) throws IOException {
        ByteWriter out = new ByteWriter(16);
        codec.compress(new byte[] {1, 2}, 2, out);
        codec.compress(new byte[] {3}, 1, out);
        assertThat(decompress(codec, out.toByteArray(), 3)).containsExactly(1, 2, 3);
    }
}
