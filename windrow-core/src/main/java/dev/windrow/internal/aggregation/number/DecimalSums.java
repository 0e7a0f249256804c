package dev.windrow.internal.aggregation.number;

import dev.windrow.Fn;
import dev.windrow.internal.aggregation.Containers;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Sums decimals exactly. A template for {@code ClassCopies}. */
final class DecimalSums extends Containers<BigDecimal> {
    private final Fn<Object, BigDecimal> numberFn;

    DecimalSums(Fn<Object, BigDecimal> numberFn, Coder coder) {
        super(coder);
        this.numberFn = numberFn;
    }

    @Override
    protected BigDecimal create() {
        return BigDecimal.ZERO;
    }

    @Override
    public void add(int slot, @Nullable Object value) throws Exception {
        BigDecimal number = numberFn.apply(Casts.as(value));
        if (number == null) {
            throw NumberAggregations.nullNumber(null);
        }
        set(slot, NumberAggregations.addDecimals(get(slot), number));
    }

    @Override
    public void write(int slot, ByteWriter out) {
        coder.write(take(slot), out);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        set(slot, get(slot).add(Casts.as(coder.read(partial))));
    }

    @Override
    public Object finish(int slot) {
        return take(slot);
    }
}
