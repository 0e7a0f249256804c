package dev.windrow.benchmarks.windrow;

import dev.windrow.benchmarks.job.Answer;
import dev.windrow.benchmarks.job.Trial;
import dev.windrow.benchmarks.job.Written;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Jobs that run the {@code windrow} script, which is told nothing of the input's columns. */
final class CommandJobs {
    private CommandJobs() {}

    static Answer run(Trial trial) {
        String input = trial.file(trial.job().inputs().get(0)).toString();
        return switch (trial.job()) {
            case HEAD ->
                Answer.ofRows(
                        matches("(?m)^ *(\\d+) ", windrow(trial, "head", input)), id -> List.of(Long.valueOf(id)));
            case SCHEMA -> Answer.ofRows(matches("(?m)^ .* (\\w+)[,)]", windrow(trial, "schema", input)), List::of);
            case COUNT_ROWS ->
                Answer.ofRecords(
                        List.of(Long.valueOf(windrow(trial, "count", input).replaceAll("\\D", ""))));
            default -> {
                Written written = new Written(trial);
                windrow(trial, "convert", input, written.path().toString());
                yield written;
            }
        };
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    static String windrow(Trial trial, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("checkout", "."), "windrow").toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment()
                .put("JAVA_OPTS", "-Xmx" + Runtime.getRuntime().maxMemory() + " -Dwindrow.threads=" + trial.threads());
        try {
            Process process = builder.start();
            String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException("windrow " + arguments[0] + " failed");
            }
            return printed;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
