package dev.windrow.internal.codec.share;

import dev.windrow.Fn;
import dev.windrow.Pred;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The keys whose {@link dev.windrow.Hashing#bucket}, out of a total, lies in a range. */
public final class KeyShare implements Predicate<@Nullable Object>, Serializable {
    private static final long serialVersionUID = 1;
    private static final int SAMPLE_BUCKETS = 1_000_000_000;

    private final String salt;
    private final int total;
    private final int from;
    private final int to;
    private final int shares;
    private transient @Nullable Reference<Verdicts> verdicts;

    /** Keeps the rows whose keys are in a share. */
    public record Filter<T extends @Nullable Object>(KeyShare share, Fn<? super T, ?> keyFunction) implements Pred<T> {
        @Override
        public boolean test(T row) throws Exception {
            return share.test(keyFunction.apply(row));
        }
    }

    private KeyShare(String salt, int total, int from, int to, int shares) {
        this.salt = Draws.checked(salt);
        this.total = total;
        this.from = from;
        this.to = to;
        this.shares = shares;
    }

    /** Takes a fraction from 0 to 1. */
    public static KeyShare sample(double fraction, String salt) {
        return new KeyShare(salt, SAMPLE_BUCKETS, 0, (int) Math.round(fraction * SAMPLE_BUCKETS), 1);
    }

    /** Takes weights that are not negative. */
    public static List<KeyShare> split(String salt, int... weights) {
        long total = Arrays.stream(weights).asLongStream().sum();
        if (total < 1 || total > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("The weights must add up to between 1 and " + Integer.MAX_VALUE
                    + ", but are " + Arrays.toString(weights) + ".");
        }
        List<KeyShare> shares = new ArrayList<>();
        int from = 0;
        for (int weight : weights) {
            shares.add(new KeyShare(salt, (int) total, from, from + weight, weights.length));
            from += weight;
        }
        return shares;
    }

    @Override
    public boolean test(@Nullable Object key) {
        return holds(newDraws().of(key));
    }

    public Draws newDraws() {
        return new Draws(salt);
    }

    public boolean holds(long draw) {
        long bucket = Long.remainderUnsigned(draw, total);
        return bucket >= from && bucket < to;
    }

    /** What this JVM's threads share, for as long as any holds it. */
    public synchronized Verdicts verdicts() {
        Verdicts shared = verdicts == null ? null : verdicts.get();
        if (shared == null) {
            shared = new Verdicts(shares);
            verdicts = new WeakReference<>(shared);
        }
        return shared;
    }
}
