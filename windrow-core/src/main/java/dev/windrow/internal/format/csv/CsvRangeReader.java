package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.format.FormatReader;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.RowOutput;
import dev.windrow.internal.format.text.DecodedText;
import dev.windrow.internal.format.text.LineNumbers;
import java.io.IOException;

/** Reads one range that the {@link Cutter} has made, which holds whole records. */
record CsvRangeReader<T>(CsvSettings settings, Layout layout, long linesBefore) implements FormatReader<T> {
    @Override
    public void read(InputFile file, long start, long end, RowOutput<T> out) throws IOException {
        try (DecodedText text = new DecodedText(file, start, end)) {
            Feed feed = new Feed(new char[0], text, layout.quoting(), out.diverts());
            LineNumbers numbers = new LineNumbers(file, start, linesBefore);
            new RangeParser(settings, layout, file, feed, numbers, Casts.as(out)).parse();
        }
    }
}
