package dev.windrow.internal.operator.feed;

import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.step.Chain;
import dev.windrow.internal.operator.step.PlacedStep;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;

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
}
