package dev.windrow.internal.format.csv;

import java.io.Serializable;

/**
 * What the lines that start in a range do to the state of quoting. A line starts either a record or inside quotes,
 * and only the ranges before can tell which, so there is an answer for both.
 *
 * @param start where the first line starts, which is {@code end} if there is none
 * @param end where the line after the last starts
 * @param lines how many there are, if they were counted
 * @param opens whether the range ends inside quotes if it starts outside
 * @param staysOpen whether it ends inside quotes if it starts inside
 * @param resume where the first record starts if the range starts inside quotes, or {@link #NOWHERE}
 */
record Survey(long start, long end, long lines, boolean opens, boolean staysOpen, long resume, long linesToResume)
        implements Serializable {
    static final long NOWHERE = -1;
}
