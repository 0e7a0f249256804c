package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.SlotBytes;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Tags;
import dev.windrow.internal.codec.record.Place;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.RowBytes;
import dev.windrow.internal.operator.row.CellWriter;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/**
 * Gathers each key's values before a shuffle that combines nothing, so that a run of them moves and is sorted as one row.
 * That row's value is {@link Tags#RUN}, a count and the values, which {@link EncodedGroups} takes apart. Where a key has few
 * values among those that stay in the cache, it soon leaves the rows as they are.
 */
public final class ValueRuns implements BatchConsumer.Factory {
    /** A merge of spills holds a row of each, so a run ends at about this length. */
    private static final int RUN_BYTES = 4096;

    private static final int MOST_KEYS = 1 << 15;
    private static final long MOST_BYTES = 32 << 20;
    private static final int FEWEST_VALUES_IN_A_RUN = 4;

    private final BatchConsumer.Factory plain;
    private final EncodedSink.Writer out;
    private final CallSite site;
    private final Worker worker;

    private final KeyTable keys;
    private final SlotBytes runs = new SlotBytes();
    private final Accumulators.Meter meter = new Accumulators.Meter();
    private final EncodedRow key;
    private final ByteWriter value = ByteWriter.forRows(64);

    /** How often the keys have been let go of. */
    private long generation;

    private long rows;
    private boolean givenUp;

    /** Takes what writes a batch's rows one by one. */
    public ValueRuns(BatchConsumer.Factory plain, EncodedSink.Writer out, CallSite site, Worker worker) {
        this.plain = plain;
        this.out = out;
        this.site = site;
        this.worker = worker;
        this.keys = new KeyTable(worker.keyHash());
        this.key = EncodedRow.of(worker);
    }

    /** A sink for rows that are to come after the values gathered so far. */
    public RowSink before(RowSink encoder) {
        return worker.specializer().create(RowSink.class, AfterRuns.class, this, encoder);
    }

    @Override
    public @Nullable BatchConsumer open(BatchProgram program) {
        BatchConsumer single = plain.open(program);
        return single == null ? null : new Gatherer(program, single);
    }

    boolean isEmpty() {
        return rows == 0;
    }

    /** Writes every key's run, and lets go of the keys. */
    public void flush() {
        for (int slot = 0; slot < keys.size(); slot++) {
            writeRun(slot);
        }
        keys.clear();
        runs.clear();
        meter.clear();
        key.forget();
        rows = 0;
        generation++;
    }

    private void writeRun(int slot) {
        if (runs.pieces(slot) > 0) {
            write(slot, runs.pieces(slot), runs.array(), runs.start(slot), runs.length(slot));
            runs.rewind(slot);
        }
    }

    private void write(int slot, int count, byte[] bytes, int offset, int length) {
        ByteWriter row = out.buffer();
        keys.view(slot, key);
        key.copyKey(row);
        int mark = row.beginSized();
        if (count > 1) {
            row.writeByte(Tags.RUN);
            row.writeSize(count);
            // The shuffle counts the run as one row.
            worker.addRowsOut(count - 1);
        }
        row.writeBytes(bytes, offset, length);
        row.endSized(mark);
        out.endRow(key, null);
    }

    private void addAll(SlotRows selected, RowBytes values) {
        for (int i = 0; i < selected.count; i++) {
            int row = selected.rows[i];
            int slot = selected.slots[row];
            value.position(0);
            values.write(row, value);
            if (runs.length(slot) + value.position() > RUN_BYTES) {
                NoInline.run(() -> endRun(slot));
            } else {
                runs.append(slot, value.array(), 0, value.position());
            }
        }
    }

    /** Writes a run that has no room for the latest value, and then that value. */
    private void endRun(int slot) {
        writeRun(slot);
        write(slot, 1, value.array(), 0, value.position());
        value.clear();
    }

    /** The batches of one program. Those of a union's branches share the runs. */
    private final class Gatherer implements BatchConsumer {
        private final BatchConsumer single;
        private final SlotFinder finder;
        private final RowBytes values;
        private final SlotRows selected = new SlotRows();
        private long known;

        Gatherer(BatchProgram program, BatchConsumer single) {
            this.single = single;
            this.finder = new SlotFinder(keys, meter, program, worker);
            this.values = CellWriter.ofValue(
                    program.value(), Place.ofValue(worker.host().codecs()), program);
        }

        @Override
        public void accept(LiveBatch batch) {
            if (givenUp) {
                single.accept(batch);
                return;
            }
            finder.prepare(batch);
            values.prepare(batch);
            selected.select(batch);
            try {
                gather();
            } catch (Replay e) {
                throw e;
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            }
        }

        private void gather() {
            if (known != generation) {
                known = generation;
                finder.forget();
            }
            int opened = keys.size();
            NoInline.run(() -> finder.find(selected));
            runs.grow(2 * Integer.highestOneBit(keys.size()));
            for (; opened < keys.size(); opened++) {
                runs.empty(opened);
            }
            rows += selected.count;
            NoInline.run(() -> addAll(selected, values));

            long bytes = keys.heapBytes() + runs.weight() + meter.bytes();
            if (keys.size() > MOST_KEYS || bytes > Math.min(MOST_BYTES, worker.allowance() / 4)) {
                givenUp = rows < (long) FEWEST_VALUES_IN_A_RUN * keys.size();
                NoInline.run(ValueRuns.this::flush);
            }
        }
    }
}
