package dev.windrow.cli.data;

import dev.windrow.Context;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.internal.base.Display;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.schema.Types;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.util.Map;

/** {@code windrow convert --format iceberg}. */
final class IcebergConvert {
    static final String FORMAT = "iceberg";

    private IcebergConvert() {}

    /** The table is created before its rows are written, so its types come from all the input. Returns what to tell the user. */
    static String run(Context context, Input input, String target, Map<String, String> flags) throws IOException {
        Input.Survey survey = input.survey(Input.Extent.ALL, Guess.Use.BINARY);
        String terms = flags.get("--partition-by");
        boolean exists = IcebergInput.at(context, target).isPresent();
        if (exists && !flags.containsKey("--overwrite")) {
            throw new Failure(target + " already exists. Add --overwrite, or choose another path.");
        } else if (exists && terms != null) {
            throw new IllegalArgumentException(
                    "The table " + target + " keeps its partitions. Leave out --partition-by.");
        }
        // A comma inside brackets, as in bucket(16,id), is part of its term.
        IcebergTable<Row> table = exists
                ? IcebergTable.open(context, target, Row.class)
                : IcebergTable.create(
                        context,
                        target,
                        RowType.of(Types.settled(survey.type())),
                        Map.of(),
                        terms == null ? new String[0] : terms.split(",(?![^(]*\\))", -1));
        table.overwrite(input.rows(survey));
        long rows = table.rows().count();
        return "Wrote " + Display.count(rows) + (rows == 1 ? " row" : " rows") + " to the " + table;
    }
}
