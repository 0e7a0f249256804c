package dev.windrow.avro;

import dev.windrow.io.Format;
import dev.windrow.schema.ColumnOptions;
import java.time.ZoneId;

/**
 * Avro container files, as records or as classes that Avro generated. Immutable.
 *
 * <p>Threads share a file at its sync markers, and each holds one block. Rows come in file order, each a new object.
 * A value that its component cannot hold exactly is an error, and so is a damaged file.
 */
public abstract class Avro<T> implements Format<T>, ColumnOptions<Avro<T>> {
    private static final long serialVersionUID = 1L;

    /** Only Windrow extends this class. */
    protected Avro() {}

    /** Takes a record, whose components match fields whatever their case and underscores, or a generated class. */
    public static <T> Avro<T> of(Class<T> type) {
        return AvroFactory.avro(type);
    }

    /** Writes with {@code snappy} (the default), {@code null}, {@code deflate}, {@code bzip2}, {@code xz} or {@code zstandard}. */
    public abstract Avro<T> codec(String name);

    /**
     * Writes a record's {@code BigDecimal}s with these digits in all and after the point, and so they come back. The
     * default is 38 and 18, from which each comes back with the scale that it had.
     */
    public abstract Avro<T> decimals(int precision, int scale);

    /**
     * Reads these components as null from files that lack their fields. A nested one is named as {@code stops.code}.
     *
     * @throws IllegalArgumentException if a component is unknown or primitive
     */
    public abstract Avro<T> allowMissing(String... components);

    /** Converts between local times and instants in this zone, where the file has one and the record the other. */
    public abstract Avro<T> timeZone(ZoneId zone);
}
