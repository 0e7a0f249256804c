package dev.windrow.internal.format.csv;

/** What a backslash inside quotes means. */
public enum Escape {
    /** It is text, as in RFC 4180. */
    NONE,

    /** It makes text of a quote or backslash after it, as Spark writes by default. */
    BACKSLASH,

    /** Either is likely. The file is read as {@link #NONE}, and a cell that the other would read differently is bad. */
    UNKNOWN
}
