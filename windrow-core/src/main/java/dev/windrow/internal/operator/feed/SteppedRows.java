package dev.windrow.internal.operator.feed;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.KeyedRows;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.step.Chain;
import dev.windrow.internal.operator.step.PlacedStep;
import dev.windrow.internal.operator.step.Relay;
import dev.windrow.internal.operator.step.Step;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pulls rows through steps that keep the key and give at most one row. */
final class SteppedRows implements KeyedRows {
    private final KeyedRows input;
    private final Relay relay = new Relay();
    private final RowSink head;
    private final CallSite site;

    /** Null where the steps only filter. Otherwise they may give one mutable holder again and again. */
    private final @Nullable Coder copier;

    SteppedRows(KeyedRows input, List<PlacedStep> steps, Worker worker) {
        this.input = input;
        this.head = new Chain(steps, relay, worker).head();
        this.site = steps.get(steps.size() - 1).site();
        this.copier =
                steps.stream().allMatch(step -> step.step().effect() == Step.Effect.FILTERS) ? null : worker.newCoder();
    }

    static boolean canPull(Step step) {
        return step.atMostOne()
                && !step.dependsOnPosition()
                && (step.effect() == Step.Effect.FILTERS || step.effect() == Step.Effect.KEEPS_KEY);
    }

    @Override
    public boolean next() {
        while (input.next()) {
            if (relay.pass(head, input.key(), input.value())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable Object key() {
        return relay.key();
    }

    @Override
    public @Nullable Object value() {
        try {
            return copier == null ? relay.value() : copier.copy(relay.value());
        } catch (Failure e) {
            throw e.at(site);
        }
    }
}
