package dev.windrow.internal.aggregation.number;

import dev.windrow.ToDoubleFn;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.aggregation.VectorAccumulators;
import dev.windrow.internal.aggregation.WordAccumulators;
import dev.windrow.internal.aggregation.WordSlots;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Sums doubles. A template for {@code Specializer}. */
public final class DoubleSums extends WordSlots implements WordAccumulators, VectorAccumulators {
    private final ToDoubleFn<Object> numberFn;

    DoubleSums(ToDoubleFn<Object> numberFn) {
        super(CompensatedSum.WIDTH);
        this.numberFn = numberFn;
    }

    @Override
    public long word(@Nullable Object value) throws Exception {
        try {
            return Double.doubleToRawLongBits(numberFn.apply(Casts.as(value)));
        } catch (NullPointerException e) {
            throw Arithmetic.nullNumber(e);
        }
    }

    @Override
    public void addWord(int slot, long word) {
        CompensatedSum.add(words, slot * CompensatedSum.WIDTH, Double.longBitsToDouble(word));
    }

    @Override
    public void addAll(SlotRows rows, JavaVector numbers) {
        CompensatedSum.addAll(words, CompensatedSum.WIDTH, 0, rows, numbers.longs);
    }

    @Override
    public void write(int slot, ByteWriter out) {
        CompensatedSum.write(words, slot * CompensatedSum.WIDTH, out);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        CompensatedSum.merge(words, slot * CompensatedSum.WIDTH, partial);
    }

    @Override
    public Object finish(int slot) {
        int at = slot * CompensatedSum.WIDTH;
        double sum = CompensatedSum.dividedBy(words, at, 1);
        if (Double.isInfinite(sum) && CompensatedSum.isFinite(words, at)) {
            throw new Failure(
                    "The sum " + CompensatedSum.unrounded(words, at).round(MathContext.DECIMAL64)
                            + " overflows a double. Use Aggregators.sumDecimal.",
                    new ArithmeticException("double overflow"));
        }
        return sum;
    }

    @Override
    public Object peek(int slot, ByteWriter scratch) {
        return finish(slot);
    }
}
