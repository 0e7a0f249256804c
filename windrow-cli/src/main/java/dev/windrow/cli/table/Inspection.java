package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.internal.table.layout.StoredTable;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A subcommand that looks at a table. */
abstract class Inspection extends Subcommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The table's directory.")
    String path = "";

    @Mixin
    LayoutOptions layout = new LayoutOptions();

    abstract void inspect(StoredTable table, Context context, PrintWriter out) throws IOException;

    @Override
    final void run(Context context, PrintWriter out) throws IOException {
        inspect(layout.open(storage(context), path), context, out);
    }
}
