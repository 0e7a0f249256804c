package dev.windrow.internal.operator.step;

import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** One worker's sinks for a list of steps, each calling the next. */
public final class Chain {
    /** Longer runs of maps and filters are cut into pieces that a loop calls in turn, to keep the stack shallow. */
    public static final int MOST_NESTED = 64;

    private final Deque<UnitAware> unitAware = new ArrayDeque<>();
    private final Worker worker;
    private final RowSink head;

    public Chain(List<PlacedStep> steps, RowSink out, Worker worker) {
        this.worker = worker;
        RowSink next = out;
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
        this.head = next;
    }

    private RowSink nested(List<PlacedStep> steps, RowSink out) {
        RowSink next = out;
        for (int i = steps.size() - 1; i >= 0; i--) {
            next = steps.get(i).step().open(next, steps.get(i).site(), worker);
            if (next instanceof UnitAware aware) {
                unitAware.addFirst(aware);
            }
        }
        return next;
    }

    private RowSink looped(List<PlacedStep> steps, RowSink out) {
        Relay relay = new Relay();
        RowSink[] pieces = new RowSink[(steps.size() + MOST_NESTED - 1) / MOST_NESTED];
        for (int i = pieces.length - 1; i >= 0; i--) {
            pieces[i] = nested(steps.subList(i * MOST_NESTED, Math.min(steps.size(), (i + 1) * MOST_NESTED)), relay);
        }
        return (key, value) -> {
            relay.accept(key, value);
            for (RowSink piece : pieces) {
                if (!relay.pass(piece, relay.key(), relay.value())) {
                    return;
                }
            }
            out.accept(relay.key(), relay.value());
        };
    }

    public RowSink head() {
        return head;
    }

    public void beginUnit(long position) {
        for (UnitAware sink : unitAware) {
            sink.beginUnit(position);
        }
    }

    /** Ends the steps from first to last, so that what one emits at its end still reaches the next. */
    public void endUnit() {
        for (UnitAware sink : unitAware) {
            sink.endUnit();
        }
    }
}
