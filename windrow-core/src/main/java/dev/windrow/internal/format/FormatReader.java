package dev.windrow.internal.format;

import java.io.IOException;
import java.io.Serializable;

/** Reads a format's files, in byte ranges that threads take independently. */
public interface FormatReader<T> extends Serializable {
    /**
     * Reads the rows that belong to the range from {@code start} up to {@code end}. However a file is cut, each row
     * belongs to exactly one range, and ranges in order give the rows in order. A compressed file is one range.
     */
    void read(InputFile file, long start, long end, RowOutput<T> out) throws IOException;
}
