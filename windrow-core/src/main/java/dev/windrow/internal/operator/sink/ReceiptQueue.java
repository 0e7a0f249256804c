package dev.windrow.internal.operator.sink;

import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Has what a stage's tasks wrote appended in their order, while later tasks still run. Only giving a piece its offset
 * takes turns, and the copying does not. Nobody waits: a task that ends out of turn leaves its receipt for whoever gets
 * there. What is left when the last task ends is joined after the stage, when all threads are free.
 */
final class ReceiptQueue {
    private final PendingOutput.Writers writers;
    private final List<Serializable> appended = new ArrayList<>();

    /** By the first unit of their task. */
    private final SortedMap<Integer, Ended> waiting = new TreeMap<>();

    private int unitsLeft;

    /** The unit whose task is next. */
    private int turn;

    private record Ended(int nextUnit, Serializable receipt) {}

    ReceiptQueue(PendingOutput.Writers writers, int units) {
        this.writers = writers;
        this.unitsLeft = units;
    }

    /** Takes a task's receipt. The last caller gets the receipts of the whole stage, and others none. */
    Serializable add(int firstUnit, int nextUnit, Serializable receipt, TaskScope task) {
        synchronized (this) {
            waiting.put(firstUnit, new Ended(nextUnit, receipt));
            unitsLeft -= nextUnit - firstUnit;
            if (unitsLeft == 0) {
                waiting.values().forEach(ended -> appended.add(ended.receipt()));
                waiting.clear();
                return new ArrayList<>(appended);
            }
        }
        for (Runnable copy = next(task); copy != null; copy = next(task)) {
            task.checkCancelled();
            copy.run();
        }
        return new ArrayList<>();
    }

    private synchronized @Nullable Runnable next(TaskScope task) {
        for (Ended next = waiting.remove(turn); next != null; next = waiting.remove(turn)) {
            turn = next.nextUnit();
            int last = appended.size() - 1;
            PendingOutput.Appended both = last < 0 ? null : writers.append(appended.get(last), next.receipt(), task);
            if (both != null) {
                appended.set(last, both.receipt());
                return both.copy();
            }
            appended.add(next.receipt());
        }
        return null;
    }
}
