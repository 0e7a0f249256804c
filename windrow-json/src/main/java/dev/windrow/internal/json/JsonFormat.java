package dev.windrow.internal.json;

import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.format.text.TextFormat;
import dev.windrow.internal.schema.DataType;
import java.util.List;

/** JSON lines, with what the user has said of how strings are read as other types. */
public record JsonFormat(Notation notation, long sampledRows) implements FileFormat {
    public JsonFormat(Notation notation) {
        this(notation, Long.MAX_VALUE);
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
        return new JsonInput(notation, TextFormat.LINES, new FirstNames(), null, sampledRows);
    }

    @Override
    public OutputFormat output(DataType schema) {
        return new JsonWriter.JsonOutput();
    }
}
