package dev.windrow.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * What a write does to the rows that are there.
 *
 * @param run the id by which an append is known, so that it is committed only once
 */
public record WriteMode(Kind kind, @Nullable String run) {
    public static final WriteMode CREATE = new WriteMode(Kind.CREATE, null);
    public static final WriteMode OVERWRITE = new WriteMode(Kind.OVERWRITE, null);
    public static final WriteMode APPEND = new WriteMode(Kind.APPEND, null);
    public static final WriteMode REPLACE_PARTITIONS = new WriteMode(Kind.REPLACE_PARTITIONS, null);

    private static final int LONGEST_ID = 1000;

    public enum Kind {
        CREATE,
        OVERWRITE,
        APPEND,
        REPLACE_PARTITIONS
    }

    public static WriteMode appendOnce(String run) {
        if (run.isBlank() || run.length() > LONGEST_ID || !UTF_8.newEncoder().canEncode(run)) {
            throw new IllegalArgumentException("A run's id must be text of 1 to " + LONGEST_ID + " characters that is"
                    + " not blank. Give one that only a retry repeats, such as the job's name and its date.");
        }
        return new WriteMode(Kind.APPEND, run);
    }

    /** Whether it leaves some of the rows that are there. */
    public boolean grows() {
        return kind == Kind.APPEND || kind == Kind.REPLACE_PARTITIONS;
    }
}
