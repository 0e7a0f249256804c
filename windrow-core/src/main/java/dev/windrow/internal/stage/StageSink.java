package dev.windrow.internal.stage;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.PendingOutput;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a stage's rows go. */
public sealed interface StageSink extends Serializable {
    /** Brings values to the driver. Each task returns its {@link Rows}. */
    record Collect() implements StageSink {
        /** Copies where the worker shares the driver's heap, and else bytes. */
        @SuppressWarnings("ArrayRecordComponent")
        public record Rows(List<@Nullable Object> objects, byte[] encoded) implements Serializable {
            public void addTo(List<@Nullable Object> all, Coder coder) {
                all.addAll(objects);
                for (ByteReader reader = new ByteReader().reset(encoded, 0); reader.position() < encoded.length; ) {
                    all.add(coder.read(reader));
                }
            }
        }
    }

    /**
     * Aggregates all of a task's values, and returns the encoded partial result, or null if there were none. The driver
     * holds every task's return value at once, so a large result goes to a part, where it can spill, and that part's number
     * is returned.
     */
    record Total(Aggregation aggregation) implements StageSink {}

    /**
     * Writes each task's rows as its share of an output, and returns a list of receipts: its own, unless they are appended.
     *
     * @param appendedUnits how many units the stage has, if their rows are appended to one another while it runs. Else 0.
     */
    record Write(PendingOutput.Writers writers, int appendedUnits) implements StageSink {}

    /**
     * Sends each row to its key's part.
     *
     * @param inRuns whether several values of a key may go as one row
     */
    record Shuffle(Routing routing, RowShape shape, boolean inRuns) implements StageSink {}

    /**
     * Aggregates each task's rows by key, and sends the partial results to their keys' parts.
     *
     * @param anyOrder whether a worker may hold them back, to combine them with those of its later tasks
     */
    record Combine(Routing routing, Aggregation aggregation, boolean anyOrder) implements StageSink {}

    /** Keeps each unit's rows as the part with the unit's index, so that they can be read again as they were. */
    record Store(RowShape shape) implements StageSink {}

    /** Stores rows, and returns a list of samples of them, at most so many for each unit. */
    record Sample(RowShape shape, int samplesPerUnit) implements StageSink {}

    /**
     * The middle of a sort: it sends each row to its range. The units that were sampled are stored, and their rows are
     * not decoded.
     *
     * @param stride they are one in so many units, as {@link #isSampled} says
     */
    record Ranges(RangeBounds bounds, int stride) implements StageSink {
        public static boolean isSampled(int unit, int stride) {
            return unit % stride == 0;
        }
    }

    /** Stores rows, but stops reading once one unit has given {@code limit} of them. */
    record Limit(RowShape shape, long limit) implements StageSink {}

    /**
     * Deals rows to partitions in turn. Units start at evenly spaced partitions, by their position, so a row's partition
     * follows from its place in the input. A partition is {@code slices} parts, each from one stretch of the units.
     */
    record Deal(int partitions, int slices, long span) implements StageSink {}
}
