package dev.windrow.cli.table;

import dev.windrow.cli.data.Faults;
import dev.windrow.cli.data.FileKind;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.ColumnType;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code windrow table}. */
@Command(
        name = "windrow table",
        description = "Works on bucketed tables that Spark, Hive and Trino agree with.",
        subcommands = {Write.class, Describe.class, Verify.class, Find.class, Detect.class, PrintDdl.class},
        footer = "%nThe exit status is 0 after a success, 1 after a fault in the data, and 2 after a misuse.")
public final class TableCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Prints this help.")
    boolean help;

    private TableCommand() {}

    /** Returns the exit status. */
    public static int run(List<String> arguments, PrintStream out, PrintStream err) {
        CommandLine command = new CommandLine(new TableCommand())
                .setOut(new PrintWriter(out, false, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(err, true, StandardCharsets.UTF_8))
                .setCaseInsensitiveEnumValuesAllowed(true)
                // A key may begin with an at sign.
                .setExpandAtFiles(false)
                .registerConverter(ColumnType.class, ColumnType::parse)
                .registerConverter(FileKind.class, FileKind::named)
                .registerConverter(BucketScheme.class, TableCommand::scheme)
                .setExecutionExceptionHandler(TableCommand::report);
        int status = command.execute(arguments.toArray(new String[0]));
        command.getOut().flush();
        return status;
    }

    static String name(BucketScheme scheme) {
        return scheme.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static BucketScheme scheme(String name) {
        return Stream.of(BucketScheme.values())
                .filter(scheme -> name(scheme).equalsIgnoreCase(name.replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> new CommandLine.TypeConversionException("use spark, hive-v1 or hive-v2"));
    }

    private static int report(Exception thrown, CommandLine command, CommandLine.ParseResult unused) {
        command.getErr().println(Faults.message(thrown));
        return Faults.status(thrown);
    }
}
