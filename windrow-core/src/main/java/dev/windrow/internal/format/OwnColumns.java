package dev.windrow.internal.format;

import dev.windrow.Pair;
import dev.windrow.internal.flow.JobScope;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format whose files can tell their columns, for rows that declare none. */
public interface OwnColumns extends InputFormat {
    /** A file's own columns. It reads no rows, and gives null if the file has none. */
    @Nullable
    Columns columns(InputFile file) throws IOException;

    /** A format in which only the rows can tell, so that all the files of an input are surveyed and share the result. */
    interface BySurvey extends InputFormat {
        /** Takes the ranges of each split. */
        Columns surveyColumns(List<List<Pair<LargeFile, Range>>> splits, JobScope job);
    }
}
