package dev.windrow;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What an action did.
 *
 * @param action the action and the line that called it
 * @param failure the message of the exception that ended it, if it failed
 * @param rejectedRows the bad input rows that {@code FileOptions.rejectsTo} diverted
 * @param filesRead the input files that its stages opened. One that two steps read counts twice.
 * @param bytesRead the bytes that its stages fetched from those files, before any decompression
 * @param filesWritten the data files that it committed, which is none if it failed
 * @param bytesWritten the size of those files
 * @param advice what the figures suggest changing, in whole sentences
 */
public record RunReport(
        String action,
        Duration time,
        Optional<String> failure,
        List<Stage> stages,
        List<Chore> chores,
        Map<String, Long> counters,
        long rejectedRows,
        long filesRead,
        long bytesRead,
        long filesWritten,
        long bytesWritten,
        List<String> advice) {
    public RunReport {
        stages = List.copyOf(stages);
        chores = List.copyOf(chores);
        counters = Collections.unmodifiableMap(new TreeMap<>(counters));
        advice = List.copyOf(advice);
    }

    /**
     * Steps that ran together, with rows passed between them as objects.
     *
     * @param steps the lines that {@code explain()} gives for it
     * @param inputs the numbers of the stages whose blocks it read
     * @param start when it began, from the start of the action
     * @param failed whether the action failed in it. Its rows, bytes and counters are then unknown, and given as none.
     * @param peakMemoryBytes the most that one task's tables and sort buffers held
     * @param skew the rows of its shuffle's largest part over those of an average one
     */
    public record Stage(
            int number,
            List<String> steps,
            List<Integer> inputs,
            Duration start,
            Duration time,
            int tasks,
            boolean failed,
            long rowsIn,
            long rowsOut,
            boolean shuffles,
            long shuffledBytes,
            long spilledBytes,
            long peakMemoryBytes,
            double skew,
            Map<String, Long> counters) {}

    /** Work outside the stages, such as finding where a CSV file's records begin. */
    public record Chore(String description, Duration start, Duration time) {}

    /** How many stages ended in a shuffle. */
    public int shuffles() {
        return (int) stages.stream().filter(Stage::shuffles).count();
    }

    public long shuffledBytes() {
        return stages.stream().mapToLong(Stage::shuffledBytes).sum();
    }

    public long spilledBytes() {
        return stages.stream().mapToLong(Stage::spilledBytes).sum();
    }

    /** Writes one self-contained page with the figures, the advice, the plan as a graph and a timeline. It replaces the file. */
    public void writeHtml(Path file) {
        CoreFactory.writeHtml(this, file);
    }

    @Override
    public String toString() {
        return CoreFactory.describe(this);
    }
}
