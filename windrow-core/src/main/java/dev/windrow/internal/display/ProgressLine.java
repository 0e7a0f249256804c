package dev.windrow.internal.display;

import dev.windrow.Progress;
import dev.windrow.ProgressListener;
import dev.windrow.internal.base.Display;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Progress as one line of a terminal, which is drawn over and over and wiped at the end. */
public final class ProgressLine implements ProgressListener {
    private static final int BAR_LENGTH = 10;
    private static final String WIPE = "\033[K";

    // With wrapping off, a terminal cuts the line at its edge, so its width need not be known.
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private static final ProgressListener SHARED = isTerminal() ? new ProgressLine() : progress -> {};

    /** Not {@code System.err}, which may have been pointed at a log. */
    private final PrintStream terminal =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);

    private ProgressLine() {}

    /** A listener that does nothing unless standard error is a terminal. */
    public static ProgressListener onStandardError() {
        return SHARED;
    }

    /** Java cannot tell: {@code System.console()} is about standard input and output, and in Java 22 to 24 not even that. */
    private static boolean isTerminal() {
        if (System.getenv().getOrDefault("TERM", "dumb").equals("dumb")) {
            return false;
        }
        try {
            // Linux tells without a new process, whose start would cost a short job tens of milliseconds.
            Path link = Path.of("/proc/self/fd/2");
            if (Files.isSymbolicLink(link)) {
                String device = Files.readSymbolicLink(link).toString();
                return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty") || device.equals("/dev/console");
            }
            return new ProcessBuilder("/bin/sh", "-c", "test -t 2")
                            .redirectError(ProcessBuilder.Redirect.INHERIT)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** The cursor is left at the start, so that whatever else is printed begins where it should. */
    @Override
    public void update(Progress progress) {
        terminal.print(WRAP_OFF + WIPE + line(progress) + WRAP_ON + "\r");
    }

    @Override
    public void end() {
        terminal.print(WIPE);
    }

    private static String line(Progress progress) {
        int filled = (int) (progress.shareDone() * BAR_LENGTH);
        StringBuilder line = new StringBuilder(progress.stage() == 0 ? "Preparing" : "Stage " + progress.stage());
        line.append(" [")
                .append("#".repeat(filled))
                .append("-".repeat(BAR_LENGTH - filled))
                .append("] ");
        line.append((int) (100 * progress.shareDone())).append('%');
        if (progress.rows() > 0) {
            line.append("  ").append(Display.roughly(progress.rowsPerSecond())).append(" rows/s");
        }
        if (progress.spilledBytes() > 0) {
            line.append("  ").append(Display.bytes(progress.spilledBytes())).append(" spilled");
        }
        line.append("  ")
                .append(progress.timeLeft()
                        .map(left -> Display.time(left) + " left")
                        .orElse(Display.time(progress.time()) + " so far"));
        return line.append("  ").append(Display.harmless(progress.step())).toString();
    }
}
