package dev.windrow.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The main class that Spark starts. It calls the job as {@code windrow run} does, which Spark could not always. */
public final class SubmittedJob {
    private static final String END = "--";

    private SubmittedJob() {}

    /** The class, whether to trace, this JVM's {@code windrow.*} properties, a separator, and the job's arguments. */
    static List<String> arguments(String mainClass, boolean trace, List<String> jobArguments) {
        List<String> arguments = new ArrayList<>(List.of(mainClass, Boolean.toString(trace)));
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith("windrow.")) {
                arguments.addAll(List.of(name, System.getProperty(name)));
            }
        }
        arguments.add(END);
        arguments.addAll(jobArguments);
        return arguments;
    }

    public static void main(String[] arguments) throws IOException {
        int next = 2;
        for (; !arguments[next].equals(END); next += 2) {
            System.setProperty(arguments[next], arguments[next + 1]);
        }
        int status = RunCommand.runMain(
                JobJar.loadedBy(Thread.currentThread().getContextClassLoader(), arguments[0]),
                List.of(arguments).subList(next + 1, arguments.length),
                Boolean.parseBoolean(arguments[1]));
        if (status != 0) {
            System.exit(status);
        }
    }
}
