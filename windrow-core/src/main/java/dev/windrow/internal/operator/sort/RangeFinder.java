package dev.windrow.internal.operator.sort;

import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.stage.KeyHash;
import dev.windrow.internal.stage.RangeBounds;
import dev.windrow.internal.stage.RowShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the ranges of a sort's rows on one thread. A range ends with its bound. */
public final class RangeFinder {
    /** Seven bytes make a word that can be subtracted from another. */
    private static final int WORD_BYTES = 7;

    private static final int LEVELS = 4;

    /** The directory has a few entries for each bound, so that most hold none. */
    private static final int SPARE_DIRECTORY_BITS = 3;

    /** How many stretches of the order samples are compared in. */
    private static final int QUANTILES = 8;

    private final ValueOrder order;
    private final Parsed[] bounds;

    /** How many leading bytes all bounds' orders share. */
    private final int shared;

    /** The words that follow those, by level and bound. There are no levels if a comparator decides. */
    private final long[][] words;

    /** Where the run of bounds ends that agree with each one up to and including a level. */
    private final int[][] tieEnds;

    /** How many bounds come before each of the equal stretches that their first words lie in. */
    private final int[] directory;

    private final int shift;

    /** Keys play no part. See {@link KeyedRangeFinder}. */
    public RangeFinder(RangeBounds ranges, Coder coder) {
        order = new ValueOrder(ranges.shape(), coder);
        // Where rows are large, a few samples are all the bounds.
        IdentityHashMap<RangeBounds.Sample, Parsed> parsed = new IdentityHashMap<>();
        bounds = ranges.bounds().stream()
                .map(sample -> parsed.computeIfAbsent(sample, unused -> Parsed.of(sample, order, coder, KeyHash.FULL)))
                .toArray(Parsed[]::new);
        int last = bounds.length - 1;
        boolean onBytes = order.onBytes() && last >= 0;
        int common = onBytes ? bounds[0].row().sharedOrder(bounds[last].row(), Integer.MAX_VALUE) : 0;
        // A short shared prefix costs more to check than it gains.
        shared = common > 4 ? common : 0;
        words = new long[onBytes ? LEVELS : 0][bounds.length];
        tieEnds = new int[words.length][bounds.length];
        for (int level = 0; level < words.length; level++) {
            for (int i = last; i >= 0; i--) {
                words[level][i] = word(bounds[i].row(), level);
                boolean tied = i < last
                        && words[level][i] == words[level][i + 1]
                        && (level == 0 || tieEnds[level - 1][i] > i + 1);
                tieEnds[level][i] = tied ? tieEnds[level][i + 1] : i + 1;
            }
        }
        long width = onBytes ? words[0][last] - words[0][0] : 0;
        shift = Math.max(0, bits(width) - bits(bounds.length) - SPARE_DIRECTORY_BITS);
        directory = new int[(int) (width >> shift) + 2];
        for (int i = 0; onBytes && i <= last; i++) {
            directory[stretch(words[0][i]) + 1]++;
        }
        for (int i = 1; i < directory.length; i++) {
            directory[i] += directory[i - 1];
        }
    }

    private static int bits(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    private long word(EncodedRow row, int level) {
        return row.orderWord(shared + level * WORD_BYTES) >>> Byte.SIZE;
    }

    private int stretch(long word) {
        return (int) Math.max(0, Math.min(directory.length - 2, (word - words[0][0]) >> shift));
    }

    public int range(EncodedRow row, int unit, long position) {
        if (words.length == 0 || (shared > 0 && row.sharedOrder(bounds[0].row(), shared) < shared)) {
            return search(row, unit, position, 0, bounds.length);
        }
        long word = word(row, 0);
        int stretch = stretch(word);
        int low = directory[stretch];
        int high = directory[stretch + 1];
        for (int level = 0; level < LEVELS; word = word(row, ++level)) {
            low = firstNotBelow(word, words[level], low, high);
            if (low == high || words[level][low] != word) {
                return low;
            }
            high = tieEnds[level][low];
        }
        return search(row, unit, position, low, high);
    }

    private static int firstNotBelow(long word, long[] sorted, int from, int to) {
        int low = from;
        for (int count = to - from; count > 0; count >>= 1) {
            // A branch here would be mispredicted.
            low += (count - (count >> 1)) & (int) ((sorted[low + (count >> 1)] - word) >> 63);
        }
        return low;
    }

    private int search(EncodedRow row, int unit, long position, int from, int to) {
        Object value = order.decode(row);
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            Parsed bound = bounds[middle];
            int comparison = order.compare(row, value, bound.row(), bound.value());
            if (comparison == 0) {
                comparison = unit != bound.sample().unit()
                        ? Integer.compare(unit, bound.sample().unit())
                        : Long.compare(position, bound.sample().position());
            }
            if (comparison <= 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Puts samples that are in input order into the order of the sort. */
    public static List<RangeBounds.Sample> sort(
            List<RangeBounds.Sample> samples, RowShape shape, Coder coder, KeyHash keyHash) {
        ValueOrder order = new ValueOrder(shape, coder);
        List<Parsed> sorted = new ArrayList<>();
        for (RangeBounds.Sample sample : samples) {
            sorted.add(Parsed.of(sample, order, coder, keyHash));
        }
        sorted.sort((left, right) -> {
            int byKey = shape.keyed() ? left.row().compareKey(right.row()) : 0;
            return byKey != 0 ? byKey : order.compare(left.row(), left.value(), right.row(), right.value());
        });
        return sorted.stream().map(Parsed::sample).toList();
    }

    /**
     * Whether the sorted samples of so many units show each one's rows spread over all of the order. The units between
     * them can then be expected to be alike, which is not so where the input is sorted or clustered.
     */
    public static boolean areAlike(List<RangeBounds.Sample> sorted, int units) {
        Map<Integer, int[]> counts = new HashMap<>();
        for (int i = 0; i < sorted.size(); i++) {
            counts.computeIfAbsent(sorted.get(i).unit(), unused -> new int[QUANTILES])[i * QUANTILES / sorted.size()]++;
        }
        // A unit may be empty, as when a split of Parquet holds the start of no row group.
        boolean alike = 2 * counts.size() >= units;
        for (int[] ofUnit : counts.values()) {
            int least = Arrays.stream(ofUnit).min().orElseThrow();
            alike &= least >= QUANTILES
                    && 3 * least >= Arrays.stream(ofUnit).max().orElseThrow();
        }
        return alike;
    }

    /** Chooses {@code ranges - 1} bounds from sorted samples. */
    public static RangeBounds choose(List<RangeBounds.Sample> sorted, int ranges, RowShape shape) {
        double total = 0;
        for (RangeBounds.Sample sample : sorted) {
            total += (double) sample.weight();
        }
        List<RangeBounds.Sample> bounds = new ArrayList<>();
        double seen = 0;
        for (RangeBounds.Sample next : sorted) {
            seen += (double) next.weight();
            while (bounds.size() < ranges - 1 && seen * ranges >= total * (bounds.size() + 1)) {
                bounds.add(next);
            }
        }
        return new RangeBounds(shape, bounds);
    }

    private record Parsed(
            RangeBounds.Sample sample,
            EncodedRow row,
            @Nullable Object value) {
        static Parsed of(RangeBounds.Sample sample, ValueOrder order, Coder coder, KeyHash keyHash) {
            EncodedRow row = new EncodedRow(coder, coder, keyHash);
            row.parse(sample.row(), 0);
            return new Parsed(sample, row, order.decode(row));
        }
    }
}
