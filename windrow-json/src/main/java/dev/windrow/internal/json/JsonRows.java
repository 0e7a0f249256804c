package dev.windrow.internal.json;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.text.Lines;
import dev.windrow.internal.schema.BadValue;
import java.io.Closeable;
import java.io.IOException;
import tools.jackson.core.JsonParser;

/** The rows of a range of a file, however they are laid out. It knows the places of one batch of them. */
interface JsonRows extends Batch.Origin, Closeable {
    /** The most rows in a batch. */
    int MOST_ROWS = Lines.BATCH_LINES;

    /** Takes in one row, from its first token to its last. It may be given the same row again. */
    @FunctionalInterface
    interface Visitor {
        void visit(JsonParser in) throws BadValue;

        /** The same from bytes. Whatever it throws, the row is then given to {@link #visit}. */
        default void scan(JsonBytes in) throws BadValue {
            throw JsonBytes.DECLINED;
        }
    }

    /** All the rows of a file. */
    static JsonRows open(InputFile file) throws IOException {
        return JsonLayout.UNKNOWN.open(file, 0, file.size());
    }

    /**
     * Visits the next row, as the one with this index in a batch.
     *
     * @return false if the batch has had its share of text, which for the index 0 means that there are no more rows
     * @throws BadValue for a row after which reading can go on
     */
    boolean next(Visitor visitor, int row) throws IOException, BadValue;
}
