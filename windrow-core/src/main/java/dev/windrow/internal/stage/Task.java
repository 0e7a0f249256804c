package dev.windrow.internal.stage;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Consecutive units that one worker runs in one go. {@code firstUnit} is the first one's index in the stage. */
public record Task(int firstUnit, List<Unit> units) implements Serializable {
    private static final long MOST_WEIGHT = 256L << 20;

    /**
     * Gives each task one {@code shares}th of what is left. Large tasks come first and combine well, and small ones
     * come last, so that threads finish together. No result depends on the cuts.
     */
    public static List<Task> cut(List<Unit> units, int shares) {
        return cut(units, shares, MOST_WEIGHT);
    }

    /** The same, with no task of several units heavier than {@code mostWeight}. */
    public static List<Task> cut(List<Unit> units, int shares, long mostWeight) {
        List<Task> tasks = new ArrayList<>();
        long left = Unit.totalWeight(units);
        int next = 0;
        while (next < units.size()) {
            long target = Math.min(mostWeight, left / shares);
            int first = next;
            long weight = units.get(next++).weight();
            while (next < units.size() && units.get(next).weight() <= target - weight) {
                weight += units.get(next++).weight();
            }
            left -= weight;
            tasks.add(new Task(first, List.copyOf(units.subList(first, next))));
        }
        return tasks;
    }
}
