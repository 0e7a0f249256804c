package dev.windrow.internal.parquet.read;

import dev.windrow.internal.parquet.conversion.LegacyCalendar;
import dev.windrow.internal.parquet.metadata.RandomInput;
import dev.windrow.internal.parquet.schema.Node;

/**
 * What all the columns of one cursor share.
 *
 * @param batchSize the most entries that a column decodes at once
 * @param readAhead the bytes that a column reads at once, if its pages are smaller
 * @param hot whether so many rows will come that it pays to compose their constructors
 */
record ReadSettings(
        RandomInput file,
        Node root,
        LegacyCalendar calendar,
        int batchSize,
        int readAhead,
        PageBuffers buffers,
        boolean hot) {}
