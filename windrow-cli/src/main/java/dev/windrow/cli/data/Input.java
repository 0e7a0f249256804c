package dev.windrow.cli.data;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.storage.Storage;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a command reads. A new kind of table joins in {@link #open}. */
public interface Input {
    /** How much of an input is looked at for its types. */
    enum Extent {
        /** The first files' columns and the first rows. */
        GLANCE,
        /** Enough that no column is missed, and that reading fails at a value which does not bear out its type. */
        SAMPLE,
        ALL
    }

    /**
     * What a look at the input has found.
     *
     * @param complete whether the types are known to hold all the values
     * @param basis a sentence that says how much was looked at
     */
    record Survey(DataType type, boolean complete, String basis) {}

    /** Takes a path as it was typed, and null for a format that the files are to show. */
    static Input open(Context context, String path, @Nullable FileKind format, Map<ReadOption, String> options)
            throws IOException {
        Optional<Input> table = format == null ? TableInput.at(context, path) : Optional.empty();
        table = format == null && table.isEmpty() ? IcebergInput.at(context, path) : table;
        return table.isPresent() ? table.get() : new FileInput(context, path, format, options);
    }

    static Storage storage(Context context) {
        return ContextImpl.of(context).environment().session().storage();
    }

    /** The first rows, as they are stored. */
    List<Row> first(int count);

    long count();

    Survey survey(Extent extent, Guess.Use use);

    /** The rows, in the survey's types. */
    Pipe<Row> rows(Survey survey);

    /** The Java expression that gives the rows as a record. */
    String expression(String record);
}
