package dev.windrow.internal.driver;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.sort.RangeFinder;
import dev.windrow.internal.physical.StageEnd;
import dev.windrow.internal.stage.RangeBounds;
import dev.windrow.internal.stage.RowShape;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * What the ranges of a sort are chosen from. Of a large input, a few units are stored and sampled first. If they look
 * alike they stand for all, and the other units' rows go straight to their ranges. It goes by the data alone.
 *
 * @param sorted the samples, in the order of the sort
 * @param stride one unit in so many was sampled
 * @param bytes about what all the rows come to
 */
record SortSample(List<RangeBounds.Sample> sorted, int stride, long bytes) {
    /** About how many samples the driver sorts. */
    private static final int SAMPLES = 16_384;

    /** A range of about this size is sorted inside the cache. */
    private static final long RANGE_BYTES = 1 << 20;

    private static final int LEAST_RANGES = 16;
    private static final int MOST_RANGES = 1024;

    private static final int LEAST_PROBES = 8;
    private static final int LEAST_STRIDE = 4;
    private static final int MOST_STRIDE = 16;
    private static final long LEAST_WEIGHT_TO_PROBE = 32L << 20;

    /** With less than this in the probes, the sort may be small enough for one range. */
    private static final long LEAST_PROBED_BYTES = 4L << 20;

    private static final int SAMPLES_FOR_A_RANGE = SAMPLES / MOST_RANGES;
    private static final int SAMPLED_SEGMENTS = 256;
    private static final int MOST_SEGMENT_BYTES = 512 << 10;
    static final int MOST_SAMPLE_BYTES = 512;

    /** One unit in how many to sample first. A side that a join copies, or an archive, would be loaded again for the others. */
    static int stride(StageEnd.Sampled end, StageInput input) {
        int stride = Math.min(MOST_STRIDE, input.units().list().size() / LEAST_PROBES);
        boolean pays = !end.whole()
                && stride >= LEAST_STRIDE
                && input.units().repeatableWeight() >= LEAST_WEIGHT_TO_PROBE
                && input.footprint().copied().isEmpty();
        for (Unit unit : input.units().list()) {
            pays &= !unit.input().continues();
        }
        return pays ? stride : 1;
    }

    static StageSink sink(RowShape shape, long units) {
        return new StageSink.Sample(shape, (int) Math.max(16, SAMPLES / Math.max(1, units)));
    }

    /** Takes what tasks returned, in any order, and the bytes that they stored. */
    static SortSample of(List<Serializable> returned, int stride, long storedBytes, StageEnd.Sampled end, Job job) {
        List<RangeBounds.Sample> samples = new ArrayList<>();
        returned.forEach(value -> samples.addAll(Casts.as(value)));
        samples.sort(Comparator.comparingInt(RangeBounds.Sample::unit));
        boolean few = !end.whole() && storedBytes < LEAST_PROBED_BYTES;
        return new SortSample(sort(few ? thinned(samples) : samples, end.shape(), job), stride, storedBytes * stride);
    }

    /** For a small sort whose ranges nobody sees. Sorting all its samples would take the driver as long as its rows take the workers. */
    private static List<RangeBounds.Sample> thinned(List<RangeBounds.Sample> samples) {
        int step = 1 + samples.size() / (LEAST_RANGES * SAMPLES_FOR_A_RANGE);
        List<RangeBounds.Sample> kept = new ArrayList<>();
        for (int i = 0; i < samples.size(); i += step) {
            kept.add(samples.get(i));
        }
        return kept;
    }

    /** Samples a stored part on the driver, from segments that are spread over it. Large rows are no samples. */
    static SortSample of(UnitInput.FromPart part, long bytes, RowShape shape, Job job) {
        List<RangeBounds.Sample> samples = new ArrayList<>();
        EncodedRow row = new EncodedRow(
                job.newCoder(), job.newCoder(), job.environment().settings().keyHash());
        Segments segments = job.session().read(part.exchange(), part.part());
        long step = Math.max(1, part.toRow() / SAMPLES_FOR_A_RANGE / ranges(bytes));
        long due = 0;
        for (long position = 0; segments.next(); position += segments.rows()) {
            if (position + segments.rows() <= due || segments.length() > MOST_SEGMENT_BYTES) {
                continue;
            }
            byte[] segment = job.copy(segments);
            // The segment stands for those that are skipped after it.
            long span = Math.max(segments.rows(), part.toRow() / SAMPLED_SEGMENTS);
            long every = Math.max(1, step * segments.rows() / span);
            for (int i = 0, offset = 0; i < segments.rows(); i++) {
                int start = offset;
                offset = row.skim(segment, start);
                if (i % every == 0 && row.length() <= MOST_SAMPLE_BYTES) {
                    samples.add(new RangeBounds.Sample(
                            Arrays.copyOfRange(segment, start, offset), part.part(), position + i, 1));
                }
            }
            due = position + span;
        }
        return new SortSample(sort(samples, shape, job), 1, bytes);
    }

    private static List<RangeBounds.Sample> sort(List<RangeBounds.Sample> samples, RowShape shape, Job job) {
        return RangeFinder.sort(
                samples, shape, job.newCoder(), job.environment().settings().keyHash());
    }

    /** Whether the units between so many sampled ones need not be looked at. */
    boolean standsForAll(int probes) {
        return bytes / stride >= LEAST_PROBED_BYTES && RangeFinder.areAlike(sorted, probes);
    }

    int wantedRanges() {
        return ranges(bytes);
    }

    private static int ranges(long bytes) {
        return (int) Math.max(LEAST_RANGES, Math.min(MOST_RANGES, bytes / RANGE_BYTES));
    }

    StageSink router(RowShape shape, int ranges) {
        return new StageSink.Ranges(RangeFinder.choose(sorted, ranges, shape), stride);
    }
}
