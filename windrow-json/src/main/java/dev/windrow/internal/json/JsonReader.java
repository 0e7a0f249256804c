package dev.windrow.internal.json;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.format.FormatReader;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.format.RowOutput;
import dev.windrow.internal.format.cell.Notation;
import dev.windrow.internal.format.text.LineReader;
import dev.windrow.internal.format.tree.BadValue;
import dev.windrow.internal.format.tree.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON objects as records. A file of lines is cut, and its lines numbered, as text is. */
public record JsonReader<T>(Class<T> type, Notation notation, LineReader lines) implements FormatReader<T> {
    @Override
    public void survey(List<? extends LargeFile> files, JobScope job) {
        job.runAll("find the JSON members", List.of(new SurveyCall(type, new ArrayList<>(files))));
    }

    @Override
    public List<List<Range<T>>> cut(List<LargeFile> files, JobScope job) {
        return lines.cut(files, job).stream()
                .map(ranges -> ranges.stream().map(this::asJson).toList())
                .toList();
    }

    private Range<T> asJson(Range<String> range) {
        return new Range<>(range.start(), range.end(), new JsonReader<>(type, notation, (LineReader) range.reader()));
    }

    @Override
    public void read(InputFile file, long start, long end, RowOutput<T> out) throws IOException {
        try (JsonRows rows = JsonRows.open(file, start, end, lines)) {
            if (rows != null) {
                ValueReaders readers = new ValueReaders(notation, out.hot());
                RecordReader records = readers.record(ValueType.ofRecord(type), file.directoryValues());
                push(rows, in -> records.read(in, in.currentToken()), file, out);
                out.note(readers.marks());
            }
        }
    }

    private void push(JsonRows rows, JsonRows.Visitor records, InputFile file, RowOutput<T> out) throws IOException {
        while (true) {
            try {
                Object row = rows.next(records);
                if (row == null) {
                    return;
                }
                out.accept(Casts.as(row));
            } catch (BadValue e) {
                e.reject(file, rows.place(), rows.text(), out);
            } catch (Failure e) {
                throw e.needsPlace() ? e.reading(file.name() + ", " + rows.place()) : e;
            }
        }
    }
}
