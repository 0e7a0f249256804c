package dev.windrow.internal.operator.join;

import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.KeyBatch;
import dev.windrow.internal.operator.task.Worker;

/** Passes encoded rows on to be joined, a few at a time, after bringing their matches in a large table into the cache. */
public final class Prefetcher implements EncodedSink {
    private final JoinSide side;
    private final Worker worker;
    private final EncodedSink next;
    private final EncodedRow row;
    private final KeyBatch keys;

    /** Only there so that the compiler keeps the loads. */
    @SuppressWarnings("UnusedVariable")
    private int touched;

    public Prefetcher(JoinSide side, EncodedSink next, Worker worker) {
        this.side = side;
        this.worker = worker;
        this.next = next;
        this.row = EncodedRow.of(worker);
        this.keys = new KeyBatch(worker.newCoder(), worker.keyHash());
    }

    @Override
    public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
        JoinTable table = side.objects(worker);
        if (!table.keys.isWorthLookingAhead()) {
            next.acceptEncoded(bytes, offset, length, rows);
            return;
        }
        for (int start = offset; start < offset + length; ) {
            int end = keys.lookAhead(row, bytes, start, offset + length);
            table.keys.fetch(keys, 0, keys.size());
            if (table.values.length > 0) {
                fetchValues(table, keys.slots, keys.size());
            }
            next.acceptEncoded(bytes, start, end - start, keys.size());
            start = end;
        }
    }

    private void fetchValues(JoinTable table, int[] slots, int count) {
        for (int i = 0; i < count; i++) {
            slots[i] = table.starts[slots[i]];
        }
        int sum = 0;
        for (int i = 0; i < count; i++) {
            // Asking for its class is the one way to touch any object.
            sum += table.values[slots[i]] instanceof String ? 1 : 0;
        }
        touched += sum;
    }
}
