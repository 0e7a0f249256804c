package dev.windrow.internal.driver;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.driver.StageInput.Footprint;
import dev.windrow.internal.memory.PartSizes;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.RowShape;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayList;
import java.util.List;

/**
 * Prepares the parts that hold far more rows than others for being grouped. One thread must go through a key's values,
 * but all can first deal them to ranges, which that one then sorts in the cache in place of merging runs. The groups
 * come out the same, so the machine may have a say.
 */
final class HotGroups {
    private static final long LEAST_BYTES = 32L << 20;

    /** A part that is this large for a tiny budget would be merged in many passes. */
    private static final long LEAST_BYTES_ON_ANY_BUDGET = 1 << 20;

    private static final int TIMES_THE_MEAN = 4;

    /** About the share of a thread's memory that a sort buffer gets. */
    private static final int BUFFER_SHARE = 16;

    private HotGroups() {}

    /** The same rows, which are about to be grouped in this shape. */
    static StageInput inRanges(StageInput rows, RowShape shape, CallSite site, Job job) {
        // On a cluster, one more stage for each part would cost more than it saves.
        if (!job.runsTasksOnce()
                || !rows.isStored()
                || !((StageSource.Stored) rows.source()).shape().serves(shape)) {
            return rows;
        }
        long total = rows.units().weight();
        long memory = job.session().memory();
        // Values that need no sorting cost little while they fit.
        long ofAllThreads = shape.sorting() == null ? memory / BUFFER_SHARE : Math.min(total, memory / BUFFER_SHARE);
        long least = Math.max(LEAST_BYTES_ON_ANY_BUDGET, Math.min(LEAST_BYTES, memory));
        least = Math.max(least, total / Math.max(1, rows.units().span()) * TIMES_THE_MEAN);
        least = Math.max(least, ofAllThreads / job.session().parallelism());
        List<Unit> units = new ArrayList<>();
        List<Exchange> dealt = new ArrayList<>();
        for (Unit unit : rows.units().list()) {
            boolean hot =
                    unit.weight() >= least && unit.weight() / Units.rows(unit) <= SortSample.MOST_SAMPLE_BYTES / 2;
            units.add(hot ? unit.with(deal(unit, rows.source(), shape, site, job, dealt)) : unit);
        }
        return dealt.isEmpty()
                ? rows
                : new StageInput(
                        rows.source(),
                        rows.units().with(units),
                        Footprint.together(
                                List.of(rows.footprint(), Footprint.of(dealt, 0)),
                                rows.footprint().operators()));
    }

    private static UnitInput deal(
            Unit unit, StageSource source, RowShape shape, CallSite site, Job job, List<Exchange> dealt) {
        UnitInput.FromPart part = (UnitInput.FromPart) unit.input();
        SortSample sample = SortSample.of(part, unit.weight(), shape, job);
        int count = job.session().shares();
        List<Task> slices = new ArrayList<>();
        for (int slice = 0; slice < count; slice++) {
            slices.add(new Task(
                    slice, List.of(new Unit(0, slice, unit.weight() / count, HotParts.slice(unit, slice, count)))));
        }
        Exchange output = Exchange.create(sample.wantedRanges());
        dealt.add(output);
        PartSizes sizes = job.runStoring(
                "deal a large group to ranges",
                new Stage.Program.Rows(source, sample.router(shape, output.parts()), site),
                slices,
                output,
                unit.weight());
        List<UnitInput.FromPart> ranges = new ArrayList<>();
        for (int range = 0; range < output.parts(); range++) {
            if (sizes.rows(range) > 0) {
                ranges.add(new UnitInput.FromPart(output, range, 0, sizes.rows(range)));
            }
        }
        return new UnitInput.InRanges(ranges);
    }
}
