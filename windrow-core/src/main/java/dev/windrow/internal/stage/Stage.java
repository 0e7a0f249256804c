package dev.windrow.internal.stage;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.JobScope;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the workers of a stage have in common. It travels to wherever they are.
 *
 * @param site the step that the stage ends in, which failures of no other step are put down to
 * @param steps what it does, for an engine to show
 * @param output where its blocks go, if it writes any
 * @param copied the exchanges that every worker reads whole; other inputs are named by the units
 * @param operators how many operators share a worker's memory
 * @param weight about how many bytes of rows its units read together
 */
public record Stage(
        CallSite site,
        List<String> steps,
        Program program,
        @Nullable Exchange output,
        List<Exchange> copied,
        int operators,
        long weight)
        implements Serializable {
    /** What a stage does with each of its units. */
    public sealed interface Program extends Serializable {
        /** The usual stage: the rows of a source go to a sink, whose failures are put down to {@code site}. */
        record Rows(StageSource source, StageSink sink, CallSite site) implements Program {}

        /** Its one task reads so many stored rows and returns a {@link KeySummary}, which {@code lists} them if asked. */
        record Keys(int rows, boolean lists) implements Program {}

        /** Runs one call for each unit, by its index, and returns the list of their results. */
        record Calls(List<? extends JobScope.Call<?>> calls) implements Program {}

        /** Has each worker run some code before it compiles the program, for checked mode. */
        record Prepared(Runnable setup, Program program) implements Program {}
    }
}
