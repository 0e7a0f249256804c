package dev.windrow.internal.parquet.read;

import dev.windrow.internal.parquet.metadata.RowGroup;
import java.io.IOException;

/** Supplies one member of the rows, a batch at a time. */
interface MemberReader {
    void open(RowGroup group);

    /** The most rows that the next batch can have. It is asked only while the row group has rows left. */
    int available() throws IOException;

    Vector read(int rows);
}
