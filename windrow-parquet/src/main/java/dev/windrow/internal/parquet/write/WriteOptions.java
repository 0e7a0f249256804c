package dev.windrow.internal.parquet.write;

import dev.windrow.internal.parquet.wire.PageCodec;
import dev.windrow.internal.schema.DataType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The user's choices for writing.
 *
 * @param decimals the types of single decimal columns, by path
 * @param otherDecimals the type of the remaining ones, or null to leave it to us
 * @param timeDigits the digits after the second that timestamps keep, unless that is left to their types
 */
public record WriteOptions(
        PageCodec codec,
        int rowGroupRows,
        Map<String, DataType> decimals,
        @Nullable DataType otherDecimals,
        int timeDigits)
        implements Serializable {
    /** A row group is one thread's work, so they are small enough that a million rows keep several threads busy. */
    public static final WriteOptions DEFAULTS =
            new WriteOptions(PageCodec.SNAPPY, 1 << 17, Map.of(), null, DataType.OPEN);

    public WriteOptions withCodec(PageCodec other) {
        return new WriteOptions(other, rowGroupRows, decimals, otherDecimals, timeDigits);
    }

    public WriteOptions withRowGroupRows(int rows) {
        return new WriteOptions(codec, rows, decimals, otherDecimals, timeDigits);
    }

    public WriteOptions withDecimal(String path, DataType decimal) {
        Map<String, DataType> more = new HashMap<>(decimals);
        more.put(path, decimal);
        return new WriteOptions(codec, rowGroupRows, Map.copyOf(more), otherDecimals, timeDigits);
    }

    public WriteOptions withOtherDecimals(DataType decimal) {
        return new WriteOptions(codec, rowGroupRows, decimals, decimal, timeDigits);
    }

    public WriteOptions withTimeDigits(int digits) {
        return new WriteOptions(codec, rowGroupRows, decimals, otherDecimals, digits);
    }
}
