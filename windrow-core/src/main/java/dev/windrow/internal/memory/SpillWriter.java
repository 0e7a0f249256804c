package dev.windrow.internal.memory;

import dev.windrow.internal.codec.ByteWriter;
import java.util.List;

/** Writes rows to a spill file in order, as checksummed segments, and can then read them back any number of times. */
public final class SpillWriter {
    private final SpillFile file;
    private final int segmentBytes;
    private final Block block;
    private ByteWriter buffer;

    /** The segments from this index on are still in the buffer, with offsets relative to it. */
    private int unwritten;

    private int segmentStart;
    private int segmentPart;
    private int segmentRows;
    private int largestSegment;
    private long bytes;

    public SpillWriter(SpillFile file, int segmentBytes) {
        this.file = file;
        this.segmentBytes = segmentBytes;
        this.block = new Block(null, file, 4);
        this.buffer = new ByteWriter(segmentBytes + segmentBytes / 8);
    }

    public void write(int part, byte[] source, int offset, int length, int rows) {
        if (part != segmentPart) {
            endSegment();
            segmentPart = part;
        }
        buffer.writeBytes(source, offset, length);
        segmentRows += rows;
        if (buffer.position() >= segmentBytes) {
            flush();
        }
    }

    private void endSegment() {
        if (segmentRows > 0) {
            int length = buffer.position() - segmentStart;
            int segment = block.add(segmentPart, segmentStart, length, segmentRows);
            block.checksums[segment] = SpillFile.checksum(buffer.array(), segmentStart, length);
            largestSegment = Math.max(largestSegment, length);
            segmentStart = buffer.position();
            segmentRows = 0;
        }
    }

    private void flush() {
        endSegment();
        long position = file.append(buffer.array(), buffer.position());
        for (; unwritten < block.count; unwritten++) {
            block.offsets[unwritten] += position;
        }
        bytes += buffer.position();
        buffer.position(0);
        segmentStart = 0;
    }

    /** Writes what is buffered and lets go of the buffer. Returns the bytes written in all. */
    public long finish() {
        flush();
        buffer = new ByteWriter(0);
        return bytes;
    }

    /** The buffer that one reader needs. */
    public int largestSegment() {
        return largestSegment;
    }

    public Segments read() {
        return new Segments(List.of(block), null, 0, block.count);
    }

    Block block() {
        return block;
    }
}
