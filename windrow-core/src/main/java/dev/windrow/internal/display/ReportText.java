package dev.windrow.internal.display;

import dev.windrow.RunReport;
import dev.windrow.RunReport.Stage;
import dev.windrow.internal.base.Display;

/** A report as lines of text. */
public final class ReportText {
    private ReportText() {}

    public static String of(RunReport report) {
        StringBuilder text = new StringBuilder(report.action()
                + (report.failure().isPresent() ? " failed after " : " took ") + Display.time(report.time()) + "\n");
        for (Stage stage : report.stages()) {
            text.append(heading(stage)).append('\n');
            stage.steps().forEach(step -> text.append("  ").append(step).append('\n'));
        }
        if (report.filesRead() > 0) {
            text.append("Read ")
                    .append(files(report.filesRead(), report.bytesRead()))
                    .append('\n');
        }
        if (report.filesWritten() > 0) {
            text.append("Wrote ")
                    .append(files(report.filesWritten(), report.bytesWritten()))
                    .append('\n');
        }
        report.counters()
                .forEach((name, count) -> text.append("Counter ")
                        .append(name)
                        .append(": ")
                        .append(count)
                        .append('\n'));
        report.advice().forEach(sentence -> text.append(sentence).append('\n'));
        report.failure().ifPresent(message -> text.append(message).append('\n'));
        return text.toString();
    }

    /** Such as {@code 3 files, 1.2 MB}. */
    public static String files(long files, long bytes) {
        return Display.count(files) + (files == 1 ? " file, " : " files, ") + Display.bytes(bytes);
    }

    private static String heading(Stage stage) {
        String start = "Stage " + stage.number() + ": " + Display.time(stage.time()) + ", " + stage.tasks()
                + (stage.tasks() == 1 ? " task, " : " tasks, ");
        if (stage.failed()) {
            return start + "failed";
        }
        return start + Display.count(stage.rowsIn()) + (stage.rowsIn() == 1 ? " row in, " : " rows in, ")
                + Display.count(stage.rowsOut()) + " out, "
                + Display.bytes(stage.shuffledBytes()) + " shuffled, " + Display.bytes(stage.spilledBytes())
                + " spilled";
    }
}
