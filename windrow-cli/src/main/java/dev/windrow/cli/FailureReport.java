package dev.windrow.cli;

import dev.windrow.WindrowException;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Describes what a job threw by its messages and the job's own stack frames. */
final class FailureReport {
    private static final int FRAMES_SHOWN = 12;

    private final Predicate<String> isJobClass;

    FailureReport(Predicate<String> isJobClass) {
        this.isJobClass = isJobClass;
    }

    String describe(Throwable thrown) {
        StringBuilder report = new StringBuilder();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable link = thrown; link != null && seen.add(link); link = link.getCause()) {
            // Windrow's own messages stand alone. Any other needs its class to make sense.
            String message = link instanceof WindrowException ? String.valueOf(link.getMessage()) : link.toString();
            String frames = jobFrames(link);
            if (seen.size() == 1) {
                report.append(message).append('\n').append(frames);
            } else if (!frames.isEmpty() || report.indexOf(message) < 0) {
                report.append("Caused by: ").append(message).append('\n').append(frames);
            }
            for (Throwable suppressed : link.getSuppressed()) {
                report.append("Also: ").append(suppressed).append('\n');
            }
        }
        if (seen.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
            report.append("To give the job more memory, set JAVA_OPTS, for example to -Xmx8g.\n");
        }
        return report.toString();
    }

    private String jobFrames(Throwable thrown) {
        List<StackTraceElement> frames = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> isJobClass.test(frame.getClassName()))
                .toList();
        StringBuilder lines = new StringBuilder();
        for (StackTraceElement frame : frames.subList(0, Math.min(frames.size(), FRAMES_SHOWN))) {
            lines.append("\tat ").append(frame).append('\n');
        }
        if (frames.size() > FRAMES_SHOWN) {
            lines.append("\t... ").append(frames.size() - FRAMES_SHOWN).append(" more\n");
        }
        return lines.toString();
    }
}
