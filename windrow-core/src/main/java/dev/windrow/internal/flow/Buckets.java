package dev.windrow.internal.flow;

import dev.windrow.Partitioner;

/**
 * How a stored table places its keys. Its buckets cannot be split further, so whatever is to meet the table is sent
 * to exactly these. It takes any key: one that no row of the table can have goes to some bucket and matches nothing.
 */
public interface Buckets extends Partitioner {
    /** Whether the other hashes keys alike, and so differs at most in its count. */
    boolean hashesLike(Buckets other);

    /** Whether a key's bucket in the other is its bucket here modulo the other's count. */
    default boolean refines(Buckets other) {
        return hashesLike(other) && numPartitions() % other.numPartitions() == 0;
    }
}
