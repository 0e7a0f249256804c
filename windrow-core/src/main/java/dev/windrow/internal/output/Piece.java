package dev.windrow.internal.output;

import java.io.Serializable;
import java.net.URI;
import java.util.List;

/**
 * Rows that one attempt wrote for one part, which lie from {@code start} up to {@code end} of a scratch file.
 *
 * @param directory the {@code name=value/} directories above the part, if any
 */
record Piece(String directory, int partition, URI file, long start, long end) implements Serializable {
    /** All that one attempt wrote, in row order. */
    record Receipt(List<Piece> pieces) implements Serializable {}
}
