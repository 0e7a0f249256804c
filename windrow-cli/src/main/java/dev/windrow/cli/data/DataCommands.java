package dev.windrow.cli.data;

import dev.windrow.Context;
import dev.windrow.internal.display.RowTable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code windrow schema}, {@code head}, {@code count} and {@code convert}. */
public final class DataCommands {
    private static final String HEAD_ROWS = "10";

    private DataCommands() {}

    /** Returns the exit status. Nothing is printed on {@code out} unless it is 0. */
    public static int run(String command, List<String> words, PrintStream out, PrintStream err) {
        try (Context context = Context.create()) {
            out.writeBytes(result(command, words, context).getBytes(StandardCharsets.UTF_8));
            return 0;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            err.writeBytes((Faults.message(e) + "\n").getBytes(StandardCharsets.UTF_8));
            return Faults.status(e);
        }
    }

    private static String result(String command, List<String> words, Context context) throws IOException {
        Invocation arguments = switch (command) {
            case "schema" -> Invocation.parse(command, words, Set.of("--format", "--name"), Set.of("--all"));
            case "head" -> Invocation.parse(command, words, Set.of("--format", "-n"), Set.of());
            case "count" -> Invocation.parse(command, words, Set.of("--format"), Set.of());
            default ->
                Invocation.parse(
                        command,
                        words,
                        Set.of("--format", "--input-format", "--partition-by"),
                        Set.of("--overwrite", "--snake-case"));
        };
        boolean converts = command.equals("convert");
        if (arguments.paths().size() != (converts ? 2 : 1)) {
            throw new IllegalArgumentException(
                    command + (converts ? " takes two paths, FROM and TO." : " takes one path.")
                            + " Put a glob in quotes. See 'windrow --help'.");
        }
        String path = arguments.paths().get(0);
        Map<String, String> flags = arguments.own();
        String format = flags.get(converts ? "--input-format" : "--format");
        Input input = Input.open(context, path, format == null ? null : FileKind.named(format), arguments.reading());
        return switch (command) {
            case "schema" -> {
                Input.Extent extent = flags.containsKey("--all") ? Input.Extent.ALL : Input.Extent.GLANCE;
                yield RecordSource.of(
                        flags.getOrDefault("--name", stem(path)), input, input.survey(extent, Guess.Use.TEXT));
            }
            case "head" -> {
                int count = Invocation.number("-n", flags.getOrDefault("-n", HEAD_ROWS));
                yield RowTable.of(input.first(count), count);
            }
            case "count" -> input.count() + "\n";
            default -> {
                String target = arguments.paths().get(1);
                yield (IcebergConvert.FORMAT.equalsIgnoreCase(flags.get("--format"))
                                ? IcebergConvert.run(context, input, target, flags)
                                : Convert.of(context, target, flags).run(input))
                        + "\n";
            }
        };
    }

    /** The last name in a path that is no glob and no partition, without its endings. */
    private static String stem(String path) {
        String stem = "";
        for (String name : path.split("/", -1)) {
            String first = name.split("\\.", -1)[0];
            stem = first.isEmpty() || first.matches("(?s).*[*?\\[{=:@].*") ? stem : first;
        }
        return stem;
    }
}
