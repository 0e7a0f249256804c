package dev.windrow;

import dev.windrow.internal.operator.task.Tally;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A named count that functions add to. Counters of one name are one counter. */
public final class Counter implements Serializable {
    private final String name;
    private final transient @Nullable Context context;

    Counter(String name, Context context) {
        this.name = name;
        this.context = context;
    }

    public String name() {
        return name;
    }

    /** Adds to the count, from inside a job's function. Calls made for retries or for sampling are not counted. */
    public void add(long amount) {
        Tally tally = Tally.current();
        if (tally == null) {
            throw new IllegalStateException(
                    "The counter \"" + name
                            + "\" was added to outside a job's function, or on a thread that the function started, where the count would be lost. Add to it in the function itself.");
        }
        tally.add(name, amount);
    }

    /** The count of the context's latest action, or 0 if there has been none. Call it outside the job's functions. */
    public long value() {
        if (context == null || Worker.current() != null) {
            throw new IllegalStateException("The counter \"" + name
                    + "\" has a value only once the action has ended. Read it outside the job's functions.");
        }
        return context.latestReport()
                .map(report -> report.counters().getOrDefault(name, 0L))
                .orElse(0L);
    }

    @Override
    public String toString() {
        return name;
    }
}
