package dev.windrow.internal.avro.container;

import dev.windrow.internal.avro.schema.AvroType;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import org.apache.avro.InvalidNumberEncodingException;

/**
 * The values in one block. Avro's decoder believes any length, count or index, so this checks each against what the
 * block could hold. An {@link IOException} is damage, which {@link #damage(IOException)} describes.
 */
public final class BlockDecoder {
    private static final int DEEPEST = 500;

    /** A null takes no bytes, so a block may hold more items than bytes, but not without end. */
    private static final int MOST_EMPTY_ITEMS = 1 << 24;

    private final byte[] bytes;
    private final int size;
    private int position;
    private long itemsLeft;
    private int depth;

    BlockDecoder(byte[] bytes, int size) {
        this.bytes = bytes;
        this.size = size;
        this.itemsLeft = (long) size + MOST_EMPTY_ITEMS;
    }

    static Failure damage(String problem) {
        return new Failure("The file is damaged: " + problem + ". Copy or write it again.");
    }

    static Failure damage(IOException e) {
        return damage(
                e instanceof InvalidNumberEncodingException
                        ? "a number has more than 64 bits"
                        : "a value runs past the end of its block");
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    /** Grows with the room that the values so far take in a batch: their bytes, and their items, which may have none. */
    long weight() {
        return position() - itemsLeft;
    }

    public boolean readBoolean() throws IOException {
        byte value = bytes[take(1)];
        if ((value & ~1) != 0) {
            throw damage("a boolean is neither 0 nor 1");
        }
        return value == 1;
    }

    public int readInt() throws IOException {
        long value = readLong();
        if (value != (int) value) {
            throw damage("an int has more than 32 bits");
        }
        return (int) value;
    }

    public long readLong() throws IOException {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw new InvalidNumberEncodingException("Invalid long encoding");
    }

    public float readFloat() throws IOException {
        return Float.intBitsToFloat(Bytes.getInt(bytes, take(Float.BYTES)));
    }

    public double readDouble() throws IOException {
        return Double.longBitsToDouble(Bytes.getLong(bytes, take(Double.BYTES)));
    }

    /** Passes over a value of a bytes, string or fixed type, and returns where in {@link #array} its bytes start. */
    public int takeBytes(AvroType type) throws IOException {
        return take(type.kind() == AvroType.Tag.FIXED ? type.size() : readLong());
    }

    /** Reads which of some branches or symbols follows. */
    public int readIndex(int count) throws IOException {
        long index = readLong();
        if (index < 0 || index >= count) {
            throw damage("a union or enum has no choice number " + index);
        }
        return (int) index;
    }

    /** Reads how many items of an array or map come before the next count. The last count is 0. */
    public long readCount() throws IOException {
        long count = readLong();
        if (count < 0) {
            // A negative count is followed by the size of the items.
            readLong();
        }
        return expect(Math.abs(count));
    }

    /** Checks that the block could hold so many more rows or items. */
    long expect(long count) {
        if (count < 0 || count > itemsLeft) {
            throw damage("a block claims more values than it could hold");
        }
        itemsLeft -= count;
        return count;
    }

    /** Checks that the block's rows have used it up. */
    void expectEnd() {
        if (position() != size) {
            throw damage("a block has bytes after its last row");
        }
    }

    /** Marks the start of a record, array or map. */
    public void enter() {
        if (++depth > DEEPEST) {
            throw new Failure("A row is nested more than " + DEEPEST + " deep, which is the limit.");
        }
    }

    public void leave() {
        depth--;
    }

    public void skip(AvroType type) throws IOException {
        switch (type.kind()) {
            case NULL -> {}
            case BOOLEAN -> take(1);
            case INT, LONG, ENUM -> readLong();
            case FLOAT -> take(Float.BYTES);
            case DOUBLE -> take(Double.BYTES);
            case BYTES, STRING, FIXED -> takeBytes(type);
            case UNION -> skip(type.children().get(readIndex(type.children().size())));
            case RECORD -> skipFields(type.children());
            case ARRAY, MAP -> skipItems(type);
        }
    }

    private void skipFields(List<AvroType> fields) throws IOException {
        enter();
        for (int i = 0; i < fields.size(); i++) {
            skip(fields.get(i));
        }
        leave();
    }

    private void skipItems(AvroType container) throws IOException {
        enter();
        for (long count = readCount(); count > 0; count = readCount()) {
            for (long i = 0; i < count; i++) {
                if (container.kind() == AvroType.Tag.MAP) {
                    take(readLong());
                }
                skip(container.element());
            }
        }
        leave();
    }

    private int take(long count) throws IOException {
        int start = position;
        if (count < 0 || count > size - start) {
            throw new EOFException();
        }
        position = start + (int) count;
        return start;
    }
}
