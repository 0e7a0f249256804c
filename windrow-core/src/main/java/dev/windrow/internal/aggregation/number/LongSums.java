package dev.windrow.internal.aggregation.number;

import dev.windrow.ToLongFn;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.aggregation.VectorAccumulators;
import dev.windrow.internal.aggregation.WordAccumulators;
import dev.windrow.internal.aggregation.WordSlots;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Sums longs exactly. A template for {@code Specializer}. */
public final class LongSums extends WordSlots implements WordAccumulators, VectorAccumulators {
    private final ToLongFn<Object> numberFn;

    LongSums(ToLongFn<Object> numberFn) {
        super(WideSum.WIDTH);
        this.numberFn = numberFn;
    }

    @Override
    public long word(@Nullable Object value) throws Exception {
        try {
            return numberFn.apply(Casts.as(value));
        } catch (NullPointerException e) {
            throw Arithmetic.nullNumber(e);
        }
    }

    @Override
    public void addWord(int slot, long word) {
        WideSum.add(words, slot * WideSum.WIDTH, word);
    }

    @Override
    public void addAll(SlotRows rows, JavaVector numbers) {
        WideSum.addAll(words, WideSum.WIDTH, 0, rows, numbers.longs);
    }

    @Override
    public void write(int slot, ByteWriter out) {
        WideSum.write(words, slot * WideSum.WIDTH, out);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        WideSum.merge(words, slot * WideSum.WIDTH, partial);
    }

    @Override
    public Object finish(int slot) {
        int at = slot * WideSum.WIDTH;
        if (!WideSum.fitsLong(words, at)) {
            throw new Failure(
                    "The sum " + WideSum.exact(words, at) + " overflows a long. Use Aggregators.sumDecimal.",
                    new ArithmeticException("long overflow"));
        }
        return words[at];
    }

    @Override
    public Object peek(int slot, ByteWriter scratch) {
        return finish(slot);
    }
}
