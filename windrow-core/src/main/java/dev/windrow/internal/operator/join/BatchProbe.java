package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.BatchStep;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Joiner;

/** Looks a batch's rows up in the other side's table, and gives the matches in the order that {@link ProbeSink} does. */
public final class BatchProbe implements BatchStep {
    /** A batch with twice as many matches is cut down to these, whose vectors stay in the cache. */
    private static final int SLICE_MATCHES = 1 << 13;

    /** One row with more matches goes through the row join, which holds none of them. */
    private static final int MOST_MATCHES = 1 << 18;

    private static final int FEW = 4;

    private final Joiner.Kind kind;
    private final JoinSide side;
    private final ColumnTable table;
    private final Worker worker;
    private final boolean mayShareRow;
    private final KeyLookup lookup;

    /** For each row the index of its match among the table's values, and whether it has one. */
    private final Parameter idColumn;

    private final Parameter matchedColumn;
    private final JavaVector expanded = new JavaVector(int.class);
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
        ColumnTable table = joiner.takesObjects() ? null : side.columns(worker);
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
            other = program.optional(probe.matchedColumn, other);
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
            lookup.keepFound(table.index(lookup, worker), batch);
        } else if (kind == Joiner.Kind.ANTI) {
            lookup.keepMissing(table.index(lookup, worker), batch);
        } else if (!suitsTable()) {
            // It has been loaded with another part.
            throw Replay.INSTANCE;
        } else {
            if (kind == Joiner.Kind.INNER) {
                lookup.findPresent(table.index(lookup, worker), batch);
            } else {
                lookup.find(table.index(lookup, worker), batch);
            }
            JavaVector ids = table.unique ? lookup.slots() : NoInline.get(() -> matches(lookup.slots(), batch));
            if (kind != Joiner.Kind.INNER) {
                flagMatches(ids.longs, matched.startLongs(batch.size(), 0), selection.rows, selection.count);
                batch.set(matchedColumn, matched);
            }
            batch.set(idColumn, ids);
        }
    }

    /** Gives the batch a row for each result, and returns their matches, or -1 where there is none. */
    private JavaVector matches(JavaVector slots, LiveBatch batch) {
        long count = count(slots.longs, batch.selection());
        if (count == batch.selection().count) {
            pairEach(slots.longs, batch.selection());
            return slots;
        }
        expand(slots.longs, batch, count > 2 * SLICE_MATCHES ? cut(slots.longs, batch) : (int) count);
        return expanded;
    }

    /** A row without a match gives one result too. */
    private int results(int slot) {
        return slot < 0 ? 1 : table.starts[slot + 1] - table.starts[slot];
    }

    private long count(long[] slots, Selection selection) {
        long count = 0;
        for (int i = 0; i < selection.count; i++) {
            count += results((int) slots[selection.rows[i]]);
        }
        return count;
    }

    /** Ends the slice once it has enough results, and returns how many those are. */
    private int cut(long[] slots, LiveBatch batch) {
        Selection selection = batch.selection();
        int[] rows = selection.rows;
        long count = 0;
        for (int i = 0; i < selection.count; i++) {
            if (count >= SLICE_MATCHES && batch.origin(rows[i]) != batch.origin(rows[i - 1])) {
                batch.cut(i);
            } else {
                count += results((int) slots[rows[i]]);
            }
        }
        if (count > MOST_MATCHES) {
            throw Replay.INSTANCE;
        }
        return (int) count;
    }

    private void pairEach(long[] slots, Selection selection) {
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            slots[row] = slots[row] < 0 ? -1 : table.starts[(int) slots[row]];
        }
    }

    private void expand(long[] slots, LiveBatch batch, int count) {
        if (origins.length < count + FEW) {
            origins = new int[Math.max(count + FEW, 2 * origins.length)];
        }
        spread(slots, batch.selection(), table.starts, origins, expanded.startLongs(count + FEW, 0));
        expanded.size = count;
        batch.expand(origins, count);
    }

    /** Notes each result's row and match. The first few are written unasked, as their number is hard to predict. */
    private static void spread(long[] slots, Selection selection, int[] starts, int[] origins, long[] found) {
        for (int i = 0, next = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            int slot = (int) slots[row];
            long first = slot < 0 ? -1 : starts[slot];
            int count = slot < 0 ? 1 : starts[slot + 1] - starts[slot];
            for (int match = 0; match < FEW; match++) {
                origins[next + match] = row;
                found[next + match] = first + match;
            }
            for (int match = FEW; match < count; match++) {
                origins[next + match] = row;
                found[next + match] = first + match;
            }
            next += count;
        }
    }

    /** Turns the id -1 into a flag, and into an id that can be looked up. */
    private static void flagMatches(long[] found, long[] flags, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            long id = found[rows[i]];
            flags[rows[i]] = 1 + (id >> 63);
            found[rows[i]] = id & ~(id >> 63);
        }
    }
}
