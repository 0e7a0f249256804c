package dev.windrow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys whose {@link Hashing#bucket}, out of {@code total}, is from {@code from} up to {@code to}. */
record KeyShare(String salt, int total, int from, int to) implements Pred<@Nullable Object> {
    private static final int SAMPLE_BUCKETS = 1_000_000_000;

    static KeyShare sample(double fraction, String salt) {
        return new KeyShare(
                Hashing.salt(salt), SAMPLE_BUCKETS, 0, (int) Math.round(Arguments.fraction(fraction) * SAMPLE_BUCKETS));
    }

    static List<KeyShare> split(String salt, int... weights) {
        long total = 0;
        for (int weight : weights) {
            total += Arguments.atLeast(0, weight, "A weight");
        }
        if (total < 1 || total > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("The weights must add up to between 1 and " + Integer.MAX_VALUE
                    + ", but are " + Arrays.toString(weights) + ".");
        }
        List<KeyShare> shares = new ArrayList<>();
        int from = 0;
        for (int weight : weights) {
            shares.add(new KeyShare(Hashing.salt(salt), (int) total, from, from + weight));
            from += weight;
        }
        return shares;
    }

    @Override
    public boolean test(@Nullable Object key) {
        int bucket = Hashing.bucket(key, salt, total);
        return bucket >= from && bucket < to;
    }
}
