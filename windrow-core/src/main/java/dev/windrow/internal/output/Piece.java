package dev.windrow.internal.output;

import java.io.Serializable;
import java.net.URI;
import java.util.List;

/** Rows that one attempt wrote, which lie from {@code start} up to {@code end} of a scratch file. */
record Piece(Group group, URI file, long start, long end) implements Serializable {
    /** The pieces that are assembled together: a partition's, or those of a share of its directories. */
    record Group(int partition, int share) implements Serializable {}

    /** All that one attempt wrote, in row order. */
    record Receipt(List<Piece> pieces) implements Serializable {}
}
