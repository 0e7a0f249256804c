package dev.windrow.internal.spark.blocks;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.memory.BlockStore;
import dev.windrow.internal.memory.Segments;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.NoSuchElementException;
import scala.Product2;
import scala.Tuple2;

/** A task's blocks as the records of Spark's shuffle, part by part. Each record's bytes are valid until the next. */
public final class OutgoingChunks implements Iterator<Product2<Integer, ByteBuffer>> {
    /** Large enough to make Spark's cost for each record vanish, and far too small to be humongous to G1. */
    private static final int CHUNK_BYTES = 128 * 1024;

    private final BlockStore store;
    private final int producer;
    private final ByteWriter buffer = new ByteWriter(1024);
    private Segments segments;
    private boolean atSegment;
    private int part;
    private int sequence;

    /** The store is sealed, and has a part at least. */
    public OutgoingChunks(BlockStore store, int producer) {
        this.store = store;
        this.producer = producer;
        this.segments = store.read(0);
        this.atSegment = segments.next();
    }

    @Override
    public boolean hasNext() {
        while (!atSegment && part + 1 < store.parts()) {
            segments = store.read(++part);
            atSegment = segments.next();
        }
        return atSegment;
    }

    @Override
    public Product2<Integer, ByteBuffer> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        buffer.position(Chunk.HEADER_BYTES);
        int rows = 0;
        do {
            buffer.writeBytes(segments.load(), segments.offset(), segments.length());
            rows += segments.rows();
            atSegment = segments.next();
        } while (atSegment && buffer.position() + segments.length() <= CHUNK_BYTES);
        Chunk.setHeader(buffer.array(), part, producer, sequence++, rows);
        return new Tuple2<>(part, ByteBuffer.wrap(buffer.array(), 0, buffer.position()));
    }
}
