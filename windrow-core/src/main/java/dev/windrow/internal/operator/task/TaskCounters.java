package dev.windrow.internal.operator.task;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The counters of the task or action that a thread is working for. */
public final class TaskCounters {
    private static final ThreadLocal<@Nullable TaskCounters> CURRENT = new ThreadLocal<>();

    private final Map<String, long[]> counts = new HashMap<>();
    private boolean muted;
    private boolean missed;

    public static @Nullable TaskCounters current() {
        return CURRENT.get();
    }

    /** Makes counters this thread's, and returns those before so that they can be put back. */
    public static @Nullable TaskCounters install(@Nullable TaskCounters counters) {
        TaskCounters previous = CURRENT.get();
        if (counters == null) {
            CURRENT.remove();
        } else {
            CURRENT.set(counters);
        }
        return previous;
    }

    /** Counts nothing until {@link #unmute}. */
    public void mute() {
        muted = true;
        missed = false;
    }

    /** Returns whether anything was added while it was muted. */
    public boolean unmute() {
        muted = false;
        return missed;
    }

    public void add(String name, long amount) {
        if (muted) {
            missed = true;
            return;
        }
        long[] count = counts.computeIfAbsent(name, unused -> new long[1]);
        count[0] = Math.addExact(count[0], amount);
    }

    public static void addAll(Map<String, Long> counts, Map<String, Long> totals) {
        for (Map.Entry<String, Long> count : counts.entrySet()) {
            totals.merge(count.getKey(), count.getValue(), Math::addExact);
        }
    }

    /** Returns the counts by name and starts again. */
    public Map<String, Long> take() {
        Map<String, Long> totals = new TreeMap<>();
        for (Map.Entry<String, long[]> count : counts.entrySet()) {
            totals.put(count.getKey(), count.getValue()[0]);
        }
        counts.clear();
        return totals;
    }
}
