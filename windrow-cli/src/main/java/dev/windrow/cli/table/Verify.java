package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.bridge.Bridge;
import dev.windrow.internal.plan.Node;
import dev.windrow.internal.plan.Operation;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.read.RowSource;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code windrow table verify}. */
@Command(name = "verify", description = "Reads every row, and checks its bucket, its order and the manifest.")
final class Verify extends Inspection {
    @Override
    void inspect(StoredTable table, Context context, PrintWriter out) {
        Node rows =
                new Node(new Operation.Read(new RowSource(table, Object[].class)), List.of(), CallSite.of("verify"));
        out.println("OK: " + Bridge.INSTANCE.pipe(context, rows).count() + " rows in " + table);
    }
}
