package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Parameter;

/** Replaces each row by as many copies as a kernel says, and numbers those from 0. */
final class Repeating implements BatchStep {
    /** A batch with more copies goes through the function, which holds one row's at a time. */
    private static final int MOST_COPIES = 1 << 16;

    private final Kernel counts;
    private final Parameter column;
    private final JavaVector indices = new JavaVector(int.class);
    private int[] origins = {};

    private Repeating(Kernel counts, Parameter column) {
        this.counts = counts;
        this.column = column;
    }

    /** Adds the step to a program, and returns the column of the numbers. */
    static Parameter addTo(BatchProgram program, Expression count) {
        Parameter column = program.newColumn(int.class);
        program.add(new Repeating(program.kernel(count), column));
        return column;
    }

    @Override
    public void apply(LiveBatch batch) {
        Selection selection = batch.selection();
        long[] times = counts.flat(selection).longs;
        long most = most(times, selection.rows, selection.count);
        if (most * selection.count > MOST_COPIES) {
            throw Replay.INSTANCE;
        }
        int room = (int) most * selection.count;
        origins = origins.length < room ? new int[room] : origins;
        indices.size = spread(times, (int) most, selection, origins, indices.startLongs(room, 0));
        batch.expand(origins, indices.size);
        batch.set(column, indices);
    }

    private static long most(long[] times, int[] rows, int count) {
        int most = 0;
        for (int i = 0; i < count; i++) {
            most = Math.max(most, (int) times[rows[i]]);
        }
        return most;
    }

    /** It writes the most copies for each row, and the next overwrites the spare ones, so no branch is mispredicted. */
    private static int spread(long[] times, int most, Selection selection, int[] origins, long[] indices) {
        int[] rows = selection.rows;
        int count = selection.count;
        int next = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            for (int index = 0; index < most; index++) {
                origins[next + index] = row;
                indices[next + index] = index;
            }
            next += (int) times[row];
        }
        return next;
    }
}
