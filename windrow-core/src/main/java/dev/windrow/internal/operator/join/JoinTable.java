package dev.windrow.internal.operator.join;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Joiner;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows of one side of a join, as objects and by key. Once it is loaded, several threads may look rows up. */
public final class JoinTable {
    /** One value is weighed for every so many encoded bytes, and so every large one is. */
    private static final int BYTES_BETWEEN_WEIGHINGS = 4096;

    /** A value that is left encoded, since as objects the table would outgrow what was planned for it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Encoded(byte[] bytes) {}

    final KeyTable keys;

    /** What gives a key's slot. */
    KeyIndex index;

    /** Whether each key has one value, whose index is its slot. */
    private boolean unique;

    /** The values of slot s are {@code values[starts[s]]} up to {@code values[starts[s + 1]]}, in input order. */
    int[] starts = new int[1];

    @Nullable
    Object[] values = new Object[0];

    /** Whether values can be handed out as they are. */
    private boolean immutable = true;

    private final boolean keysOnly;

    JoinTable(boolean keysOnly, Worker worker) {
        this.keys = new KeyTable(worker.keyHash());
        this.index = new KeyIndex.OfTable(keys);
        this.keysOnly = keysOnly;
    }

    /**
     * Replaces the contents with other rows.
     *
     * @param copied whether they are all of their side, and the only ones that it will have
     */
    void load(SideRows parts, boolean copied, Worker worker) {
        keys.clear();
        Loader loader = new Loader(keysOnly ? 0 : Math.toIntExact(parts.count()), worker);
        parts.read(loader, worker);
        if (copied) {
            rankKeys(loader.slots, worker);
        }
        unique = keys.size() == loader.slots.length;
        starts = new int[keys.size() + 1];
        int[] rows = bySlot(loader.slots, starts);
        values = new Object[rows.length];
        for (int i = 0; i < rows.length; i++) {
            values[i] = loader.arrived[rows[i]];
        }
        immutable = loader.allImmutable;
    }

    /** Finds whole numbers that lie close together by their ranks, which stay in the cache where a hash table would not. */
    private void rankKeys(int[] slots, Worker worker) {
        EncodedRow key = EncodedRow.of(worker);
        long[] numbers = new long[keys.size()];
        for (int slot = 0; slot < numbers.length; slot++) {
            keys.view(slot, key);
            if (!key.isWhole()) {
                return;
            }
            numbers[slot] = key.whole();
        }
        int[] ranked = new int[numbers.length];
        KeyIndex ranks = KeyIndex.OfNumbers.of(numbers, ranked);
        if (ranks != null) {
            for (int row = 0; row < slots.length; row++) {
                slots[row] = ranked[slots[row]];
            }
            index = ranks;
        }
    }

    /** Where the values of a slot start, or those of the one before it end. */
    int start(int slot) {
        return unique ? slot : starts[slot];
    }

    /** Gives the numbers of rows in the order of their slots, and fills in where each slot's start. */
    static int[] bySlot(int[] slots, int[] starts) {
        for (int slot : slots) {
            starts[slot]++;
        }
        for (int slot = 1; slot < starts.length; slot++) {
            starts[slot] += starts[slot - 1];
        }
        int[] rows = new int[slots.length];
        for (int i = slots.length - 1; i >= 0; i--) {
            rows[--starts[slots[i]]] = i;
        }
        return rows;
    }

    /** A value that the caller may keep or change. */
    @Nullable
    Object value(int index, Coder coder) {
        Object value = values[index];
        if (immutable) {
            return value;
        }
        return value instanceof Encoded encoded
                ? coder.read(new ByteReader().reset(encoded.bytes(), 0))
                : coder.copy(value);
    }

    /** The values of a slot, or none if it is negative. Each reading copies a mutable one as it comes to it. */
    List<?> valuesOf(int slot, Coder coder) {
        int from = slot < 0 ? 0 : start(slot);
        int count = slot < 0 ? 0 : start(slot + 1) - from;
        return new AbstractList<@Nullable Object>() {
            @Override
            public int size() {
                return count;
            }

            @Override
            public @Nullable Object get(int index) {
                return value(from + Objects.checkIndex(index, count), coder);
            }
        };
    }

    private final class Loader implements EncodedSink {
        private final EncodedRow row;
        private final Coder coder;
        private final @Nullable Object[] arrived;
        private final int[] slots;
        private final long allowance;
        private int count;
        private long encodedBytes;
        private long weighedBytes;
        private long heapBytes;
        private boolean full;
        private boolean allImmutable = true;

        Loader(int rows, Worker worker) {
            this.row = EncodedRow.forValues(worker);
            this.coder = worker.newCoder();
            this.arrived = new Object[rows];
            this.slots = new int[rows];
            this.allowance = worker.allowance();
        }

        private Encoded encodedValue(byte[] bytes, int end) {
            return new Encoded(Arrays.copyOfRange(bytes, row.valueReader().position(), end));
        }

        /** The value stands for the bytes since the last that was weighed. */
        private void weigh(@Nullable Object value) {
            heapBytes += coder.heapBytes(value) * (encodedBytes - weighedBytes) / row.length();
            weighedBytes = encodedBytes;
            full = heapBytes > Math.max(allowance, Joiner.tableBytes(encodedBytes, count));
        }

        @Override
        public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
            for (int position = offset; position < offset + length; ) {
                position = row.parse(bytes, position);
                int found = keys.find(row);
                int slot = found >= 0 ? found : keys.insert(found, row);
                if (!keysOnly) {
                    Object value = full ? encodedValue(bytes, position) : row.value();
                    allImmutable = allImmutable && !full && coder.isImmutable(value);
                    encodedBytes += row.length();
                    if (encodedBytes - weighedBytes >= BYTES_BETWEEN_WEIGHINGS) {
                        weigh(value);
                    }
                    slots[count] = slot;
                    arrived[count++] = value;
                }
            }
        }
    }
}
