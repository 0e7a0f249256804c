package dev.windrow.internal.operator.drain;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.operator.task.Program;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Runs one call for each unit, by its index, and returns the list of their results. */
public record CallProgram(List<? extends JobScope.Call<?>> calls) implements Program {
    @Override
    public Pipeline open(Worker worker) {
        return task -> {
            ArrayList<Serializable> results = new ArrayList<>();
            for (int i = 0; i < task.units().size(); i++) {
                worker.checkCancelled();
                results.add(calls.get(task.firstUnit() + i).run(worker));
            }
            return results;
        };
    }
}
