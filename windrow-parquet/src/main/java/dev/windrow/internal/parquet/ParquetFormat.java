package dev.windrow.internal.parquet;

import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundColumns;
import dev.windrow.internal.format.Compression;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.parquet.wire.PageCodec;
import dev.windrow.internal.parquet.write.WriteOptions;
import dev.windrow.internal.parquet.write.WrittenColumns;
import dev.windrow.internal.schema.DataType;
import dev.windrow.parquet.Parquet;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Set;

/** The options of {@link Parquet}, and the reader and writer that they give. */
public final class ParquetFormat<T> extends Parquet<T> implements BoundColumns<T, Parquet<T>> {
    private static final long serialVersionUID = 1L;

    private final Binder binder;
    private final WriteOptions options;

    private ParquetFormat(Binder binder, WriteOptions options) {
        this.binder = binder;
        this.options = options;
    }

    public static <T> Parquet<T> of(Class<T> type) {
        ReaderClasses.preload();
        Binder binder = Binder.of(type);
        return new ParquetFormat<T>(binder, WriteOptions.DEFAULTS).with(binder);
    }

    @Override
    public Parquet<T> with(Binder changed) {
        ParquetFormat<T> format = new ParquetFormat<>(changed, options);
        format.defaultColumns(); // refuses a type that Parquet cannot hold
        return format;
    }

    private WrittenColumns defaultColumns() {
        return new WrittenColumns(binder.schema(), WriteOptions.DEFAULTS);
    }

    @Override
    public Parquet<T> allowMissing(String... components) {
        return new ParquetFormat<>(binder.allowMissing(components), options);
    }

    @Override
    public Parquet<T> timeZone(ZoneId zone) {
        return new ParquetFormat<>(binder.withZone(zone), options);
    }

    @Override
    public Parquet<T> compression(Compression compression) {
        return new ParquetFormat<>(binder, options.withCodec(PageCodec.valueOf(compression.name())));
    }

    @Override
    public Parquet<T> rowGroupRows(int rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("A row group needs at least one row, not " + rows + ".");
        }
        return new ParquetFormat<>(binder, options.withRowGroupRows(rows));
    }

    @Override
    public Parquet<T> decimal(String column, int precision, int scale) {
        Set<String> known = defaultColumns().openDecimals();
        if (!binder.isOpen() && !known.contains(column)) {
            throw new IllegalArgumentException(
                    binder.schema().name() + " has no BigDecimal column " + column + ". It has " + known + ".");
        }
        return new ParquetFormat<>(binder, options.withDecimal(column, decimalType(precision, scale)));
    }

    @Override
    public Parquet<T> decimals(int precision, int scale) {
        return new ParquetFormat<>(binder, options.withOtherDecimals(decimalType(precision, scale)));
    }

    private static DataType decimalType(int precision, int scale) {
        if (precision < 1 || precision > WrittenColumns.MOST_DIGITS || scale < 0 || scale > precision) {
            throw new IllegalArgumentException(
                    "A decimal has 1 to 38 digits, of which 0 or more are after the point, and" + " decimal("
                            + precision + "," + scale + ") does not.");
        }
        return DataType.decimal(precision, scale);
    }

    @Override
    public Parquet<T> timestamps(ChronoUnit unit) {
        int digits = switch (unit) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> 9;
            default ->
                throw new IllegalArgumentException(
                        "Parquet has MILLIS, MICROS and NANOS, but not " + unit.name() + ".");
        };
        return new ParquetFormat<>(binder, options.withTimeDigits(digits));
    }

    @Override
    public FileFormat format() {
        return new ParquetBatches(options);
    }

    @Override
    public Binder binder() {
        return binder;
    }

    @Override
    public String toString() {
        return "Parquet.of(" + binder.schema().name() + ")";
    }
}
