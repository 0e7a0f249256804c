package dev.windrow.internal.operator.feed;

import dev.windrow.internal.flow.KeyedRows;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.step.Chain;
import dev.windrow.internal.operator.step.PlacedStep;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;
import java.util.function.Consumer;

/** Pushes a feed's rows through fused steps. Its work is the input's, numbered with the unit's position. */
public record StepsFeed(Feed input, List<PlacedStep> steps) implements Feed {
    @Override
    public Reader open(RowSink out, Worker worker) {
        Chain chain = new Chain(steps, out, worker);
        Reader reader = input.open(chain.head(), worker);
        return work -> {
            if (work instanceof Work.Numbered numbered) {
                chain.beginUnit(numbered.number());
                reader.read(numbered.work());
                chain.endUnit();
            }
        };
    }

    @Override
    public int sortedRuns() {
        return steps.stream().allMatch(step -> SteppedRows.canPull(step.step())) ? input.sortedRuns() : 0;
    }

    @Override
    public void pull(Work work, Worker worker, Consumer<KeyedRows> runs) {
        if (work instanceof Work.Numbered numbered) {
            input.pull(numbered.work(), worker, run -> runs.accept(new SteppedRows(run, steps, worker)));
        }
    }
}
