package dev.windrow.internal.aggregation;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Counts values. */
final class Counts extends WordSlots {
    Counts() {
        super(1);
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        words[slot]++;
    }

    @Override
    public void write(int slot, ByteWriter out) {
        out.writeCompactLong(words[slot]);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        words[slot] += partial.readCompactLong();
    }

    @Override
    public Object finish(int slot) {
        return words[slot];
    }
}
