package dev.windrow.internal.spark.task;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.spark.blocks.ChunkSource;
import dev.windrow.internal.spark.blocks.Digest;
import dev.windrow.internal.spark.blocks.OutgoingChunks;
import dev.windrow.internal.spark.blocks.PortableRdd;
import dev.windrow.internal.spark.blocks.Scala;
import dev.windrow.internal.stage.Stage;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.Option;

/** A stage as Spark sees it. One that has an output gives chunks by part, and any other gives one encoded outcome. */
public final class StageRdd<T> extends PortableRdd<T> {
    private static final ExecutorCache<StageCopy.Slot> STAGES = new ExecutorCache<>();

    private final UUID stageId = UUID.randomUUID();
    private final SerializedValue<Stage> stage;
    private final ExecutorSetup setup;
    private final Inputs inputs;
    private final boolean anyOrder;
    private final MessageAccumulator accumulator = new MessageAccumulator();
    private final transient List<StagePartition> assignments;

    /** Spark frees the broadcasts that functions capture once the driver cannot reach them, and bytes do not count. */
    @SuppressWarnings("UnusedVariable")
    private final transient Stage original;

    public StageRdd(
            SparkContext spark,
            List<Dependency<?>> dependencies,
            Stage original,
            SerializedValue<Stage> stage,
            ExecutorSetup setup,
            Inputs inputs,
            boolean anyOrder,
            List<StagePartition> assignments) {
        super(spark, dependencies);
        this.original = original;
        this.stage = stage;
        this.setup = setup;
        this.inputs = inputs;
        this.anyOrder = anyOrder;
        this.assignments = assignments;
        accumulator.register(spark, Option.empty(), true);
    }

    public MessageAccumulator accumulator() {
        return accumulator;
    }

    @Override
    public Partition[] getPartitions() {
        return assignments.toArray(Partition[]::new);
    }

    @Override
    protected List<String> hosts(Partition partition) {
        return ((StagePartition) partition).hosts();
    }

    @Override
    public scala.collection.Iterator<T> compute(Partition partition, TaskContext task) {
        StageCopy.Slot slot = STAGES.get(stageId, StageCopy.Slot::new);
        TaskAttempt attempt =
                new TaskAttempt(() -> slot.open(stage, task), setup, inputs, (StagePartition) partition, task);
        TaskAttempt.Finished finished;
        try {
            finished = attempt.run();
        } catch (Failure e) {
            TaskFailure failure = new TaskFailure(e);
            // What a function or a disk threw may pass, but Windrow's own refusals follow from the data.
            if (e.getCause() == null) {
                accumulator.add(new MessageAccumulator.Refused(failure));
            }
            throw failure;
        }
        if (finished.output().parts() == 0) {
            return Casts.as(Scala.asScala(List.of(finished.outcome()).iterator()));
        }
        OutgoingChunks chunks = new OutgoingChunks(
                finished.output(),
                partition.index(),
                new Digest(anyOrder),
                digests ->
                        accumulator.add(new MessageAccumulator.Done(partition.index(), finished.outcome(), digests)));
        return Casts.as(Scala.asScala(chunks));
    }

    /** What a stage reads besides files: exchanges by their id, and the user's RDDs by theirs. */
    public record Inputs(Map<Long, ChunkSource> exchanges, Map<Integer, RDD<?>> rdds) implements Serializable {}
}
