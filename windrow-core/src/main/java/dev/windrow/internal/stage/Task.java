package dev.windrow.internal.stage;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Consecutive units that one worker runs in one go. {@code firstUnit} is the first one's index in the stage. */
public record Task(int firstUnit, List<Unit> units) implements Serializable {
    private static final long MOST_WEIGHT = 256L << 20;

    /**
     * Gives each task one {@code shares}th of what is left. Large tasks come first and combine well, and small ones
     * come last, so that threads finish together. No result depends on the cuts. A chain of units that continue
     * each other is not cut.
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
            long weight = 0;
            while (next < units.size()) {
                int end = Unit.endOfChain(units, next);
                long more = end == next + 1 ? units.get(next).weight() : Unit.totalWeight(units.subList(next, end));
                if (next > first && more > target - weight) {
                    break;
                }
                weight += more;
                next = end;
            }
            left -= weight;
            tasks.add(new Task(first, List.copyOf(units.subList(first, next))));
        }
        return tasks;
    }

    /** For threads of one JVM: makes a task of each unit of a chain that would be more than one thread's share. */
    public static List<Task> spread(List<Task> tasks, long threadsShare) {
        List<Task> spread = new ArrayList<>();
        for (Task task : tasks) {
            int size = task.units.size();
            if (size > 1 && Unit.endOfChain(task.units, 0) == size && Unit.totalWeight(task.units) > threadsShare) {
                for (int i = 0; i < size; i++) {
                    spread.add(new Task(task.firstUnit + i, List.of(task.units.get(i))));
                }
            } else {
                spread.add(task);
            }
        }
        return spread;
    }

    /**
     * The indexes of the tasks, in the order to start them. That is their own, except that a chain of tasks is interleaved
     * with the others, since a few threads are all that one stream can feed.
     */
    public static int[] startOrder(List<Task> tasks) {
        int[] order = new int[tasks.size()];
        long[] turns = new long[order.length];
        for (int first = 0, end = 1; first < order.length; first = end++) {
            while (end < order.length && tasks.get(end).continues()) {
                end++;
            }
            for (int i = first; i < end; i++) {
                // How far it is through its chain, or else through all the tasks, above its index.
                double share = end - first > 1 ? (double) (i - first) / (end - first) : (double) i / order.length;
                turns[i] = (long) (share * Integer.MAX_VALUE) << Integer.SIZE | i;
            }
        }
        Arrays.sort(turns);
        for (int i = 0; i < order.length; i++) {
            order[i] = (int) turns[i];
        }
        return order;
    }

    private boolean continues() {
        return !units.isEmpty() && units.get(0).input().continues();
    }
}
