package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.sort.RowSorter;
import dev.windrow.internal.operator.sort.WordSort;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.UnitInput;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives one result for each key of a unit, in key-hash order. What does not fit the table is sorted and merged. */
public final class AggregateReader implements UnitReader {
    private static final int CHUNK_BYTES = 8 << 10;

    private final RowSink out;
    private final @Nullable EncodedResults encodedOut;
    private final ByteWriter chunk = ByteWriter.forRows(0);
    private final Coder coder;
    private final boolean anyOrder;
    private final Worker worker;
    private final CallSite site;
    private final RowSorter sorter;
    private final AggregateTable table;
    private final Supplier<Accumulators> states;
    private final UnitReader input;
    private final WordSort wordSort = new WordSort();
    private long[] hashes = new long[0];
    private int[] slots = new int[0];

    /** Another way to where the results go, on which they need not become objects. */
    public interface EncodedResults extends EncodedSink {
        /** Whether a unit with so many keys should go this way. */
        default boolean takes(int keys) {
            return true;
        }

        /** The unit's results have all come. */
        default void flush() {}

        /** Rows are about to go past it to the same steps. */
        default void beforeRows() {}
    }

    /**
     * The input pushes into the table, which overflows into the sorter. That is merged in new accumulators.
     *
     * @param anyOrder whether nothing can observe the order of the results, so that they may leave as they lie
     */
    public AggregateReader(
            UnitReader input,
            AggregateTable table,
            RowSorter sorter,
            Supplier<Accumulators> states,
            RowSink out,
            @Nullable EncodedResults encodedOut,
            boolean anyOrder,
            Worker worker) {
        this.anyOrder = anyOrder;
        this.encodedOut = encodedOut;
        this.coder = worker.newCoder();
        this.states = states;
        this.input = input;
        this.table = table;
        this.sorter = sorter;
        this.out = out;
        this.site = table.site;
        this.worker = worker;
    }

    @Override
    public void read(UnitInput unit) {
        try {
            input.read(unit);
            table.addBatch();
            if (encodedOut != null && sorter.isEmpty() && encodedOut.takes(table.table.size())) {
                sortSlots(table.table);
                emitEncoded(encodedOut);
                return;
            } else if (encodedOut != null) {
                encodedOut.beforeRows();
            }
            if (sorter.isEmpty()) {
                sortSlots(table.table);
                table.emit(slots, table.table.size(), out);
            } else {
                table.flush();
                mergeOverflow();
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        } finally {
            table.clear();
            sorter.clear();
        }
    }

    private void emitEncoded(EncodedResults results) throws Exception {
        for (int from = 0; from < table.table.size(); ) {
            worker.checkCancelled();
            from = emitChunk(from, results);
        }
        results.flush();
    }

    /** Passes on the results from a position in the sorted slots, and returns the position after them. */
    private int emitChunk(int from, EncodedResults results) throws Exception {
        int to = from;
        int written = 0;
        chunk.clear();
        try {
            for (; to < table.table.size() && written < CHUNK_BYTES; to++) {
                table.writeResult(slots[to], coder, chunk);
                written = chunk.position();
            }
        } catch (Exception e) {
            // The results before the one that failed have their turn first.
            results.acceptEncoded(chunk.array(), 0, written, to - from);
            results.flush();
            throw e;
        }
        results.acceptEncoded(chunk.array(), 0, written, to - from);
        return to;
    }

    private void sortSlots(KeyTable keys) {
        int count = keys.size();
        if (slots.length < count) {
            slots = new int[count + count / 8];
            hashes = new long[anyOrder ? 0 : slots.length];
        }
        for (int slot = 0; slot < count; slot++) {
            slots[slot] = slot;
        }
        if (!anyOrder) {
            sortByHash(keys, count);
        }
    }

    /** The same order as the overflow gives, so that no later step can tell how much memory there was. */
    private void sortByHash(KeyTable keys, int count) {
        for (int slot = 0; slot < count; slot++) {
            hashes[slot] = keys.hash(slot);
        }
        wordSort.sort(hashes, slots, 0, count);
        for (int from = 0; from < count; ) {
            int to = WordSort.endOfTies(hashes, from, count);
            if (to - from > 1) {
                sortByKey(keys, from, to);
            }
            from = to;
        }
    }

    private void sortByKey(KeyTable keys, int from, int to) {
        EncodedRow left = EncodedRow.of(worker);
        EncodedRow right = EncodedRow.of(worker);
        WordSort.sortItems(slots, from, to, (first, second) -> {
            keys.view(first, left);
            keys.view(second, right);
            return left.compareKey(right);
        });
    }

    private void mergeOverflow() throws Exception {

        Accumulators state = states.get();
        state.grow(1);
        EncodedGroups groups = new EncodedGroups(sorter.sorted(), worker);
        while (groups.nextKey()) {
            state.startFrom(0, groups.takeRow().valueReader());
            while (groups.hasRow()) {
                state.merge(0, groups.takeRow().valueReader());
            }
            out.accept(groups.key(), state.finish(0));
        }
    }
}
