package dev.windrow.cli.data;

import dev.windrow.Context;
import dev.windrow.Output;
import dev.windrow.RunReport;
import dev.windrow.WindrowException;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Display;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.display.ReportText;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import dev.windrow.internal.storage.Storage;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code windrow convert}. */
record Convert(
        Context context,
        String target,
        FileKind format,
        List<String> partitionColumns,
        boolean overwrite,
        boolean snakeCase) {
    static Convert of(Context context, String target, Map<String, String> flags) throws IOException {
        FileKind named = FileKind.ofFile(target);
        String asked = flags.get("--format");
        FileKind format = asked == null ? named : FileKind.named(asked);
        if (format == null) {
            throw new IllegalArgumentException("The name " + target + " does not tell the format to write."
                    + " Add --format csv, tsv, json, parquet or avro to write a directory.");
        } else if (named != null && named != format && !(named.isCsv() && format.isCsv())) {
            throw new IllegalArgumentException("--format says to write " + format + ", but the name " + target
                    + " says " + named + ". For the format to read, use --input-format.");
        }
        Storage storage = Input.storage(context);
        boolean overwrite = flags.containsKey("--overwrite");
        if (!overwrite
                && storage.status(storage.resolve(target))
                        .filter(found -> !found.directory())
                        .isPresent()) {
            throw new Failure(target + " already exists. Add --overwrite, or choose another path.");
        }
        String columns = flags.get("--partition-by");
        return new Convert(
                context,
                target,
                format,
                columns == null ? List.of() : List.of(columns.split(",", -1)),
                overwrite,
                flags.containsKey("--snake-case"));
    }

    /**
     * Goes by a sample of a large input, and only if a later row does not bear that out does it look at all. A write
     * that fails leaves nothing, so it can start again. Returns what to tell the user.
     */
    String run(Input input) {
        Guess.Use use = format == FileKind.JSON ? Guess.Use.JSON : format.isText() ? Guess.Use.TEXT : Guess.Use.BINARY;
        Input.Survey sample = input.survey(Input.Extent.SAMPLE, use);
        if (!sample.complete() && !sample.type().fieldNames().containsAll(partitionColumns)) {
            // Only late objects may have the member.
            return write(input, input.survey(Input.Extent.ALL, use));
        }
        try {
            return write(input, sample);
        } catch (WindrowException e) {
            if (sample.complete() || context.lastRun().stages().stream().noneMatch(RunReport.Stage::failed)) {
                throw e;
            }
            return write(input, input.survey(Input.Extent.ALL, use));
        }
    }

    /** The formats would ask for another record, which the user of a command has not written. */
    private void check(Field column) {
        boolean untyped = Types.holds(column.type(), Kind.ANY);
        if (format != FileKind.JSON
                && (untyped || (format.isCsv() && column.kind().isNested()))) {
            throw new Failure("The column " + BadValue.show(column.name())
                    + (untyped ? " has values of no one type" : " is nested") + ", which " + format
                    + " cannot hold. Convert to json" + (untyped ? "." : ", parquet or avro."));
        }
    }

    private String write(Input input, Input.Survey survey) {
        survey.type().fields().forEach(this::check);
        Schema schema = RowType.of(Types.nullable(survey.type()));
        Output<Row> output = input.rows(survey).output(target, format.writing(schema, snakeCase));
        for (String column : partitionColumns) {
            String name = schema.field(column).name();
            output = output.partitionedBy(name, row -> Casts.as(row.get(name)));
        }
        context.run(overwrite ? output.overwriting() : output);
        RunReport report = context.lastRun();
        long rows = report.stages().isEmpty() ? 0 : report.stages().get(0).rowsIn();
        return "Wrote " + Display.count(rows) + (rows == 1 ? " row: " : " rows: ")
                + ReportText.files(report.filesWritten(), report.bytesWritten());
    }
}
