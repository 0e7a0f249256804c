package dev.windrow.internal.order;

import dev.windrow.Fn;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import org.jspecify.annotations.Nullable;

/** Writes the sort key of one part of an order, then that of the parts which break its ties. A template for {@code Specializer}. */
final class SortKeyWriter implements SortOrder.KeyWriter {
    private final Fn<Object, ?> keyFn;
    private final boolean descending;
    private final Coder coder;
    private final SortOrder.@Nullable KeyWriter then;

    /** Any object but a writer stands for no further part. */
    SortKeyWriter(Fn<Object, ?> keyFn, boolean descending, Coder coder, Object then) {
        this.then = then instanceof SortOrder.KeyWriter writer ? writer : null;
        this.keyFn = keyFn;
        this.descending = descending;
        this.coder = coder;
    }

    @Override
    public void write(@Nullable Object value, ByteWriter out) throws Exception {
        int start = out.position();
        coder.writeOrder(keyFn.apply(Casts.as(value)), out);
        if (descending) {
            out.invertFrom(start);
        }
        if (then != null) {
            then.write(value, out);
        }
    }
}
