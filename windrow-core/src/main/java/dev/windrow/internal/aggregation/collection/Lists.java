package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.EncodingAccumulators;
import dev.windrow.internal.aggregation.SlotBytes;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.kernel.RowBytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps all values, encoded: that is their copy, is smaller than the objects, and merges without decoding. A partial
 * result is the length of those bytes and the bytes.
 */
public final class Lists extends PooledSlots implements EncodingAccumulators {
    private final SlotBytes lists = new SlotBytes();
    private final ByteWriter encoded = ByteWriter.forRows(64);

    public Lists(Coder coder) {
        super(coder);
    }

    @Override
    public boolean needsKeys() {
        return false;
    }

    @Override
    public void grow(int capacity) {
        lists.grow(capacity);
    }

    @Override
    public void startEmpty(int slot) {
        lists.empty(slot);
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        encoded.position(0);
        coder.write(value, encoded);
        lists.append(slot, encoded.array(), 0, encoded.position());
        encoded.clear();
        weigh();
    }

    @Override
    public void addAll(SlotRows rows, RowBytes keys, RowBytes values) {
        for (int i = 0; i < rows.count; i++) {
            encoded.position(0);
            values.write(rows.rows[i], encoded);
            lists.append(rows.slots[rows.rows[i]], encoded.array(), 0, encoded.position());
        }
        encoded.clear();
        weigh();
    }

    @Override
    public void write(int slot, ByteWriter out) {
        out.writeSize(lists.length(slot));
        lists.copy(slot, out);
        lists.empty(slot);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        int length = partial.readSize();
        lists.append(slot, partial.array(), partial.position(), length);
        partial.skip(length);
        weigh();
    }

    @Override
    public Object finish(int slot) {
        ByteReader in = new ByteReader().reset(lists.array(), lists.start(slot));
        int end = lists.start(slot) + lists.length(slot);
        List<@Nullable Object> values = new ArrayList<>();
        while (in.position() < end) {
            values.add(coder.read(in));
        }
        lists.empty(slot);
        return values;
    }

    @Override
    long weight() {
        return lists.weight();
    }

    @Override
    public long heapBytes(int slots) {
        return lists.slotBytes();
    }

    @Override
    void clearAll() {
        lists.clear();
    }
}
