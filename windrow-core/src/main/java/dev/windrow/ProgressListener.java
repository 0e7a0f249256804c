package dev.windrow;

/**
 * Follows the actions that take longer than a second. It is called on the thread that runs the action, and what it
 * throws stops the action.
 *
 * @see Context.Builder#progress
 */
@FunctionalInterface
public interface ProgressListener {
    /** Called about five times a second. */
    void update(Progress progress);

    /** Called after the last update, before the caller gets a result, a failure, or the next rows of a stream. */
    default void end() {}
}
