package dev.windrow.internal.json;

import dev.windrow.internal.format.FormatWriter;
import java.io.OutputStream;

/** Writes one object on each line, in UTF-8. */
public record JsonWriter<T>(Class<T> type) implements FormatWriter.Concatenated<T> {
    @Override
    public void writeHeader(OutputStream out) {}

    @Override
    public RowWriter<T> open(OutputStream out, long allowance) {
        return new LineWriter<>(type, out);
    }
}
