package dev.windrow.internal.operator.task;

import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.memory.BlockStore;
import dev.windrow.internal.memory.MemoryBudget;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.memory.SpillDirectory;
import dev.windrow.internal.storage.Storage;
import java.util.function.Supplier;

/** What an engine provides to the workers of one stage in one JVM. */
public interface Host {
    Codecs codecs();

    Storage storage();

    MemoryBudget budget();

    SpillDirectory spillDirectory();

    /** Whether this is the driver's JVM, so that results need not be encoded. */
    boolean isDriver();

    /** The bits of key hashes to use. Tests clear them all, so that every key collides. */
    long hashMask();

    /** A part's segments, in the order of the tasks that wrote them. */
    Segments read(Exchange exchange, int part);

    /** Where the stage's blocks go. */
    BlockStore output();

    /** Builds something once for all the stage's workers in this JVM. The owner is a part of the stage, by identity. */
    <T> T shared(Object owner, Class<T> type, Supplier<T> builder);
}
