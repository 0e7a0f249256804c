package dev.windrow.internal.parquet.mapping;

import dev.windrow.internal.parquet.schema.Annotation;
import dev.windrow.internal.parquet.schema.Annotation.Kind;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The user's choices of column types.
 *
 * @param decimals the decimal types of single columns, by path
 * @param otherDecimals the type of the remaining {@code BigDecimal} columns, or null to leave it to us
 * @param timeDigits the digits after the second that timestamps keep
 */
public record ColumnOptions(
        Map<String, Annotation> decimals, @Nullable Annotation otherDecimals, int timeDigits) implements Serializable {
    public static final ColumnOptions DEFAULTS = new ColumnOptions(Map.of(), null, 6);

    /** The most digits that Spark, Hive, Trino and DuckDB have in a decimal. */
    public static final int MOST_DIGITS = 38;

    private static final Annotation USUAL_DECIMAL = Annotation.decimal(MOST_DIGITS, 18);

    public ColumnOptions withDecimal(String path, Annotation decimal) {
        Map<String, Annotation> more = new HashMap<>(decimals);
        more.put(path, decimal);
        return new ColumnOptions(Map.copyOf(more), otherDecimals, timeDigits);
    }

    public ColumnOptions withOtherDecimals(Annotation decimal) {
        return new ColumnOptions(decimals, decimal, timeDigits);
    }

    public ColumnOptions withTimeDigits(int digits) {
        return new ColumnOptions(decimals, otherDecimals, digits);
    }

    boolean declaresDecimal(String path) {
        return otherDecimals != null || decimals.containsKey(path);
    }

    Annotation decimal(String path) {
        return decimals.getOrDefault(path, Objects.requireNonNullElse(otherDecimals, USUAL_DECIMAL));
    }

    Annotation time(Kind kind) {
        return Annotation.time(kind, timeDigits);
    }
}
