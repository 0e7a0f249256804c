package dev.windrow.cli;

import dev.windrow.cli.data.DataCommands;
import dev.windrow.cli.table.TableCommand;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Picks the subcommand. Each one parses its own arguments, so none pays for another's libraries. */
public final class Main {
    private static final String USAGE = """
            Usage:
              windrow head [-n ROWS] PATH
                  Prints the first rows as a table.
              windrow schema [--all] [--name NAME] PATH
                  Prints a Java record that reads the data.
                  --all           look at every row of a large input, not only the first
              windrow count PATH
                  Prints the number of rows.
              windrow convert [--format FORMAT] [--partition-by COLUMN,...] [--snake-case] [--overwrite] FROM TO
                  Writes the rows in the format that TO's name or --format says: csv, tsv, json, parquet, avro or iceberg.
              windrow run [--trace] [--report FILE] [--spark MASTER [--conf KEY=VALUE]...] Job.java [argument...]
                  Compiles one source file and runs its main method.
                  --trace         if the job fails, print the whole stack instead of the job's own lines
                  --report FILE   write a web page with each action's plan, timeline and advice
                  --spark MASTER  submit it to Spark: local[4], local-cluster[2,1,1024], spark://host:7077, yarn
                  --conf K=V      a setting for Spark, such as spark.executor.memory=8g
              windrow table write|describe|verify|lookup|detect|ddl ...
                  Works on bucketed tables. See 'windrow table --help'.
              windrow classpath
                  Prints the library's class path, for javac, java or jshell.
              windrow --version

            PATH and FROM are a file, a directory, a glob in quotes, or a table. Where a file leaves a doubt:
              --format FORMAT (--input-format for convert)  --encoding CHARSET  --recursive
              --delimiter C  --no-header  --skip-lines N  --null-values WORD,...  --trim
              --decimal-point  --decimal-comma  --day-first  --month-first
              --no-quotes  --escape C  --backslash-escapes true|false
              --skip-blank-lines  --blank-lines-are-null  --skip-repeated-headers  --repeated-headers-are-rows

            Environment:
              JAVA_HOME   the JDK to use, 17 or later
              JAVA_OPTS   options for the JVM, such as -Xmx8g
              CLASSPATH   further libraries for the job
              SPARK_HOME  the Spark to use; without it, a checkout fetches one with Maven
            """;

    private Main() {}

    public static void main(String[] arguments) {
        int status;
        try {
            status = dispatch(List.of(arguments));
        } catch (CommandException e) {
            System.err.println("windrow: " + e.getMessage());
            status = e.status();
        } catch (IOException e) {
            System.err.println("windrow: " + e);
            status = CommandException.FAILED;
        }
        // After a success the JVM ends as usual, once the job's own threads have.
        if (status != 0) {
            System.exit(status);
        }
    }

    private static int dispatch(List<String> arguments) throws IOException {
        if (arguments.isEmpty()) {
            System.err.print(USAGE);
            return CommandException.MISUSED;
        }
        List<String> rest = arguments.subList(1, arguments.size());
        if (arguments.get(0).equals("table")) {
            return TableCommand.run(rest, System.out, System.err);
        }
        if (isHelp(arguments.get(0)) || (rest.size() == 1 && isHelp(rest.get(0)))) {
            System.out.print(USAGE);
            return 0;
        }
        return switch (arguments.get(0)) {
            case "run" -> RunCommand.parse(rest).run();
            case "schema", "head", "count", "convert" ->
                DataCommands.run(arguments.get(0), rest, System.out, System.err);
            case "--version", "version" -> printVersion();
            case "classpath" -> printClassPath(rest);
            default -> throw unknown(arguments.get(0));
        };
    }

    private static CommandException unknown(String command) {
        return CommandException.misuse(
                command.endsWith(".java")
                        ? "to run a job, use 'windrow run " + command + "'"
                        : "there is no command '" + command + "'");
    }

    private static boolean isHelp(String argument) {
        return argument.equals("--help") || argument.equals("-h") || argument.equals("help");
    }

    private static int printVersion() throws IOException {
        try (InputStream in = Objects.requireNonNull(Main.class.getResourceAsStream("version.txt"))) {
            System.out.println("windrow " + new String(in.readAllBytes(), StandardCharsets.UTF_8).strip());
        }
        return 0;
    }

    private static int printClassPath(List<String> arguments) throws IOException {
        if (!arguments.isEmpty()) {
            throw CommandException.misuse("classpath takes no arguments");
        }
        System.out.println(Library.jars().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        return 0;
    }
}
