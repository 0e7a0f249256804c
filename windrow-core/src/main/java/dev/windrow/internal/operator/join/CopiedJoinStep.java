package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.step.Step;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;

/**
 * Joins each row to a side that was copied to every worker, so the rows stay where they are and in their order.
 *
 * @param copiedIsLeft whether the copied side is the join's left, and the rows its right
 */
public record CopiedJoinStep(List<Work.FromPart> copied, boolean copiedIsLeft, Joiner joiner) implements Step {
    @Override
    public RowSink open(RowSink next, CallSite site, Worker worker) {
        JoinTable table;
        try {

            table = worker.host()
                    .shared(
                            this,
                            JoinTable.class,
                            () -> new JoinTable(joiner.kind(), worker)
                                    .load(new Work.Batch(List.copyOf(copied)), worker));
        } catch (OutOfMemoryError e) {
            throw new Failure(
                            "The side that this join copies to every worker does not fit the heap. Use join, leftJoin or cogroup, which spill.",
                            e)
                    .at(site);
        } catch (RuntimeException e) {
            throw Failure.of(e).at(site);
        }
        return joiner.probe(table, copiedIsLeft, next, site, worker);
    }

    @Override
    public Effect effect() {
        return Effect.KEEPS_KEY;
    }
}
