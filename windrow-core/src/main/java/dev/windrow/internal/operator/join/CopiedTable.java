package dev.windrow.internal.operator.join;

import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.feed.ExchangeFeed;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One side of a join, whole and on the heap, shared by the workers of a JVM. It does not change once built. */
final class CopiedTable {
    final KeyTable keys;

    /** The values of slot s are {@code values[starts[s]]} up to {@code values[starts[s + 1]]}, in input order. */
    final int[] starts;

    final @Nullable Object[] values;

    /** Whether values can be handed out as they are. */
    final boolean immutable;

    CopiedTable(List<Work.FromPart> parts, boolean keysOnly, Worker worker) {
        keys = new KeyTable(worker.host().hashMask());
        Loader loader = new Loader(keys, keysOnly, worker);
        Feed.Reader reader = ExchangeFeed.segments(loader, worker);
        parts.forEach(reader::read);
        immutable = loader.immutable;
        values = new Object[loader.values.size()];
        starts = new int[keys.size() + 1];
        for (int i = 0; i < values.length; i++) {
            starts[loader.slots[i]]++;
        }
        for (int slot = 0; slot < keys.size(); slot++) {
            starts[slot + 1] += starts[slot];
        }
        for (int i = values.length - 1; i >= 0; i--) {
            values[--starts[loader.slots[i]]] = loader.values.get(i);
        }
    }

    private static final class Loader implements EncodedSink {
        private final KeyTable keys;
        private final boolean keysOnly;
        private final EncodedRow row;
        private final Coder coder;
        private final List<@Nullable Object> values = new ArrayList<>();
        private int[] slots = new int[16];
        private boolean immutable = true;

        Loader(KeyTable keys, boolean keysOnly, Worker worker) {
            this.keys = keys;
            this.keysOnly = keysOnly;
            this.row = EncodedRow.of(worker);
            this.coder = worker.newCoder();
        }

        @Override
        public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
            for (int position = offset; position < offset + length; ) {
                position = row.parse(bytes, position);
                int found = keys.find(row);
                int slot = found >= 0 ? found : keys.insert(found, row);
                if (!keysOnly) {
                    Object value = row.value();
                    immutable = immutable && coder.isImmutable(value);
                    if (values.size() == slots.length) {
                        slots = Arrays.copyOf(slots, 2 * slots.length);
                    }
                    slots[values.size()] = slot;
                    values.add(value);
                }
            }
        }
    }
}
