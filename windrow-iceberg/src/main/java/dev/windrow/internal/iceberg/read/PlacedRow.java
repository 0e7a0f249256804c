package dev.windrow.internal.iceberg.read;

/** A row, the {@linkplain TableFile#INDEX index} of its file or -1 if that is not committed, and its position there. */
public record PlacedRow(int file, long position, Object row) {}
