package dev.windrow.cli;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** {@code windrow run}. Options come before the source file, and all that follows it is the job's. */
record RunCommand(Path source, List<String> jobArguments, boolean trace) {
    static RunCommand parse(List<String> arguments) {
        boolean trace = false;
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (!argument.startsWith("-")) {
                return new RunCommand(Path.of(argument), arguments.subList(i + 1, arguments.size()), trace);
            }
            switch (argument) {
                case "--trace" -> trace = true;
                default -> throw CommandException.misuse("run has no option '" + argument + "'");
            }
        }
        throw CommandException.misuse("run needs a source file, as in 'windrow run Job.java'");
    }

    int run() throws IOException {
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
