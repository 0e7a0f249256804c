package dev.windrow;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.display.ReportPage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an action did.
 *
 * @param action the action and the line that called it
 * @param rejectedRows the bad input rows that {@code FileOptions.rejectsTo} diverted
 * @param advice what the figures suggest changing, in whole sentences
 */
public record RunReport(
        String action,
        Duration time,
        List<Stage> stages,
        List<Chore> chores,
        Map<String, Long> counters,
        long rejectedRows,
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
        try {
            ReportPage.write(List.of(this), 0, Checks.present(file, "The file"));
        } catch (IOException e) {
            throw new WindrowException("The report could not be written to " + file + ": " + e, e);
        }
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(action + " took " + time.toMillis() + " ms\n");
        for (Stage stage : stages) {
            text.append(String.format(
                    Locale.ROOT,
                    "Stage %d: %d ms, %d tasks, %d rows in, %d out, %d bytes shuffled, %d spilled\n",
                    stage.number(),
                    stage.time().toMillis(),
                    stage.tasks(),
                    stage.rowsIn(),
                    stage.rowsOut(),
                    stage.shuffledBytes(),
                    stage.spilledBytes()));
            stage.steps().forEach(step -> text.append("  ").append(step).append('\n'));
        }
        counters.forEach((name, count) ->
                text.append("Counter ").append(name).append(": ").append(count).append('\n'));
        advice.forEach(sentence -> text.append(sentence).append('\n'));
        return text.toString();
    }
}
