package dev.windrow.internal.api;

import dev.windrow.RunReport;
import dev.windrow.internal.display.ReportFile;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A context's latest reports. A thread sees its own, so that no other thread can replace what it is about to read. */
final class Runs implements Consumer<RunReport> {
    private final @Nullable ReportFile file;
    private final Map<Thread, RunReport> byThread = new WeakHashMap<>();

    // These two serve a thread that has left the actions to others.
    private final Map<String, Long> latestCounts = new HashMap<>();
    private @Nullable RunReport latest;

    Runs(@Nullable ReportFile file) {
        this.file = file;
    }

    @Override
    public void accept(RunReport report) {
        add(report);
        if (file != null) {
            file.add(report);
        }
    }

    private synchronized void add(RunReport report) {
        byThread.put(Thread.currentThread(), report);
        latestCounts.putAll(report.counters());
        latest = report;
    }

    synchronized @Nullable RunReport latest() {
        return byThread.getOrDefault(Thread.currentThread(), latest);
    }

    synchronized long count(String counter) {
        RunReport own = byThread.get(Thread.currentThread());
        return (own == null ? latestCounts : own.counters()).getOrDefault(counter, 0L);
    }
}
