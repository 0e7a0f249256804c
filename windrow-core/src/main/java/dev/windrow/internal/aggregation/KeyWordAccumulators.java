package dev.windrow.internal.aggregation;

import dev.windrow.internal.codec.ByteWriter;

/** Accumulators that need no more of a value than one word, which they derive from its bytes as a key. */
public interface KeyWordAccumulators extends Accumulators {
    /** The word of the key that a writer holds. */
    long wordOf(ByteWriter key);

    /** Words stay good until this changes. It does not while a batch is being added. */
    default long generation() {
        return 0;
    }

    /** Adds rows to open slots. The words are indexed by row. */
    void addWords(SlotRows rows, long[] words);
}
