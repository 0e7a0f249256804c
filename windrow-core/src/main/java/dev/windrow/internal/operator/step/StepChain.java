package dev.windrow.internal.operator.step;

import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.stage.Step;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's sinks for a list of steps, each calling the next. */
public abstract class StepChain {
    /** Longer runs of maps and filters are cut into pieces that a loop calls in turn, to keep the stack shallow. */
    public static final int MOST_NESTED = 64;

    private final Deque<UnitSink> unitSinks = new ArrayDeque<>();
    private final List<Step.Placed> chained;
    private RowSink head;

    /** A sink that needs to know where units begin and end. */
    public interface UnitSink extends RowSink {
        /** The unit before may have been abandoned without an end. The position depends on the input alone. */
        void beginUnit(long position);

        /** May push further rows. */
        default void endUnit() {}
    }

    protected StepChain(List<Step.Placed> steps, RowSink out) {
        this.chained = steps;
        this.head = out;
    }

    protected abstract RowSink compile(Step.Placed step, RowSink next);

    /** Compiles the steps, from the last to the first. */
    public final StepChain link() {
        List<Step.Placed> steps = chained;
        RowSink next = head;
        for (int end = steps.size(); end > 0; ) {
            int start = end;
            while (start > 0 && steps.get(start - 1).step().atMostOne()) {
                start--;
            }
            if (end - start > MOST_NESTED) {
                next = looped(steps.subList(start, end), next);
            } else {
                start = Math.min(start, end - 1);
                next = nested(steps.subList(start, end), next);
            }
            end = start;
        }
        head = next;
        return this;
    }

    private RowSink nested(List<Step.Placed> steps, RowSink out) {
        RowSink next = out;
        for (int i = steps.size() - 1; i >= 0; i--) {
            next = compile(steps.get(i), next);
            if (next instanceof UnitSink aware) {
                unitSinks.addFirst(aware);
            }
        }
        return next;
    }

    private RowSink looped(List<Step.Placed> steps, RowSink out) {
        LastRow last = new LastRow();
        RowSink[] pieces = new RowSink[(steps.size() + MOST_NESTED - 1) / MOST_NESTED];
        for (int i = pieces.length - 1; i >= 0; i--) {
            pieces[i] = nested(steps.subList(i * MOST_NESTED, Math.min(steps.size(), (i + 1) * MOST_NESTED)), last);
        }
        return (key, value) -> {
            last.accept(key, value);
            for (RowSink piece : pieces) {
                if (!last.pass(piece, last.key(), last.value())) {
                    return;
                }
            }
            out.accept(last.key(), last.value());
        };
    }

    public RowSink head() {
        return head;
    }

    /** Tells the steps of each unit of a reader that pushes its rows to {@link #head}. */
    public UnitReader after(UnitReader reader) {
        return new UnitReader() {
            @Override
            public void read(UnitInput input) {
                if (input instanceof UnitInput.Numbered numbered) {
                    for (UnitSink sink : unitSinks) {
                        sink.beginUnit(numbered.number());
                    }
                    reader.read(numbered.input());
                    // From first to last, so that what one step emits at its end still reaches the next.
                    for (UnitSink sink : unitSinks) {
                        sink.endUnit();
                    }
                }
            }
        };
    }

    /** Catches what a run of steps that give at most one row gave, so that the caller and not the stack carries it on. */
    public static final class LastRow implements RowSink {
        private boolean full;
        private @Nullable Object key;
        private @Nullable Object value;

        @Override
        public void accept(@Nullable Object rowKey, @Nullable Object rowValue) {
            full = true;
            key = rowKey;
            value = rowValue;
        }

        /** Pushes a row into steps that end in this sink, and says whether one came out. */
        public boolean pass(RowSink steps, @Nullable Object rowKey, @Nullable Object rowValue) {
            full = false;
            steps.accept(rowKey, rowValue);
            return full;
        }

        public @Nullable Object key() {
            return key;
        }

        public @Nullable Object value() {
            return value;
        }
    }
}
