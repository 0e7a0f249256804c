package dev.windrow.io;

import dev.windrow.schema.ColumnOptions;
import java.time.ZoneId;

/**
 * CSV files, read into records and written from them. Immutable: each option gives a new format.
 *
 * <p>Columns match components whatever their case, spaces, underscores or order, and other columns are skipped. The
 * names also show which line is the header, and whether the separator is a comma, semicolon, tab or bar. An empty cell
 * is null, and {@code ""} is the empty string. A spelling that could mean two things is an error until an option
 * settles it. What is written reads back as the same records.
 */
public abstract class Csv<T> implements Format<T>, ColumnOptions<Csv<T>> {
    private static final long serialVersionUID = 1L;

    /**
     * The format for a record whose components are strings, primitives, big numbers, {@code java.time} values, UUIDs,
     * enums or byte arrays, or optionals of these.
     */
    public static <T> Csv<T> of(Class<T> recordClass) {
        return IoFactory.csv(recordClass);
    }

    /** Only Windrow extends this class. */
    protected Csv() {}

    /** The separator to write, and the only one to look for. With a tab, files may end in {@code .tsv}. */
    public abstract Csv<T> delimiter(char delimiter);

    /** Files have no header, and their columns are the components in order. */
    public abstract Csv<T> noHeader();

    /**
     * Passes over the first lines of each file, for a preamble that cannot be told from rows. Blank lines, comments and
     * titles with fewer cells than the header need no option. It is only for reading.
     */
    public abstract Csv<T> skipLines(int count);

    /** A file may lack the columns of these components, which are then null. An {@code Optional} needs no option. */
    public abstract Csv<T> allowMissing(String... components);

    /** In a file of one column, a blank line is a row with a null, as PostgreSQL, DuckDB and Polars write it. */
    public abstract Csv<T> blankLinesAreNull();

    /** In a file of one column, a blank line is no row. With more columns it never is. */
    public abstract Csv<T> skipBlankLines();

    /**
     * A line that repeats the header is no row, as when files were joined. Without this option it is skipped only if it
     * could not be a row, and is otherwise an error.
     */
    public abstract Csv<T> skipRepeatedHeaders();

    /** A line that repeats the header is a row like any other. */
    public abstract Csv<T> repeatedHeadersAreRows();

    /**
     * Whether a backslash escapes in every cell, as in the text of PostgreSQL's {@code COPY}, MySQL's
     * {@code INTO OUTFILE} and Hive's {@code ESCAPED BY}. True is only for reading, and one thread reads each file.
     * Without this option, a file that looks like such text is refused at its first escape.
     */
    public abstract Csv<T> backslashEscapes(boolean escapes);

    /** Reads files that quote nothing, as some tab-separated exports do: a quote is text wherever it stands. */
    public abstract Csv<T> noQuotes();

    /**
     * What stands before a quote inside quotes: another quote, as is standard, or a backslash, as Spark has it by
     * default. A backslash there is then doubled. Without this option, each file's first rows decide how it is read,
     * and output is standard.
     */
    public abstract Csv<T> escape(char escape);

    /**
     * Spaces around a cell are not part of it, unless they are inside its quotes. That is so without this option in
     * cells that are not text, and in a file whose header has a space after each separator.
     */
    public abstract Csv<T> trim();

    /** Words such as {@code NA} that are read as null. In a text column, one that is in quotes stays text. */
    public abstract Csv<T> nullValues(String... words);

    /** Numbers are written like 1,234.5, so 1,234 is a thousand and more. */
    public abstract Csv<T> decimalPoint();

    /** Numbers are written like 1.234,5, so 1,234 is one and a fraction. Output has decimal commas too. */
    public abstract Csv<T> decimalComma();

    /** Reads 03/04/2024 as the 3rd of April. */
    public abstract Csv<T> dayFirst();

    /** Reads 03/04/2024, and also 03.04.2024, as the 4th of March. */
    public abstract Csv<T> monthFirst();

    /**
     * A {@link java.time.format.DateTimeFormatter} pattern, in English, that is tried before the usual spellings when
     * dates and times are read. They are always written as ISO 8601.
     */
    public abstract Csv<T> datePattern(String pattern);

    /** The zone by which a time without an offset is read as an instant, and one with an offset as a local time. */
    public abstract Csv<T> timeZone(ZoneId zone);

    /**
     * Writes for a spreadsheet to open: with a byte-order mark, and with an apostrophe before text that would be taken
     * for a formula. The apostrophe is still there when such a file is read.
     */
    public abstract Csv<T> forSpreadsheet();
}
