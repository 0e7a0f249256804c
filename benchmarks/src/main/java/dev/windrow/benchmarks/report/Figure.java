package dev.windrow.benchmarks.report;

import dev.windrow.benchmarks.job.Job;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One engine's time for one job. */
public record Figure(Job job, String engine, long rows, String heap, double seconds) {
    /** Three digits and a unit. */
    public String time() {
        return seconds < 0.1 ? threeDigits(seconds * 1000) + " ms" : threeDigits(seconds) + " s";
    }

    static String threeDigits(double value) {
        return String.format(Locale.ROOT, value < 1000 ? "%.3g" : "%.0f", value);
    }

    /** Groups figures, keeping the order in which they were measured. */
    static <K> Map<K, List<Figure>> groupBy(List<Figure> figures, Function<Figure, K> key) {
        return figures.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
