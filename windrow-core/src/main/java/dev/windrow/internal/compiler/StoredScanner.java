package dev.windrow.internal.compiler;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.operator.group.AggregateReader;
import dev.windrow.internal.operator.row.ColumnDecoder;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Gathers stored rows into batches and runs a program on each. What it cannot take goes on as rows. */
final class StoredScanner implements UnitReader, AggregateReader.EncodedResults, IntFunction<@Nullable JavaVector> {
    private static final int BATCH_ROWS = 4096;

    /** A longer segment has a large row, which is not copied. */
    private static final int MOST_BYTES = 512 << 10;

    /** Fewer results of an aggregation in a part do not repay a program. */
    private static final int FEWEST_RESULTS = 128;

    private final BatchConsumer.Factory programs;
    private final EncodedSink rows;
    private final CallSite site;
    private final Worker worker;
    private final UnitReader segments;
    private final EncodedRow row;
    private final ByteWriter gathered = new ByteWriter(0);
    private int count;
    private boolean givenUp;
    private @Nullable Compiled compiled;

    private record Compiled(ColumnDecoder decoder, BatchProgram program, BatchConsumer consumer) {}

    /** Takes what adds all the steps to a program and opens their consumer, and what decodes rows for the same steps. */
    StoredScanner(BatchConsumer.Factory programs, EncodedSink rows, CallSite site, Worker worker) {
        this(out -> UnitReader.segments(out, worker), programs, rows, site, worker);
    }

    /** The same for the rows that some other reader pushes. */
    StoredScanner(
            Function<EncodedSink, UnitReader> source,
            BatchConsumer.Factory programs,
            EncodedSink rows,
            CallSite site,
            Worker worker) {
        this.programs = programs;
        this.rows = rows;
        this.site = site;
        this.worker = worker;
        this.segments = source.apply(this);
        this.row = EncodedRow.of(worker);
    }

    /** Whether it may still take batches. */
    boolean isOn() {
        return !givenUp;
    }

    @Override
    public void read(UnitInput input) {
        count = 0;
        gathered.position(0);
        segments.read(input);
        flush();
    }

    @Override
    public EncodedSink forRow(int length) {
        if (!givenUp && length <= MOST_BYTES) {
            return this;
        }
        flush();
        beforeRows();
        return rows;
    }

    @Override
    public void acceptEncoded(byte[] bytes, int offset, int length, int added) {
        if (givenUp || length > MOST_BYTES) {
            forRow(length).acceptEncoded(bytes, offset, length, added);
            return;
        }
        if (added < BATCH_ROWS / 4) {
            gather(bytes, offset, offset + length, added);
        } else {
            NoInline.run(() -> runInPlace(bytes, offset, added));
        }
    }

    /** So many rows make batches where they lie. */
    private void runInPlace(byte[] bytes, int from, int added) {
        flush();
        int start = from;
        for (int left = added; left > 0; ) {
            int size = left / ((left + BATCH_ROWS - 1) / BATCH_ROWS);
            start = pass(bytes, start, size);
            left -= size;
        }
    }

    private void gather(byte[] bytes, int from, int to, int added) {
        if (count + added > BATCH_ROWS || gathered.position() + to - from > MOST_BYTES) {
            NoInline.run(this::flush);
        }
        gathered.writeBytes(bytes, from, to - from);
        count += added;
    }

    @Override
    public boolean takes(int keys) {
        return !givenUp && (keys >= FEWEST_RESULTS || worker.host().specializeFrom() == 0);
    }

    @Override
    public void flush() {
        worker.checkCancelled();
        int size = count;
        count = 0;
        gathered.position(0);
        if (size > 0) {
            pass(gathered.array(), 0, size);
        }
    }

    /** Passes on so many rows, as a batch if it can, and returns where they end. */
    private int pass(byte[] bytes, int from, int size) {
        try {
            int done = givenUp ? 0 : run(bytes, from, size);
            if (done == size) {
                return Objects.requireNonNull(compiled).decoder().end();
            }
            int start = skip(bytes, from, done);
            int end = skip(bytes, start, size - done);
            beforeRows();
            rows.acceptEncoded(bytes, start, end - start, size - done);
            return end;
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    private int skip(byte[] bytes, int from, int skipped) {
        int end = from;
        for (int i = 0; i < skipped; i++) {
            end = row.skim(bytes, end);
        }
        return end;
    }

    @Override
    public void beforeRows() {
        if (compiled != null) {
            compiled.consumer().beforeRows();
        }
    }

    private @Nullable Compiled compile(byte[] bytes, int from) {
        ColumnDecoder decoder = new ColumnDecoder(bytes, from, true, worker);
        BatchProgram program = new BatchProgram(decoder.value(), decoder.columnCount());
        program.setRow(decoder.key(), decoder.value());
        List<Expression> columns = new ArrayList<>();
        for (int i = 0; i < decoder.columnCount(); i++) {
            columns.add(new Expression.Parameter(i, decoder.type(i)));
        }
        decoder.openRows(program, columns);
        BatchConsumer consumer = programs.open(program);
        return consumer == null ? null : new Compiled(decoder, program, consumer);
    }

    /** Returns how many of the rows the program took. */
    private int run(byte[] bytes, int from, int size) {
        if (compiled == null) {
            compiled = NoInline.get(() -> Optional.ofNullable(compile(bytes, from)))
                    .orElse(null);
        }
        if (compiled != null) {
            compiled.decoder().want(compiled.program()::reads);
        }
        if (compiled == null || !compiled.decoder().read(bytes, from, size)) {
            givenUp = true;
            return 0;
        }
        int done = 0;
        try {
            while (done < size) {
                done = runSlice(compiled, size, done);
            }
            return size;
        } catch (Replay e) {
            return done;
        }
    }

    private int runSlice(Compiled steps, int size, int from) {
        worker.checkCancelled();
        LiveBatch batch = NoInline.get(() -> steps.program().run(this, size, from));
        if (batch.selection().count > 0) {
            NoInline.run(() -> steps.consumer().accept(batch));
        }
        return batch.end();
    }

    @Override
    public @Nullable JavaVector apply(int column) {
        ColumnDecoder decoder = Objects.requireNonNull(compiled).decoder();
        return decoder.isWanted(column) ? decoder.column(column) : null;
    }
}
