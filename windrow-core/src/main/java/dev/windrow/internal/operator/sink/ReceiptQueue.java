package dev.windrow.internal.operator.sink;

import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Has what a stage's tasks wrote appended in their order, while later tasks still run. Nobody waits: a task that ends
 * out of turn leaves its receipt for whoever gets there. Copying side by side afterwards would gain nothing, as file
 * systems let one thread at a time write to a file.
 */
final class ReceiptQueue {
    private final PendingOutput.Writers writers;
    private final int units;

    /** By the first unit of their task. */
    private final Map<Integer, Ended> waiting = new HashMap<>();

    /** Only the thread whose turn it is touches these. */
    private final List<Serializable> appended = new ArrayList<>();

    /** The unit whose task is next. Nobody can take that turn while it is being had. */
    private int turn;

    private record Ended(int nextUnit, Serializable receipt) {}

    ReceiptQueue(PendingOutput.Writers writers, int units) {
        this.writers = writers;
        this.units = units;
    }

    /** Takes a task's receipt. The caller that appends the last gets the receipts of the whole stage, and others none. */
    Serializable add(int firstUnit, int nextUnit, Serializable receipt, TaskScope task) {
        Ended next = new Ended(nextUnit, receipt);
        synchronized (this) {
            if (firstUnit != turn) {
                waiting.put(firstUnit, next);
                return new ArrayList<>();
            }
        }
        for (; next != null; next = pass(next.nextUnit())) {
            task.checkCancelled();
            int last = appended.size() - 1;
            Serializable both = last < 0 ? null : writers.append(appended.get(last), next.receipt(), task);
            if (both == null) {
                appended.add(next.receipt());
            } else {
                appended.set(last, both);
            }
            if (next.nextUnit() == units) {
                return new ArrayList<>(appended);
            }
        }
        return new ArrayList<>();
    }

    private synchronized @Nullable Ended pass(int unit) {
        turn = unit;
        return waiting.remove(unit);
    }
}
