package dev.windrow.benchmarks.report;

import java.util.List;
import java.util.Locale;

/**
 * An SVG chart with a panel of bars for each job, each on its own linear scale. It has no background, and its colours
 * are middle tones that show on both light and dark pages.
 */
public final class Chart {
    private static final int COLUMNS = 2;
    private static final int PANEL_WIDTH = 420;
    private static final int LABEL_WIDTH = 136;
    private static final int LONGEST_BAR = 200;
    private static final int LINE_HEIGHT = 20;
    private static final String INK = "#737d89";
    private static final String ACCENT = "#2a7de1";

    private final StringBuilder body = new StringBuilder();

    private Chart() {}

    public static String of(List<Figure> figures, String conditions) {
        List<List<Figure>> jobs =
                List.copyOf(Figure.groupBy(figures, Figure::job).values());
        int panelHeight = (jobs.stream().mapToInt(List::size).max().orElse(0) + 2) * LINE_HEIGHT;
        int bottom = (jobs.size() + COLUMNS - 1) / COLUMNS * panelHeight + LINE_HEIGHT;
        Chart chart = new Chart();
        for (int i = 0; i < jobs.size(); i++) {
            chart.panel(jobs.get(i), i % COLUMNS * PANEL_WIDTH, i / COLUMNS * panelHeight + LINE_HEIGHT);
        }
        chart.text(0, bottom, "", "Shorter is faster. " + conditions + ".");
        return String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="-8 0 %1$d %2$d" role="img"
                     font-family="system-ui, sans-serif" font-size="13" fill="%3$s">
                <title>Time of each job on each engine</title>
                %4$s</svg>
                """, COLUMNS * PANEL_WIDTH, bottom + LINE_HEIGHT / 2, INK, chart.body);
    }

    private void panel(List<Figure> job, int left, int top) {
        text(
                left,
                top,
                " font-size=\"14\" font-weight=\"bold\"",
                job.get(0).job().title());
        double slowest = job.stream().mapToDouble(Figure::seconds).max().orElseThrow();
        int baseline = top;
        for (Figure figure : job) {
            baseline += LINE_HEIGHT;
            int length = (int) Math.max(1, Math.round(figure.seconds() / slowest * LONGEST_BAR));
            boolean ours = figure.engine().startsWith("Windrow");
            String style = ours ? " font-weight=\"bold\" fill=\"" + ACCENT + "\"" : "";
            text(left, baseline, style, figure.engine());
            body.append(String.format(
                    Locale.ROOT,
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" %s/>\n",
                    left + LABEL_WIDTH,
                    baseline - 12,
                    length,
                    ours ? "fill=\"" + ACCENT + "\"" : "opacity=\"0.6\""));
            text(left + LABEL_WIDTH + length + 6, baseline, style, figure.time());
        }
    }

    private void text(int x, int y, String attributes, String content) {
        String escaped = content.replace("&", "&amp;").replace("<", "&lt;");
        body.append("<text x=\"" + x + "\" y=\"" + y + "\"" + attributes + ">" + escaped + "</text>\n");
    }
}
