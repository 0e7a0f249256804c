package dev.windrow.internal.display;

import dev.windrow.RunReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers the actions of all contexts for the page that the property {@code windrow.report} names, and writes it at exit. */
public final class ReportFile {
    private static final int MOST_ACTIONS = 200;

    private static final Map<Path, ReportFile> FILES = new HashMap<>();

    private final Path file;
    private final Deque<RunReport> reports = new ArrayDeque<>();
    private long omitted;

    private ReportFile(Path file) {
        this.file = file;
    }

    public static synchronized ReportFile at(Path file) {
        return FILES.computeIfAbsent(file.toAbsolutePath(), path -> {
            ReportFile created = new ReportFile(path);
            Runtime.getRuntime().addShutdownHook(new Thread(created::write, "windrow-report"));
            return created;
        });
    }

    public synchronized void add(RunReport report) {
        reports.add(report);
        if (reports.size() > MOST_ACTIONS) {
            reports.remove();
            omitted++;
        }
    }

    private synchronized void write() {
        try {
            ReportPage.write(List.copyOf(reports), omitted, file);
        } catch (IOException e) {
            System.err.println("Windrow could not write its report to " + file + ": " + e);
        }
    }
}
