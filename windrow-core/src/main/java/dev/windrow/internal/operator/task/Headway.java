package dev.windrow.internal.operator.task;

import java.util.List;

/**
 * How far a stage, or a worker's share of it, has come.
 *
 * @param weight that of the units which are done
 */
public record Headway(double weight, long rows, long spilledBytes) {
    public static final Headway NONE = new Headway(0, 0, 0);

    /** That of tasks which are done, from their results in the same order. */
    public static Headway of(List<Task> tasks, List<TaskResult> results) {
        Headway total = NONE;
        for (int i = 0; i < tasks.size(); i++) {
            total = total.plus(of(tasks.get(i), results.get(i).figures()));
        }
        return total;
    }

    public static Headway of(Task task, TaskResult.Figures figures) {
        return new Headway((double) Unit.totalWeight(task.units()), figures.rowsIn(), figures.spilledBytes());
    }

    public Headway plus(Headway other) {
        return new Headway(weight + other.weight, rows + other.rows, spilledBytes + other.spilledBytes);
    }

    public Headway scaled(double factor) {
        return new Headway(weight * factor, (long) ((double) rows * factor), (long) ((double) spilledBytes * factor));
    }
}
