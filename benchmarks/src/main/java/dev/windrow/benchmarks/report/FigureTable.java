package dev.windrow.benchmarks.report;

import dev.windrow.benchmarks.job.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown table for each suite. Beside each time stands the first engine's time divided by it. */
public final class FigureTable {
    private final List<String> engines;
    private final Collection<List<Figure>> jobs;

    private FigureTable(List<Figure> figures) {
        engines = figures.stream().map(Figure::engine).distinct().toList();
        jobs = Figure.groupBy(figures, Figure::job).values();
    }

    public static String of(List<Figure> figures) {
        return Figure.groupBy(figures, figure -> figure.job().suite()).values().stream()
                .map(FigureTable::new)
                .map(suite -> suite.caption() + suite.table())
                .collect(Collectors.joining());
    }

    private String caption() {
        Figure any = jobs.iterator().next().get(0);
        String note = engines.size() == 1
                ? "With one engine, no answers were compared."
                : "In brackets, " + engines.get(0) + "'s time divided by the engine's.";
        return String.format(
                Locale.ROOT,
                "\n%s: %,d rows, %s heap. %s\n\n",
                Names.of(any.job().suite()),
                any.rows(),
                any.heap(),
                note);
    }

    private String table() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("job", engine -> engine));
        for (List<Figure> job : jobs) {
            rows.add(row(job.get(0).job().title(), engine -> cell(job, engine)));
        }
        if (jobs.size() > 1 && engines.size() > 1) {
            rows.add(row("geometric mean", this::geometricMean));
        }
        return align(rows);
    }

    private List<String> row(String heading, UnaryOperator<String> cellOfEngine) {
        return Stream.concat(Stream.of(heading), engines.stream().map(cellOfEngine))
                .toList();
    }

    private String cell(List<Figure> job, String engine) {
        return find(job, engine).map(Figure::time).orElse("failed")
                + ratio(job, engine).map(ratio -> " " + bracket(ratio)).orElse("");
    }

    /** Blank unless every job has a ratio, as a mean over the jobs that happened to finish would mislead. */
    private String geometricMean(String engine) {
        double[] logarithms = jobs.stream()
                .flatMap(job -> ratio(job, engine).stream())
                .mapToDouble(Math::log)
                .toArray();
        return logarithms.length < jobs.size()
                ? ""
                : bracket(Math.exp(Arrays.stream(logarithms).sum() / jobs.size()));
    }

    private Optional<Double> ratio(List<Figure> job, String engine) {
        return engine.equals(engines.get(0))
                ? Optional.empty()
                : find(job, engines.get(0))
                        .flatMap(first -> find(job, engine).map(other -> first.seconds() / other.seconds()));
    }

    private static Optional<Figure> find(List<Figure> job, String engine) {
        return job.stream().filter(figure -> figure.engine().equals(engine)).findFirst();
    }

    private static String bracket(double ratio) {
        return String.format(Locale.ROOT, ratio < 0.1 ? "(%.2g)" : "(%.2f)", ratio);
    }

    private static String align(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow());
        List<List<String>> ruled = new ArrayList<>(rows);
        ruled.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        StringBuilder text = new StringBuilder();
        for (List<String> row : ruled) {
            for (int column = 0; column < widths.length; column++) {
                text.append(String.format("| %-" + widths[column] + "s ", row.get(column)));
            }
            text.append("|\n");
        }
        return text.toString();
    }
}
