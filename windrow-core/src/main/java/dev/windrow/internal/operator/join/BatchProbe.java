package dev.windrow.internal.operator.join;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.BatchStep;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Joiner;
import java.util.Optional;

/** Looks a batch's rows up in the other side's table, and gives the matches in the order that {@link ProbeSink} does. */
public final class BatchProbe implements BatchStep {
    /** A batch with more matches goes through the row join, which holds none of them. */
    private static final int MOST_MATCHES = 1 << 18;

    private final Joiner.Kind kind;
    private final JoinSide side;
    private final ColumnTable table;
    private final Worker worker;
    private final boolean mayShareRow;
    private final KeyLookup lookup;

    /** For each row the index of its match among the table's values, and whether it has one. */
    private final Parameter idColumn;

    private final Parameter matchedColumn;
    private final JavaVector ids = new JavaVector(int.class);
    private final JavaVector matched = new JavaVector(boolean.class);
    private int[] origins = {};

    private BatchProbe(Joiner.Kind kind, JoinSide side, ColumnTable table, BatchProgram program, Worker worker) {
        this.kind = kind;
        this.side = side;
        this.table = table;
        this.worker = worker;
        // Else each of several matches needs a copy of the row.
        this.mayShareRow = Values.isMadeOfValues(program.value(), type -> true);
        this.lookup = new KeyLookup(program, worker);
        this.idColumn = program.newColumn(int.class);
        this.matchedColumn = program.newColumn(boolean.class);
    }

    /** Adds a join to a program, if it can run on batches. */
    public static boolean addTo(BatchProgram program, Joiner joiner, JoinSide side, boolean sideIsLeft, Worker worker) {
        Joiner.Kind kind = joiner.kind();
        ColumnTable table =
                kind == Joiner.Kind.COGROUP || (kind.pairs() && joiner.lifted() == null) ? null : side.columns(worker);
        if (table == null) {
            return false;
        }
        BatchProbe probe = new BatchProbe(kind, side, table, program, worker);
        if (!kind.pairs()) {
            program.add(probe);
            return true;
        }
        if (!probe.suitsTable()) {
            return false;
        }
        Expression other = table.at(probe.idColumn, program, worker);
        if (kind != Joiner.Kind.INNER) {
            other = Expressions.operation(
                    Operator.OPTIONAL_OF,
                    Optional.class,
                    Expressions.conditional(probe.matchedColumn, other, Expressions.NULL));
        }
        Expression result = sideIsLeft
                ? program.apply(joiner.lifted(), other, program.value())
                : program.apply(joiner.lifted(), program.value(), other);
        if (result == null) {
            return false;
        }
        program.add(probe);
        program.setRow(program.key(), program.check(result));
        return true;
    }

    /** The row join refuses to put a null into an Optional. */
    private boolean suitsTable() {
        return (mayShareRow || table.unique) && (kind == Joiner.Kind.INNER || !table.hasNull());
    }

    @Override
    public void apply(LiveBatch batch) {
        Selection selection = batch.selection();
        if (!side.suitsBatches(worker)) {
            // It has moved to a part that columns cannot hold.
            throw Replay.INSTANCE;
        } else if (kind == Joiner.Kind.SEMI) {
            lookup.keepFound(table.index, batch);
        } else if (kind == Joiner.Kind.ANTI) {
            KeyLookup.keep(lookup.find(table.index, batch), selection, false);
        } else if (!suitsTable()) {
            // It has been loaded with another part.
            throw Replay.INSTANCE;
        } else {
            int[] slots = kind == Joiner.Kind.INNER
                    ? lookup.findPresent(table.index, batch)
                    : lookup.find(table.index, batch);
            long count = table.unique ? selection.count : count(slots, selection);
            if (count > MOST_MATCHES && count > selection.count) {
                throw Replay.INSTANCE;
            } else if (count == selection.count) {
                pairEach(slots, selection, batch.size());
            } else {
                expand(slots, batch, (int) count);
            }
            batch.set(idColumn, ids);
            batch.set(matchedColumn, matched);
        }
    }

    private long count(int[] slots, Selection selection) {
        long count = 0;
        for (int i = 0; i < selection.count; i++) {
            int slot = slots[selection.rows[i]];
            count += slot < 0 ? 1 : table.starts[slot + 1] - table.starts[slot];
        }
        return count;
    }

    private void pairEach(int[] slots, Selection selection, int size) {
        long[] found = ids.startLongs(size, 0);
        long[] flags = matched.startLongs(size, 0);
        boolean unique = table.unique;
        int[] rows = selection.rows;
        for (int i = 0, n = selection.count; i < n; i++) {
            int row = rows[i];
            int slot = Math.max(0, slots[row]);
            found[row] = unique ? slot : table.starts[slot];
            flags[row] = slots[row] < 0 ? 0 : 1;
        }
    }

    private void expand(int[] slots, LiveBatch batch, int count) {
        long[] found = ids.startLongs(count, 0);
        long[] flags = matched.startLongs(count, 0);
        if (origins.length < count) {
            origins = new int[Math.max(count, 2 * origins.length)];
        }
        Selection selection = batch.selection();
        for (int i = 0, next = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            int slot = slots[row];
            int end = slot < 0 ? 1 : table.starts[slot + 1];
            for (int id = slot < 0 ? 0 : table.starts[slot]; id < end; id++) {
                origins[next] = row;
                found[next] = id;
                flags[next++] = slot < 0 ? 0 : 1;
            }
        }
        batch.expand(origins, count);
    }
}
