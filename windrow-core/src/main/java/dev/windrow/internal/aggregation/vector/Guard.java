package dev.windrow.internal.aggregation.vector;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.Selection;
import org.jspecify.annotations.Nullable;

/** The rows of a program that pass a test, for aggregators that see only those. Nothing may throw on the others. */
public final class Guard {
    private final BatchProgram program;
    private final Expression test;
    private final @Nullable Kernel flags;

    /** All of the rows. */
    public Guard(BatchProgram program) {
        this(program, Expressions.TRUE);
    }

    private Guard(BatchProgram program, Expression test) {
        this.program = program;
        this.test = test;
        this.flags = test.equals(Expressions.TRUE) ? null : program.kernel(test);
    }

    public Guard and(Expression further) {
        return new Guard(program, Expressions.conditional(test, further, Expressions.FALSE));
    }

    /** See {@link BatchProgram#apply}. */
    public @Nullable Expression apply(@Nullable Expression lifted, Expression argument) {
        return program.apply(lifted, argument);
    }

    /** See {@link BatchProgram#check}. */
    public Expression check(Expression value) {
        program.check(Expressions.conditional(test, Expressions.checked(value, Expressions.TRUE), Expressions.TRUE));
        return Expressions.unchecked(value);
    }

    public boolean passesAll() {
        return flags == null;
    }

    /** Whether a value may be computed for the other rows too. */
    public boolean isSafe(Expression value) {
        return flags == null || Expressions.checked(value, Expressions.TRUE).equals(Expressions.TRUE);
    }

    /** A kernel whose values mean nothing at the other rows. */
    Kernel kernel(Expression value) {
        if (isSafe(value)) {
            return program.kernel(value);
        }
        Class<?> type = value.type();
        Expression nothing = type == boolean.class
                ? Expressions.FALSE
                : type.isPrimitive() ? Expressions.as(type, new Constant(0, int.class)) : new Constant(null, type);
        return program.kernel(Expressions.conditional(test, value, nothing));
    }

    /** 1 for each row that passes and 0 for the others, or null if all pass. */
    long @Nullable [] flags(LiveBatch batch) {
        return flags == null ? null : flags.flat(batch).longs;
    }

    /** Leaves a batch in which one of these rows has a null to the row path, which knows what to make of it. */
    void requirePresent(JavaVector values, LiveBatch batch) {
        boolean[] nulls = values.nulls;
        if (nulls == null) {
            return;
        }
        long[] passing = flags(batch);
        Selection selection = batch.selection();
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            if (nulls[row] && (passing == null || passing[row] != 0)) {
                throw Replay.INSTANCE;
            }
        }
    }
}
