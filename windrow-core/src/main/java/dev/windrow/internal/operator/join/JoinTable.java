package dev.windrow.internal.operator.join;

import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.feed.ExchangeFeed;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows of one side of a join, on the heap and by key. Once it is loaded, several threads may look rows up. */
final class JoinTable {
    final KeyTable keys;

    /** The values of slot s are {@code values[starts[s]]} up to {@code values[starts[s + 1]]}, in input order. */
    int[] starts = new int[1];

    @Nullable
    Object[] values = new Object[0];

    /** Whether values can be handed out as they are. */
    boolean immutable = true;

    private final boolean keysOnly;

    JoinTable(JoinKind kind, Worker worker) {
        this.keys = new KeyTable(worker.host().hashMask());
        this.keysOnly = kind == JoinKind.SEMI || kind == JoinKind.ANTI;
    }

    /** Replaces the contents with the rows of stored parts. */
    JoinTable load(Work parts, Worker worker) {
        long[] rows = {0};
        parts.forEachPart(part -> rows[0] += part.toRow() - part.fromRow());
        keys.clear();
        Loader loader = new Loader(keysOnly ? 0 : Math.toIntExact(rows[0]), worker);
        ExchangeFeed.segments(loader, worker).read(parts);
        starts = new int[keys.size() + 1];
        for (int slot : loader.slots) {
            starts[slot]++;
        }
        for (int slot = 0; slot < keys.size(); slot++) {
            starts[slot + 1] += starts[slot];
        }
        values = new Object[loader.count];
        for (int i = values.length - 1; i >= 0; i--) {
            values[--starts[loader.slots[i]]] = loader.arrived[i];
        }
        immutable = loader.allImmutable;
        return this;
    }

    /** The values of a slot, or none if it is negative. Each reading copies a mutable one as it comes to it. */
    List<?> valuesOf(int slot, Coder coder) {
        int from = slot < 0 ? 0 : starts[slot];
        int count = slot < 0 ? 0 : starts[slot + 1] - from;
        return new AbstractList<@Nullable Object>() {
            @Override
            public int size() {
                return count;
            }

            @Override
            public @Nullable Object get(int index) {
                Object value = values[from + Objects.checkIndex(index, count)];
                return immutable ? value : coder.copy(value);
            }
        };
    }

    private final class Loader implements EncodedSink {
        private final EncodedRow row;
        private final Coder coder;
        private final @Nullable Object[] arrived;
        private final int[] slots;
        private int count;
        private boolean allImmutable = true;

        Loader(int rows, Worker worker) {
            this.row = EncodedRow.forValues(worker);
            this.coder = worker.newCoder();
            this.arrived = new Object[rows];
            this.slots = new int[rows];
        }

        @Override
        public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
            for (int position = offset; position < offset + length; ) {
                position = row.parse(bytes, position);
                int found = keys.find(row);
                int slot = found >= 0 ? found : keys.insert(found, row);
                if (!keysOnly) {
                    Object value = row.value();
                    allImmutable = allImmutable && coder.isImmutable(value);
                    slots[count] = slot;
                    arrived[count++] = value;
                }
            }
        }
    }
}
