package dev.windrow.internal.parquet.metadata;

import dev.windrow.internal.parquet.wire.Struct;
import java.util.ArrayList;
import java.util.List;

/** Some consecutive rows of a file, with a chunk for each column. */
public record RowGroup(long rows, List<Chunk> chunks) {
    private static final int COLUMNS = 1;
    private static final int UNCOMPRESSED_SIZE = 2;
    private static final int ROWS = 3;
    private static final int FILE_OFFSET = 5;
    private static final int COMPRESSED_SIZE = 6;

    public long start() {
        long start = Long.MAX_VALUE;
        for (Chunk chunk : chunks) {
            start = Math.min(start, chunk.start());
        }
        return chunks.isEmpty() ? 0 : start;
    }

    public long end() {
        long end = 0;
        for (Chunk chunk : chunks) {
            end = Math.max(end, chunk.start() + chunk.size());
        }
        return end;
    }

    public long uncompressedSize() {
        long size = 0;
        for (Chunk chunk : chunks) {
            size += chunk.uncompressedSize();
        }
        return size;
    }

    /** The same row group, copied to a later place. */
    public RowGroup moved(long distance) {
        List<Chunk> moved = new ArrayList<>();
        for (Chunk chunk : chunks) {
            moved.add(chunk.moved(distance));
        }
        return new RowGroup(rows, moved);
    }

    static RowGroup read(Struct group) {
        List<Chunk> chunks = new ArrayList<>();
        for (Struct chunk : group.list(COLUMNS, Struct.class)) {
            chunks.add(Chunk.read(chunk));
        }
        return new RowGroup(group.size(ROWS), List.copyOf(chunks));
    }

    Struct write(List<List<String>> paths) {
        List<Struct> columns = new ArrayList<>();
        for (Chunk chunk : chunks) {
            columns.add(chunk.write(paths.get(columns.size())));
        }
        return new Struct()
                .with(COLUMNS, columns)
                .with(UNCOMPRESSED_SIZE, uncompressedSize())
                .with(ROWS, rows)
                .with(FILE_OFFSET, start())
                .with(COMPRESSED_SIZE, end() - start());
    }
}
