package dev.windrow.internal.json;

import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.schema.DataType;
import java.util.List;

/**
 * JSON lines, with what the user has said of how strings are read as other types.
 *
 * @param sampledRows how many rows show the columns of rows that declare none
 * @param guessed whether the types were guessed from some rows, so that a member or a spelling that those lack is bad
 */
public record JsonFormat(Notation notation, long sampledRows, boolean guessed) implements FileFormat {
    public JsonFormat(Notation notation) {
        this(notation, Long.MAX_VALUE, false);
    }

    @Override
    public List<String> extensions() {
        return List.of(".jsonl", ".json", ".ndjson");
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public InputFormat input() {
        return new JsonInput(this, JsonLayout.UNKNOWN, new FirstNames(), null);
    }

    @Override
    public OutputFormat output(DataType schema) {
        return new JsonWriter.JsonOutput();
    }
}
