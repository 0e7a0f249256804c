package dev.windrow.behaviour;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Runs a main class of these tests in a JVM of its own, which spills to a given directory. */
final class ChildJvm implements AutoCloseable {
    private final Process process;

    /** Starts the JVM through {@code wrapper}, a command that runs its remaining arguments, or directly if that is empty. */
    ChildJvm(List<String> wrapper, Path spills, List<String> options, Class<?> main, String argument)
            throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "-Dwindrow.tempDirectory=" + spills));
        command.addAll(options);
        command.addAll(List.of(main.getName(), argument));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    String readLine() throws IOException {
        return process.inputReader().readLine();
    }

    /** Waits for the end and gives all that was printed. */
    String output() {
        return process.inputReader().lines().collect(Collectors.joining("\n"));
    }

    /** Kills the process, which gets no chance to tidy up. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
