package dev.windrow.internal.format.text;

import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.FormatReader;
import dev.windrow.internal.format.FormatWriter;
import java.util.List;

/** One string for each line. */
public record TextFormat() implements FileFormat<String> {
    @Override
    public List<String> extensions() {
        return List.of(".txt");
    }

    @Override
    public FormatReader<String> reader() {
        return new LineReader();
    }

    @Override
    public FormatWriter<String> writer() {
        return new LineWriter();
    }

    @Override
    public String toString() {
        return "text";
    }
}
