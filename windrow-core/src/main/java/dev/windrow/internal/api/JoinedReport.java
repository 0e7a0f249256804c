package dev.windrow.internal.api;

import dev.windrow.RunReport;
import dev.windrow.internal.base.CallSite;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The report of an action that runs several jobs. The first runs the user's pipe, and the others are Windrow's own. */
final class JoinedReport {
    private static final Pattern INPUT = Pattern.compile("(?<=from stage )\\d{1,9}\\b");

    private final long startNanos = System.nanoTime();
    private final List<RunReport.Stage> stages = new ArrayList<>();
    private final List<RunReport.Chore> chores = new ArrayList<>();
    private final Map<String, Map<String, Long>> countersByAction = new HashMap<>();
    private @Nullable List<String> advice;
    private long rejectedRows;
    private long filesRead;
    private long bytesRead;
    private long filesWritten;
    private long bytesWritten;

    /** Takes a job that has just ended. */
    void add(RunReport job) {
        Duration start = Duration.ofNanos(System.nanoTime() - startNanos).minus(job.time());
        int earlier = stages.size();
        for (RunReport.Stage stage : job.stages()) {
            stages.add(moved(stage, earlier, start));
        }
        for (RunReport.Chore chore : job.chores()) {
            chores.add(new RunReport.Chore(chore.description(), start.plus(chore.start()), chore.time()));
        }
        // A function that the same action runs again is being retried, and files that are written again replace the
        // first.
        countersByAction
                .computeIfAbsent(job.action(), unused -> new HashMap<>())
                .putAll(job.counters());
        if (job.filesWritten() > 0) {
            filesWritten = job.filesWritten();
            bytesWritten = job.bytesWritten();
        }
        advice = advice == null ? job.advice() : advice;
        rejectedRows += job.rejectedRows();
        filesRead += job.filesRead();
        bytesRead += job.bytesRead();
    }

    private static RunReport.Stage moved(RunReport.Stage stage, int earlier, Duration start) {
        return new RunReport.Stage(
                earlier + stage.number(),
                stage.steps().stream()
                        .map(step -> INPUT.matcher(step)
                                .replaceAll(input -> String.valueOf(earlier + Long.parseLong(input.group()))))
                        .toList(),
                stage.inputs().stream().map(input -> earlier + input).toList(),
                start.plus(stage.start()),
                stage.time(),
                stage.tasks(),
                stage.failed(),
                stage.rowsIn(),
                stage.rowsOut(),
                stage.shuffles(),
                stage.shuffledBytes(),
                stage.spilledBytes(),
                stage.peakMemoryBytes(),
                stage.skew(),
                stage.counters());
    }

    RunReport build(CallSite action, @Nullable String failure) {
        Map<String, Long> counters = new HashMap<>();
        countersByAction.values().forEach(job -> job.forEach((name, count) -> counters.merge(name, count, Long::sum)));
        return new RunReport(
                action.toString(),
                Duration.ofNanos(System.nanoTime() - startNanos),
                Optional.ofNullable(failure),
                stages,
                chores,
                counters,
                rejectedRows,
                filesRead,
                bytesRead,
                failure == null ? filesWritten : 0,
                failure == null ? bytesWritten : 0,
                advice == null ? List.of() : advice);
    }
}
