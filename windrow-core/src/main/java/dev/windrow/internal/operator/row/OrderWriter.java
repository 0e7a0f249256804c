package dev.windrow.internal.operator.row;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.record.Place;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.RowBytes;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.schema.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the sort keys of a program's rows, as {@link SortOrder#keyWriter} does those of objects. */
public final class OrderWriter implements RowBytes {
    private final CellWriter key;
    private final boolean descending;
    private final @Nullable OrderWriter then;

    private OrderWriter(CellWriter key, boolean descending, @Nullable OrderWriter then) {
        this.key = key;
        this.descending = descending;
        this.then = then;
    }

    /** Null if a function of the order is opaque, or gives something that may have no order. */
    public static @Nullable OrderWriter of(SortOrder order, BatchProgram program, Codecs codecs) {
        Place place = Place.ofOrder(codecs);
        OrderWriter writer = null;
        List<SortOrder.Part> parts = order.parts();
        for (int i = parts.size() - 1; i >= 0; i--) {
            Expression key = program.apply(parts.get(i).lifted(), program.value());
            if (key == null || !Values.isMadeOfValues(key, type -> place.isBuiltIn(type) && hasOrder(type))) {
                return null;
            }
            writer = new OrderWriter(
                    new CellWriter(program.check(key), place, program),
                    parts.get(i).descending(),
                    writer);
        }
        return writer;
    }

    private static boolean hasOrder(Class<?> type) {
        return type.isRecord()
                ? !Comparable.class.isAssignableFrom(type)
                : type.isEnum() || (Values.isValue(type) && Kind.of(type) != null);
    }

    /** A program's value, without the fields that only this order needs. */
    public static Expression keptValue(SortOrder order, BatchProgram program) {
        Expression value = program.value();
        Expression kept = value instanceof Expression.Construct ? program.apply(order.kept(), value) : null;
        return kept == null ? value : kept;
    }

    @Override
    public void prepare(LiveBatch batch) {
        key.prepare(batch);
        if (then != null) {
            then.prepare(batch);
        }
    }

    @Override
    public void write(int row, ByteWriter out) {
        for (OrderWriter part = this; part != null; part = part.then) {
            int start = out.position();
            part.key.write(row, out);
            if (part.descending) {
                out.invertFrom(start);
            }
        }
    }
}
