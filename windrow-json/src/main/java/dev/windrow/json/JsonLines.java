package dev.windrow.json;

import dev.windrow.io.Format;
import dev.windrow.schema.ColumnOptions;
import java.time.ZoneId;

/**
 * Files with one JSON object on each line, read into records and written from them. Immutable.
 *
 * <p>Members match components whatever their case, underscores or order, and other members are skipped. Among similar
 * names the closest is chosen for the whole file. Threads share
 * a file of lines. A file that is one array, or that holds indented objects, is streamed by one thread. Either way one
 * small batch of rows is in memory at a time, and rows come in file order. The options settle how strings are read as other types.
 */
public abstract class JsonLines<T> implements Format<T>, ColumnOptions<JsonLines<T>> {
    private static final long serialVersionUID = 1L;

    /** Only Windrow extends this class. */
    protected JsonLines() {}

    /** The format for a record of what a CSV cell can hold, and of records, lists, sets, maps, arrays and optionals. */
    public static <T> JsonLines<T> of(Class<T> recordClass) {
        return JsonLinesFactory.jsonLines(recordClass);
    }

    /**
     * Lets the whole input lack the members of these components, which are then null. A nested one is named as
     * {@code stops.code}.
     *
     * @throws IllegalArgumentException if a component is unknown or primitive
     */
    public abstract JsonLines<T> allowMissing(String... components);

    /**
     * Takes the columns of undeclared {@code Row}s from the first rows of the first file, which saves a pass over the input. Members
     * that only later rows have are then skipped, and a later value of another type is a bad row.
     */
    public abstract JsonLines<T> sampleRows(int count);

    /** Reads the string "1,234" as a thousand and more. */
    public abstract JsonLines<T> decimalPoint();

    /** Reads the string "1,234" as one and a fraction. */
    public abstract JsonLines<T> decimalComma();

    /** Reads "03/04/2024" as the 3rd of April. */
    public abstract JsonLines<T> dayFirst();

    /** Reads "03/04/2024" as the 4th of March. */
    public abstract JsonLines<T> monthFirst();

    /** Tries this {@link java.time.format.DateTimeFormatter} pattern first when reading dates and times. */
    public abstract JsonLines<T> datePattern(String pattern);

    /** Reads a number, where a time is wanted, as seconds since 1970 in UTC. Times are still written as ISO 8601. */
    public abstract JsonLines<T> epochSeconds();

    /** As {@link #epochSeconds}, for milliseconds. */
    public abstract JsonLines<T> epochMillis();

    /** Converts between local times and instants in this zone, where the file has one and the record the other. */
    public abstract JsonLines<T> timeZone(ZoneId zone);
}
