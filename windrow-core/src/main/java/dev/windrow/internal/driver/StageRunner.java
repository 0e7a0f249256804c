package dev.windrow.internal.driver;

import dev.windrow.RangePartitioner;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.driver.StageInput.Footprint;
import dev.windrow.internal.engine.Session.StageResult;
import dev.windrow.internal.memory.PartSizes;
import dev.windrow.internal.operator.sort.RangeFinder;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.physical.PlanPrinter;
import dev.windrow.internal.physical.StageEnd;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.RangeBounds;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs the stages of one plan: it makes each one's program from its end and its units, and reads back what it wrote. */
final class StageRunner {
    /** About how many samples the driver sorts to choose a sort's ranges. */
    private static final int SAMPLES = 16_384;

    /** A range of about this size is sorted inside the cache. */
    private static final long RANGE_BYTES = 1 << 20;

    private static final int LEAST_RANGES = 16;
    private static final int MOST_RANGES = 1024;
    private static final int LEAST_DEALT_PARTS = 64;

    private final Job job;
    private final PlanPrinter printer;
    private final Map<PhysicalNode, List<Serializable>> returned = new HashMap<>();

    StageRunner(Job job, PlanPrinter printer) {
        this.job = job;
        this.printer = printer;
    }

    /** Runs stages side by side, and gives the rows that each wrote. */
    List<StageInput> run(List<PhysicalNode> stages, List<StageInput> inputs) {
        List<Submission> submissions = new ArrayList<>();
        for (int i = 0; i < stages.size(); i++) {
            PhysicalNode stage = stages.get(i);
            if (!(end(stage) instanceof StageEnd.First)) {
                submissions.add(prepare(stage, inputs.get(i).fused(), printer.steps(stage)));
            }
        }
        job.run(submissions);
        Iterator<Submission> ran = submissions.iterator();
        List<StageInput> outputs = new ArrayList<>();
        for (int i = 0; i < stages.size(); i++) {
            PhysicalNode stage = stages.get(i);
            outputs.add(
                    end(stage) instanceof StageEnd.First first
                            ? runUntil(first.count(), stage, inputs.get(i).fused())
                            : written(stage, inputs.get(i), ran.next()));
        }
        return outputs;
    }

    /** Runs some of a stage's units. */
    StageInput runWave(PhysicalNode stage, StageInput wave, boolean first) {
        // A wide plan has many waves, lines and inputs, and the report must not hold their product.
        Footprint all = wave.footprint();
        Footprint shown = first
                ? all
                : new Footprint(List.of(), all.copied(), all.copiedBytes(), all.operators(), all.sourceWeight());
        Submission submission = prepare(
                stage,
                new StageInput(wave.source(), wave.units(), shown),
                first ? printer.steps(stage) : List.of("more of the stage before"));
        job.run(List.of(submission));
        return written(stage, wave, submission);
    }

    /** What the tasks of a result or a sample returned, in order. It can be had once. */
    List<Serializable> takeReturned(PhysicalNode stage) {
        return Objects.requireNonNull(returned.remove(stage));
    }

    static StageEnd end(PhysicalNode stage) {
        return ((PhysicalOperator.EndStage) stage.operator()).end();
    }

    private Submission prepare(PhysicalNode stage, StageInput input, List<String> steps) {
        Units units = input.units();
        List<Task> tasks = Task.cut(units.list(), job.session().shares());
        try {
            StageEnd end = end(stage);
            int parts = parts(end, units);
            Stage.Program program = end instanceof StageEnd.ByRange ranges
                    ? new Stage.Program.Ranges(
                            RangeFinder.choose(samples(stage.input()), parts, ranges.shape(), job.newCoder()))
                    : new Stage.Program.Rows(input.source(), sink(end, units, parts), stage.site());
            return new Submission(stage, steps, program, parts < 0 ? null : Exchange.create(parts), input, tasks);
        } catch (RuntimeException e) {
            throw Failure.of(e).at(stage.site());
        }
    }

    private List<RangeBounds.Sample> samples(PhysicalNode sampled) {
        List<RangeBounds.Sample> samples = new ArrayList<>();
        takeReturned(sampled).forEach(value -> samples.addAll(Casts.as(value)));
        return samples;
    }

    /** How many parts a stage writes, or -1 if it writes no blocks. */
    private static int parts(StageEnd end, Units units) {
        if (end instanceof StageEnd.Result result) {
            return result.sink() instanceof StageSink.Total ? units.list().size() : -1;
        }
        if (end instanceof StageEnd.ByKey byKey) {
            return byKey.routing().parts();
        }
        if (end instanceof StageEnd.ByRange ranges) {
            long wanted = Math.max(LEAST_RANGES, Math.min(MOST_RANGES, units.weight() / RANGE_BYTES));
            return roundUp((int) wanted, Math.max(1, ranges.partitions()));
        }
        return end instanceof StageEnd.Dealt dealt
                ? roundUp(LEAST_DEALT_PARTS, dealt.partitions())
                : units.list().size();
    }

    private static int roundUp(int parts, int partitions) {
        return (int) ((parts + (long) partitions - 1) / partitions * partitions);
    }

    private static StageSink sink(StageEnd end, Units units, int parts) {
        if (end instanceof StageEnd.Result result) {
            return result.sink();
        }
        if (end instanceof StageEnd.ByKey byKey) {
            if (byKey.routing().partitioner() instanceof RangePartitioner<?> ranges
                    && !units.list().isEmpty()) {
                // Sampled here, on the driver, and not by whichever worker asks first.
                ranges.bounds();
            }
            return byKey.combiner() == null
                    ? new StageSink.Shuffle(byKey.routing(), byKey.shape())
                    : new StageSink.Combine(byKey.routing(), byKey.combiner(), byKey.anyOrder());
        }
        if (end instanceof StageEnd.Sampled sampled) {
            return new StageSink.Sample(sampled.shape(), (int) Math.max(16, SAMPLES / Math.max(1, units.span())));
        }
        return end instanceof StageEnd.Dealt dealt
                ? new StageSink.Deal(dealt.partitions(), parts / dealt.partitions(), units.span())
                : new StageSink.Store(end.shape());
    }

    private StageInput written(PhysicalNode stage, StageInput input, Submission ran) {
        StageEnd end = end(stage);
        Units before = input.units();
        StageResult result = ran.result();
        int number = job.record(ran, result);
        printer.number(stage, number);
        Exchange output = ran.stage().output();
        List<Exchange> reads = output == null ? List.of() : List.of(output);
        if (end instanceof StageEnd.Result || end instanceof StageEnd.Sampled) {
            returned.put(stage, result.values());
        }
        if (output == null) {
            return stored(stage, before.with(List.of()), reads, input);
        }
        if (end.shuffles()) {
            Routing routing = end instanceof StageEnd.ByKey byKey ? byKey.routing() : null;
            int partitions = routing != null
                    ? routing.partitioner().numPartitions()
                    : end instanceof StageEnd.Dealt dealt ? dealt.partitions() : ((StageEnd.ByRange) end).partitions();
            int partsEach = output.parts() / Math.max(1, partitions);
            List<Unit> parts = new ArrayList<>();
            for (int part = 0; part < output.parts(); part++) {
                addPart(parts, part / partsEach, part, output, part, result.sizes(), Long.MAX_VALUE);
            }
            return stored(stage, new Units(parts, output.parts(), partitions, routing, Units.MEASURED), reads, input);
        }
        List<Unit> parts = new ArrayList<>();
        for (int part = 0; part < output.parts(); part++) {
            Unit place = before.list().get(part);
            addPart(parts, place.partition(), place.position(), output, part, result.sizes(), Long.MAX_VALUE);
        }
        StageEnd.Kept kept = end instanceof StageEnd.Kept keeping ? keeping : null;
        StageInput rows = stored(
                stage,
                before.with(parts).guessing(kept != null && kept.cut() ? before.guessedWeight() : Units.MEASURED),
                reads,
                input);
        if (kept != null && kept.cache() != null) {
            job.fillCache(kept.cache(), rows);
        }
        return rows;
    }

    /** Adds a unit that reads at most so many rows of a part, unless that is none, and returns how many it reads. */
    private static long addPart(
            List<Unit> units, int partition, long position, Exchange exchange, int part, PartSizes sizes, long most) {
        long rows = Math.min(most, sizes.rows(part));
        if (rows > 0) {
            units.add(
                    new Unit(partition, position, sizes.bytes(part), new UnitInput.FromPart(exchange, part, 0, rows)));
        }
        return rows;
    }

    private static StageInput stored(PhysicalNode stage, Units units, List<Exchange> reads, StageInput input) {
        return new StageInput(
                new StageSource.Stored(end(stage).shape(), stage.site()),
                units,
                Footprint.of(reads, input.footprint().sourceWeight()));
    }

    /** Runs one unit, then four, then sixteen, until there are enough rows. */
    private StageInput runUntil(long count, PhysicalNode stage, StageInput input) {
        List<Unit> units = input.units().list();
        List<String> steps = printer.steps(stage);
        List<Unit> kept = new ArrayList<>();
        List<Exchange> reads = new ArrayList<>();
        long missing = count;
        for (int next = 0, size = 1; missing > 0 && (next == 0 || next < units.size()); next += size, size *= 4) {
            List<Unit> wave = units.subList(next, Math.min(units.size(), next + size));
            List<Task> tasks = new ArrayList<>();
            for (Unit unit : wave) {
                tasks.add(new Task(tasks.size(), List.of(unit)));
            }
            Exchange output = Exchange.create(wave.size());
            Stage.Program program = new Stage.Program.Rows(
                    input.source(), new StageSink.Limit(end(stage).shape(), missing), stage.site());
            Submission submission = new Submission(
                    stage, steps, program, output, input.with(input.units().with(wave)), tasks);
            job.run(List.of(submission));
            StageResult all = submission.result();
            int needed = 0;
            for (; needed < wave.size() && missing > 0; needed++) {
                Unit place = wave.get(needed);
                missing -= addPart(kept, place.partition(), place.position(), output, needed, all.sizes(), missing);
            }
            // Whether a unit after those needed ran at all depends on timing, so only those needed count.
            printer.number(
                    stage,
                    job.record(
                            submission,
                            new StageResult(all.tasks().subList(0, needed), all.sizes(), all.closingCounters())));
            reads.add(output);
        }
        return stored(stage, input.units().with(kept).guessing(Units.MEASURED), reads, input);
    }
}
