package dev.windrow.cli;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code windrow run}. Options come before the source file, and all that follows it is the job's. */
record RunCommand(
        Path source,
        List<String> jobArguments,
        boolean trace,
        @Nullable Path report) {
    static RunCommand parse(List<String> arguments) {
        boolean trace = false;
        Path report = null;
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (!argument.startsWith("-")) {
                return new RunCommand(Path.of(argument), arguments.subList(i + 1, arguments.size()), trace, report);
            }
            switch (argument) {
                case "--trace" -> trace = true;
                case "--report" -> report = reportFile(++i < arguments.size() ? arguments.get(i) : "");
                default -> throw CommandException.misuse("run has no option '" + argument + "'");
            }
        }
        throw CommandException.misuse("run needs a source file, as in 'windrow run Job.java'");
    }

    /** The page replaces the file, so a forgotten name must not make the job's source its target. */
    private static Path reportFile(String name) {
        if (name.isEmpty() || name.startsWith("-") || name.endsWith(".java") || Files.isDirectory(Path.of(name))) {
            throw CommandException.misuse("--report needs a file to write, as in '--report report.html'");
        }
        return Path.of(name).toAbsolutePath();
    }

    int run() throws IOException {
        if (report != null) {
            System.setProperty("windrow.report", report.toString());
        }
        JobJar job = new JobJar(JobCache.jarOf(JobSource.read(source)));
        try {
            job.runMain(jobArguments);
            return 0;
        } catch (InvocationTargetException e) {
            Throwable thrown = Objects.requireNonNull(e.getCause());
            if (trace) {
                thrown.printStackTrace();
            } else {
                System.err.print(new FailureReport(job::defines).describe(thrown));
            }
            return CommandException.FAILED;
        }
    }
}
