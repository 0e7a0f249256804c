package dev.windrow.cli;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code windrow run}. Options come before the source file, and all that follows it is the job's. */
record RunCommand(
        Path source,
        List<String> jobArguments,
        boolean trace,
        @Nullable Path report,
        @Nullable SparkSubmission spark) {
    static RunCommand parse(List<String> arguments) {
        boolean trace = false;
        Path report = null;
        String master = null;
        List<String> settings = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (!argument.startsWith("-")) {
                if (master == null && !settings.isEmpty()) {
                    throw CommandException.misuse("--conf is for Spark, and needs --spark MASTER");
                }
                return new RunCommand(
                        Path.of(argument),
                        arguments.subList(i + 1, arguments.size()),
                        trace,
                        report,
                        master == null ? null : new SparkSubmission(master, settings));
            }
            switch (argument) {
                case "--trace" -> trace = true;
                case "--report" -> report = reportFile(++i < arguments.size() ? arguments.get(i) : "");
                case "--spark" -> master = value(arguments, ++i, "(?!-|.*\\.java$).+", "a master, such as 'local[4]'");
                case "--conf" -> settings.add(value(arguments, ++i, "(?s)[^=-][^=]*=.*", "a setting as KEY=VALUE"));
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

    private static String value(List<String> arguments, int index, String pattern, String wanted) {
        if (index == arguments.size() || !arguments.get(index).matches(pattern)) {
            throw CommandException.misuse(arguments.get(index - 1) + " needs " + wanted);
        }
        return arguments.get(index);
    }

    int run() throws IOException {
        if (report != null) {
            System.setProperty("windrow.report", report.toString());
        }
        JobSource job = JobSource.read(source);
        if (spark != null) {
            return spark.run(job, jobArguments, trace);
        }
        return runMain(JobJar.load(JobCache.jarOf(job, System.getProperty("java.class.path"))), jobArguments, trace);
    }

    static int runMain(JobJar job, List<String> jobArguments, boolean trace) {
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
