package dev.windrow.behaviour;

import dev.windrow.Context;
import java.util.function.UnaryOperator;

/** The two ends of the range of budgets. */
enum Memory implements UnaryOperator<Context.Builder> {
    AMPLE,
    /** Every block between stages goes to disk, and so does any table or sort of more than a few rows. */
    SPILLING;

    @Override
    public Context.Builder apply(Context.Builder builder) {
        return this == AMPLE ? builder : builder.memory(1);
    }
}
