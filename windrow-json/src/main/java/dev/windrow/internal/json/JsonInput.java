package dev.windrow.internal.json;

import dev.windrow.Pair;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.format.Columns;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.format.OwnColumns;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/**
 * Reads JSON objects as rows. A file of lines is cut, and its lines numbered, as text is.
 *
 * @param first how the first rows of the whole input spell their members
 * @param shared what the ranges of one large file find out about it
 * @param sampledRows how many rows show the columns of rows that declare none
 */
record JsonInput(
        Notation notation,
        InputFormat lines,
        FirstNames first,
        @Nullable FileSurvey shared,
        long sampledRows) implements OwnColumns.BySurvey {
    @Override
    public InputFormat survey(List<? extends LargeFile> files, DataType wanted, JobScope job) {
        MemberSurvey.Search search = new MemberSurvey.Search(wanted, new ArrayList<>(files));
        FirstNames names = job.runAll("find the JSON members", List.of(search)).get(0);
        return files.size() < 2 ? this : new JsonInput(notation, lines, names, shared, sampledRows);
    }

    @Override
    public Columns surveyColumns(List<List<Pair<LargeFile, Range>>> splits, JobScope job) {
        List<JsonColumns.Survey> surveys = new ArrayList<>();
        for (List<Pair<LargeFile, Range>> split : splits) {
            if (surveys.isEmpty() || sampledRows == Long.MAX_VALUE) {
                surveys.add(new JsonColumns.Survey(split, sampledRows));
            }
        }
        JsonColumns all = new JsonColumns();
        for (JsonColumns found :
                surveys.isEmpty() ? List.<JsonColumns>of() : job.runAll("find the JSON members", surveys)) {
            all.add(found, 0);
        }
        return new Columns(all.row(), notation);
    }

    @Override
    public List<List<Range>> cut(List<LargeFile> files, DataType wanted, JobScope job) {
        return lines.cut(files, wanted, job).stream().map(this::asJson).toList();
    }

    private List<Range> asJson(List<Range> ranges) {
        FileSurvey survey = FileSurvey.shared();
        return ranges.stream()
                .map(range -> new Range(
                        range.start(),
                        range.end(),
                        new JsonInput(notation, range.format(), first, survey, sampledRows)))
                .toList();
    }

    @Override
    public BatchReader open(InputFile file, long start, long end, DataType wanted) throws IOException {
        Batch batch = Batch.flat(wanted, Math.min(JsonRows.MOST_ROWS, Batch.capacityFor(wanted)));
        FileSurvey survey = shared == null ? FileSurvey.forOneRange() : shared;
        JsonObjects objects = new JsonValues(wanted, file, start, survey, first, notation).row();
        return new JsonBatches(file, batch, objects, JsonRows.open(file, start, end, lines));
    }

    private static final class JsonBatches extends BatchReader.RowByRow implements JsonRows.Visitor {
        private final InputFile file;
        private final Batch batch;
        private final JsonObjects objects;
        private final JsonRows rows;

        JsonBatches(InputFile file, Batch batch, JsonObjects objects, JsonRows rows) {
            super(batch);
            this.file = file;
            this.batch = batch;
            this.objects = objects;
            this.rows = rows;
        }

        @Override
        protected void fill(Batch empty) throws IOException {
            for (int row = 0; row < batch.capacity(); batch.setSize(++row)) {
                try {
                    if (!rows.next(this, row)) {
                        return;
                    }
                } catch (BadValue e) {
                    batch.reject(row, e);
                } catch (Failure e) {
                    throw e.needsPlace() ? e.reading(file.name() + ", " + place(row)) : e;
                }
            }
        }

        @Override
        public void visit(JsonParser in) throws BadValue {
            objects.readRow(in, batch);
        }

        @Override
        public void scan(JsonBytes in) throws BadValue {
            objects.scanMembers(in, batch, batch.size());
        }

        @Override
        public String place(int row) {
            return rows.place(row);
        }

        @Override
        public String text(int row) {
            return rows.text(row);
        }

        @Override
        public void close() throws IOException {
            rows.close();
        }
    }
}
