package dev.windrow.internal.kernel;

/** Narrows a batch's selection, adds columns to it or expands it. It has no other effect that it cannot undo, and may throw {@link Replay}. */
public interface BatchStep {
    /** At least one row is selected. */
    void apply(LiveBatch batch);

    /** Of the rows that it was last applied to, those with this {@linkplain LiveBatch#origin origin} or a later will come again. */
    default void undoFrom(int origin) {}
}
