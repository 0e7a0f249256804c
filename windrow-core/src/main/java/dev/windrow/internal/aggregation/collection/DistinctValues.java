package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.Containers;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives the values that differ as keys. A partial result is a count of entries, each a sized key and the first value
 * with that key, also sized.
 */
public final class DistinctValues extends Containers<KeySet> {

    private final ByteWriter key = new ByteWriter(64);
    private final ByteReader scratch = new ByteReader();

    public DistinctValues(Coder coder) {
        super(coder);
    }

    @Override
    protected KeySet create() {
        return new KeySet();
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        KeySet set = get(slot);
        long before = set.heapBytes();
        key.position(0);
        coder.writeKey(value, key);
        if (set.add(key.array(), 0, key.position(), scratch)) {
            int mark = set.entries().beginSized();
            coder.write(value, set.entries());
            set.entries().endSized(mark);
        }
        grew(set.heapBytes() - before);
    }

    @Override
    public void write(int slot, ByteWriter out) {
        KeySet set = take(slot);
        out.writeSize(set.size());
        out.writeBytes(set.entries().array(), 0, set.entries().position());
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        KeySet set = get(slot);
        long before = set.heapBytes();
        for (int left = partial.readSize(); left > 0; left--) {
            int length = partial.readSize();
            boolean added = set.add(partial.array(), partial.position(), length, scratch);
            partial.skip(length);
            int start = partial.position();
            partial.skip(partial.readSize());
            if (added) {
                set.entries().writeBytes(partial.array(), start, partial.position() - start);
            }
        }
        grew(set.heapBytes() - before);
    }

    @Override
    public Object finish(int slot) {
        KeySet set = take(slot);

        Set<@Nullable Object> values = new LinkedHashSet<>();
        ByteReader in = scratch.reset(set.entries().array(), 0);
        for (int left = set.size(); left > 0; left--) {
            in.skip(in.readSize());
            in.readSize();
            Object value = coder.read(in);
            if (!values.add(value)) {
                throw new Failure("A Set cannot hold " + value + ": its equals method matches another value whose"
                        + " contents differ. Map the values to what should be compared, or use toList.");
            }
        }
        return values;
    }

    @Override
    protected long heapBytesOf(KeySet set) {
        return set.heapBytes();
    }
}
