package dev.windrow.internal.display;

import dev.windrow.RunReport;
import dev.windrow.internal.base.Display;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** The reports of some actions as one page. It has no script, and its policy forbids it to fetch anything. */
public final class ReportPage {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Windrow report</title>
            <style>
            """;

    private final Html html = new Html();

    private ReportPage() {}

    /** Replaces the file, and makes its directory if need be. {@code omitted} earlier actions are only mentioned. */
    public static void write(List<RunReport> reports, long omitted, Path file) throws IOException {
        ReportPage page = new ReportPage();
        page.contents(reports, omitted);
        for (int i = 0; i < reports.size(); i++) {
            page.action(reports.get(i), "a" + i);
        }
        Path directory = file.toAbsolutePath().getParent();
        if (directory != null && !Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        Files.writeString(file, HEAD + style() + "</style>\n</head>\n<body>\n" + page.html + "</body>\n</html>\n");
    }

    private static String style() throws IOException {
        try (InputStream in = Objects.requireNonNull(ReportPage.class.getResourceAsStream("report.css"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private void contents(List<RunReport> reports, long omitted) {
        if (reports.isEmpty()) {
            html.add("<h1>No action ran</h1>");
        } else if (reports.size() > 1) {
            html.add("<nav><h1>%s actions</h1>", Display.count(reports.size() + omitted));
            if (omitted > 0) {
                html.add("<p>The first %s are left out.</p>", Display.count(omitted));
            }
            html.add("<ol start=\"%d\">", omitted + 1);
            for (int i = 0; i < reports.size(); i++) {
                RunReport report = reports.get(i);
                html.add(
                        "<li><a href=\"#a%d\">%s</a> %s%s</li>",
                        i,
                        report.action(),
                        report.failure().isPresent() ? "failed after " : "",
                        Display.time(report.time()));
            }
            html.add("</ol></nav>");
        }
    }

    private void action(RunReport report, String id) {
        html.add("<section id=\"%s\"><h1>%s</h1><dl>", id, report.action());
        figure("Time", Display.time(report.time()));
        figure("Stages", Display.count(report.stages().size()));
        figure("Read", ReportText.files(report.filesRead(), report.bytesRead()));
        figure("Written", ReportText.files(report.filesWritten(), report.bytesWritten()));
        figure("Shuffles", Display.count(report.shuffles()));
        figure("Shuffled", Display.bytes(report.shuffledBytes()));
        figure("Spilled", Display.bytes(report.spilledBytes()));
        if (report.rejectedRows() > 0) {
            figure("Rejected rows", Display.count(report.rejectedRows()));
        }
        report.counters().forEach((name, count) -> figure(name, Display.count(count)));
        html.add("</dl>");
        report.failure().ifPresent(message -> html.add("<p class=\"failure\">%s</p>", message));
        report.advice().forEach(sentence -> html.add("<p class=\"advice\">%s</p>", sentence));
        if (!report.stages().isEmpty()) {
            html.add("<h2>Plan</h2><div class=\"scroll\">");
            PlanGraph.draw(report.stages(), id, html);
            html.add("</div>");
        }
        timeline(report, id);
        html.add("</section>");
    }

    private void figure(String name, String value) {
        html.add("<div><dt>%s</dt><dd>%s</dd></div>", name, value);
    }

    private void timeline(RunReport report, String id) {
        html.add(
                "<h2>Timeline</h2><div class=\"scroll\"><table><tr><th>Stage</th><th class=\"track\">0 to %s</th>",
                Display.time(report.time()));
        for (String heading :
                List.of("Time", "Tasks", "Rows in", "Rows out", "Shuffled", "Spilled", "Peak memory", "Skew")) {
            html.add("<th>%s</th>", heading);
        }
        html.add("</tr>");
        Deque<RunReport.Chore> chores = new ArrayDeque<>(report.chores());
        for (RunReport.Stage stage : report.stages()) {
            while (!chores.isEmpty() && chores.element().start().compareTo(stage.start()) < 0) {
                chore(chores.remove(), report.time());
            }
            stage(stage, report.time(), id);
        }
        chores.forEach(chore -> chore(chore, report.time()));
        html.add("</table></div>");
    }

    private void chore(RunReport.Chore chore, Duration whole) {
        html.add("<tr class=\"chore\"><td>%s</td>", chore.description());
        bar(chore.start(), chore.time(), whole);
        html.add("<td colspan=\"7\"></td></tr>");
    }

    private void stage(RunReport.Stage stage, Duration whole, String id) {
        html.add(
                "<tr id=\"%s-%d\"><td><details><summary>Stage %d</summary><div class=\"steps\">",
                id, stage.number(), stage.number());
        stage.steps().forEach(step -> html.add("<div>%s</div>", step));
        stage.counters().forEach((name, count) -> html.add("<div>Counter %s: %s</div>", name, Display.count(count)));
        html.add("</div></details></td>");
        bar(stage.start(), stage.time(), whole);
        if (stage.failed()) {
            html.add("<td>%s</td><td colspan=\"6\" class=\"failed\">failed</td></tr>", Display.count(stage.tasks()));
            return;
        }
        for (String cell : List.of(
                Display.count(stage.tasks()),
                Display.count(stage.rowsIn()),
                Display.count(stage.rowsOut()),
                Display.bytes(stage.shuffledBytes()),
                Display.bytes(stage.spilledBytes()),
                Display.bytes(stage.peakMemoryBytes()))) {
            html.add("<td>%s</td>", cell);
        }
        html.add("<td>%.1f</td></tr>", stage.skew());
    }

    private void bar(Duration start, Duration time, Duration whole) {
        double percent = (double) Math.max(1, whole.toNanos()) / 100;
        html.add(
                "<td class=\"track\"><div class=\"bar\" style=\"margin-left:%.2f%%;width:%.2f%%\"></div></td><td>%s</td>",
                (double) start.toNanos() / percent, (double) time.toNanos() / percent, Display.time(time));
    }
}
