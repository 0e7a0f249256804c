package dev.windrow.internal.input;

import dev.windrow.Pair;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.format.Columns;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.format.OwnColumns;
import dev.windrow.internal.format.Seams;
import dev.windrow.internal.input.FileSplit.FileRange;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format together with the columns that a survey of the whole input has found. */
record SurveyedFormat(InputFormat format, Columns found) implements OwnColumns {
    /** The same ranges, which know their columns if the format needs a survey for that. */
    static List<List<FileRange>> survey(List<List<FileRange>> splits, InputFormat reader, JobScope job) {
        if (!(reader instanceof BySurvey surveying)) {
            return splits;
        }
        List<List<Pair<LargeFile, Range>>> parts = new ArrayList<>();
        for (List<FileRange> split : splits) {
            parts.add(split.stream()
                    .map(part -> new Pair<LargeFile, Range>(part.file(), part.range()))
                    .toList());
        }
        Columns found = surveying.surveyColumns(parts, job);
        return splits.stream()
                .map(split -> split.stream().map(part -> knowing(found, part)).toList())
                .toList();
    }

    private static FileRange knowing(Columns found, FileRange part) {
        Range range = part.range();
        return new FileRange(
                part.file(),
                new Range(range.start(), range.end(), new SurveyedFormat(range.format(), found)),
                part.first());
    }

    @Override
    public Columns columns(InputFile file) {
        return found;
    }

    @Override
    public @Nullable Seams seams(InputFile file, DataType wanted) throws IOException {
        Seams seams = format.seams(file, wanted);
        return seams == null ? null : seams.readWith(new SurveyedFormat(seams.format(), found));
    }

    @Override
    public BatchReader open(InputFile file, long start, long end, DataType wanted) throws IOException {
        return format.open(file, start, end, wanted);
    }
}
