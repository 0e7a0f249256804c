package dev.windrow.parquet;

import dev.windrow.io.Format;
import dev.windrow.schema.ColumnOptions;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/**
 * Parquet files whose rows are records. An instance is immutable.
 *
 * <p>Reading takes only the record's columns, matched by name whatever the case, spaces and underscores. Row groups
 * are read in parallel and in order, and a thread holds one page of each column, or spills those that do not fit. A value that its component cannot
 * hold exactly is a bad row, and a value that its column cannot hold exactly fails the write.
 */
public abstract class Parquet<T> implements Format<T>, ColumnOptions<Parquet<T>> {
    private static final long serialVersionUID = 1L;

    /** How pages are compressed. */
    public enum Compression {
        NONE,
        SNAPPY,
        GZIP,
        /** The format's {@code LZ4_RAW}. */
        LZ4,
        /** It loads a native library, for which Java 25 prints a warning. */
        ZSTD
    }

    /** Only Windrow extends this class. */
    protected Parquet() {}

    /**
     * The format of a record class, whose components may be nested records, lists, sets, arrays, maps and optionals.
     *
     * @throws IllegalArgumentException if it is not a record, or a component's type has no column type
     */
    public static <T> Parquet<T> of(Class<T> type) {
        return ParquetFactory.parquet(type);
    }

    /**
     * Lets a file lack the columns of these components, which are then null. An {@code Optional} needs no mention.
     *
     * @param components names, or paths through nested records, such as {@code lines.discount}
     * @throws IllegalArgumentException if there is no such component, or it is primitive
     */
    public abstract Parquet<T> allowMissing(String... components);

    /**
     * Reads local times as instants, and instants as local times, in this zone. It comes before a zone that the file
     * names. A local time that the zone skips or repeats is a bad row.
     */
    public abstract Parquet<T> timeZone(ZoneId zone);

    /** Sets the compression, which is Snappy by default. */
    public abstract Parquet<T> compression(Compression compression);

    /**
     * Sets the most rows in a row group, which is 131,072 by default. A writer holds one row group, and ends it sooner
     * when it reaches 64 MB or the thread's share of the memory. A row group of many columns spills instead.
     */
    public abstract Parquet<T> rowGroupRows(int rows);

    /**
     * Sets the type of one {@code BigDecimal} column, which is {@code decimal(38,18)} by default.
     *
     * @param column the component's name, or its path through nested records, such as {@code lines.price}. Lists add
     *     nothing to a path, and maps add {@code key} or {@code value}
     */
    public abstract Parquet<T> decimal(String column, int precision, int scale);

    /** Sets the type of every {@code BigDecimal} column that {@link #decimal} does not name. */
    public abstract Parquet<T> decimals(int precision, int scale);

    /**
     * Sets the unit of timestamps: {@code MILLIS}, {@code MICROS}, which is the default and which
     * every engine reads, or {@code NANOS}, which Spark refuses and which reaches only from 1677 to 2262.
     */
    public abstract Parquet<T> timestamps(ChronoUnit unit);
}
