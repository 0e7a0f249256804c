package dev.windrow.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HashesTest {
    @Test
    void onlyTheGivenBytesCount() {
        Random random = new Random(1);
        byte[] bytes = new byte[120];
        random.nextBytes(bytes);
        for (int length = 0; length <= 100; length++) {
            assertThat(Hashes.bytes(bytes, 7, length, 3))
                    .isEqualTo(Hashes.bytes(Arrays.copyOfRange(bytes, 7, 7 + length), 0, length, 3));
        }
        assertThat(IntStream.range(0, 100).mapToObj(length -> Hashes.bytes(new byte[100], 0, length, 0)))
                .doesNotHaveDuplicates();
    }

    @Test
    void eachInputBitFlipsEachOutputBitHalfTheTime() {
        for (int length : new int[] {3, 4, 7, 8, 12, 16, 17, 33}) {
            checkAvalanche(length, bytes -> Hashes.bytes(bytes, 0, length, 0));
        }
        checkAvalanche(8, bytes -> Hashes.mix(Bytes.getLong(bytes, 0)));
        checkAvalanche(8, seed -> Hashes.bytes(new byte[] {1, 2, 3}, 0, 3, Bytes.getLong(seed, 0)));
    }

    /** The bounds are five and a half standard deviations. */
    private static void checkAvalanche(int length, Function<byte[], Long> hash) {
        Random random = new Random(length);
        byte[] bytes = new byte[length];
        for (int bit = 0; bit < 8 * length; bit++) {
            int[] flips = new int[64];
            for (int trial = 0; trial < 1600; trial++) {
                random.nextBytes(bytes);
                long before = hash.apply(bytes);
                bytes[bit / 8] ^= (byte) (1 << bit % 8);
                long changed = before ^ hash.apply(bytes);
                for (int i = 0; i < 64; i++) {
                    flips[i] += (int) (changed >>> i) & 1;
                }
            }
            assertThat(Arrays.stream(flips))
                    .as("bit %d of %d bytes", bit, length)
                    .allMatch(count -> Math.abs(count - 800) < 110);
        }
    }
}
