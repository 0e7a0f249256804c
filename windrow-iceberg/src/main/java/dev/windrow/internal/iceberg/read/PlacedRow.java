package dev.windrow.internal.iceberg.read;

/** A row, the {@linkplain TableFile#INDEX index} of its file, and its position there. */
public record PlacedRow(int file, long position, Object row) {}
