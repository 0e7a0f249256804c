package dev.windrow.internal.operator.sort;

import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.registry.CodecRegistry;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The bounds of a range partitioner, chosen from a sample of keys when first needed. */
public final class KeyRanges implements Serializable {
    private final int count;
    private final transient @Nullable Supplier<List<?>> sampler;
    private volatile @Nullable List<Bound> bounds;

    @SuppressWarnings("ArrayRecordComponent")
    private record Bound(@Nullable Object key, byte[] order) implements Serializable {}

    public KeyRanges(int count, Supplier<List<?>> sampler) {
        this.count = count;
        this.sampler = sampler;
    }

    /** With 200 samples for each range, a range's size is within a quarter of even in all but rare cases. */
    public static int sampleSize(int count) {
        return (int) Math.min(1_000_000, Math.max(10_000, 200L * count));
    }

    public int count() {
        return count;
    }

    public int rangeOf(@Nullable Object key) {
        List<Bound> chosen = chosen();
        byte[] order = CodecRegistry.encodeOrder(key);
        int low = 0;
        for (int high = chosen.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (Arrays.compareUnsigned(order, chosen.get(middle).order()) <= 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    public List<?> bounds() {
        Coder coder = CodecRegistry.standard().newCoder();
        return chosen().stream().map(bound -> coder.copy(bound.key())).toList();
    }

    private List<Bound> chosen() {
        List<Bound> known = bounds;
        return known != null ? known : choose();
    }

    private synchronized List<Bound> choose() {
        List<Bound> known = bounds;
        if (known != null) {
            return known;
        }
        List<Bound> samples = new ArrayList<>();
        if (count > 1) {
            Objects.requireNonNull(sampler)
                    .get()
                    .forEach(key -> samples.add(new Bound(key, CodecRegistry.encodeOrder(key))));
        }
        samples.sort((left, right) -> Arrays.compareUnsigned(left.order(), right.order()));
        List<Bound> chosen = new ArrayList<>();
        for (int start = 0; chosen.size() < count - 1; ) {
            // Each range takes its share of what is left, so a dominant key does not starve the ranges after it.
            int end = start + Math.max(1, (samples.size() - start) / (count - chosen.size()));
            end = nearestChangeOfKey(samples, start, end);
            if (end >= samples.size()) {
                break;
            }
            chosen.add(samples.get(end - 1));
            start = end;
        }
        bounds = chosen;
        return chosen;
    }

    /** The place after {@code start} and nearest to {@code target} that splits no key. */
    private static int nearestChangeOfKey(List<Bound> samples, int start, int target) {
        int after = target;
        while (continuesKey(samples, after)) {
            after++;
        }
        int before = target;
        while (before > start && continuesKey(samples, before)) {
            before--;
        }
        return before > start && target - before < after - target ? before : after;
    }

    private static boolean continuesKey(List<Bound> samples, int index) {
        return index < samples.size()
                && Arrays.equals(
                        samples.get(index - 1).order(), samples.get(index).order());
    }

    /** The bounds must be chosen before they travel, since only the driver can sample. */
    private Object writeReplace() {
        List<Bound> unused = chosen();
        return this;
    }
}
