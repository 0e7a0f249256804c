package dev.windrow.internal.memory;

/** How many rows and bytes each part of a stage's output holds. */
public final class PartSizes {
    private final long[] rows;
    private final long[] bytes;
    private long totalRows;
    private long totalBytes;

    public PartSizes(int parts) {
        rows = new long[parts];
        bytes = new long[parts];
    }

    public void add(int part, long rowCount, long byteCount) {
        rows[part] += rowCount;
        bytes[part] += byteCount;
        totalRows += rowCount;
        totalBytes += byteCount;
    }

    public int parts() {
        return rows.length;
    }

    public long rows(int part) {
        return rows[part];
    }

    public long bytes(int part) {
        return bytes[part];
    }

    public long totalRows() {
        return totalRows;
    }

    public long totalBytes() {
        return totalBytes;
    }
}
