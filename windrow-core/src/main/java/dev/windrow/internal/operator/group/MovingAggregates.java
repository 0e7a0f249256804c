package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.KeyHash;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Aggregates, for each of a key's values, the frame of values that ends with it. */
public final class MovingAggregates implements GroupRunner.Body {
    /** Up to this length, adding a frame's values again is cheaper than merging partial results. */
    private static final int SHORT_FRAME = 32;

    private static final int RESULT = 0;
    private static final int RECENT = 1;

    private final GroupOperation.Moving operation;
    private final Accumulators state;
    private final Worker worker;
    private final Coder coder;
    private final @Nullable KeyEncoder keys;
    private final ByteWriter scratch = new ByteWriter(64);
    private final ByteReader reader = new ByteReader();

    /** A value that may be null, as a deque cannot hold. */
    private record Held(@Nullable Object value) {}

    /** The frame of one key. */
    private interface Frame {
        /** Takes the next value and gives the result for the frame that ends with it. */
        @Nullable
        Object advance(@Nullable Object value) throws Exception;
    }

    public MovingAggregates(GroupOperation.Moving operation, Accumulators state, Worker worker) {
        this.operation = operation;
        this.state = state;
        this.worker = worker;
        this.coder = worker.newCoder();
        this.keys = operation.aggregation().combines() ? null : new KeyEncoder(coder, KeyHash.FULL);
        state.grow(2);
    }

    @Override
    public Object apply(@Nullable Object key, Iterator<@Nullable Object> values) {
        if (keys != null) {
            keys.set(key);
            state.beginKey(keys.hash());
        }
        Frame frame = newFrame();
        return new LazyValues() {
            @Override
            protected @Nullable Object find() throws Exception {
                if (!values.hasNext()) {
                    return END;
                }
                Object value = values.next();
                return operation.function().apply(Casts.as(value), Casts.as(frame.advance(value)));
            }
        };
    }

    private Frame newFrame() {
        if (operation.length() == GroupOperation.Moving.UNBOUNDED && keys == null) {
            return new Growing();
        }
        return operation.length() > SHORT_FRAME && operation.aggregation().hasFixedSize()
                ? new TwoStacks()
                : new Refolded();
    }

    private void add(int slot, boolean first, @Nullable Object value) throws Exception {
        if (first) {
            state.start(slot, value);
        } else {
            state.add(slot, value);
        }
    }

    /** Never loses a value, so it holds the accumulator alone. */
    private final class Growing implements Frame {
        private boolean first = true;

        @Override
        public @Nullable Object advance(@Nullable Object value) throws Exception {
            add(RESULT, first, value);
            first = false;
            return state.peek(RESULT, scratch);
        }
    }

    /** Aggregates all its values for each result, which any aggregation allows. */
    private final class Refolded implements Frame {
        /** It grows to the frame's length before it first wraps. */
        private @Nullable Object[] ring = new Object[(int) Math.min(operation.length(), SHORT_FRAME)];

        private int size;
        private int oldest;

        @Override
        public @Nullable Object advance(@Nullable Object value) throws Exception {
            worker.checkCancelled();
            if (size == operation.length()) {
                ring[oldest] = coder.copy(value);
                oldest = oldest + 1 == size ? 0 : oldest + 1;
            } else {
                if (size == ring.length) {
                    ring = Arrays.copyOf(ring, (int) Math.min(operation.length(), Math.multiplyExact(2, size)));
                }
                ring[size++] = coder.copy(value);
            }
            state.start(RESULT, ring[oldest]);
            for (int i = oldest + 1; i < size; i++) {
                state.add(RESULT, ring[i]);
            }
            for (int i = 0; i < oldest; i++) {
                state.add(RESULT, ring[i]);
            }
            return state.finish(RESULT);
        }
    }

    /**
     * Takes constant time for each value, and never subtracts, so rounding errors do not build up. The frame is some
     * older values, each kept as the partial result of itself and the older values after it, and then the recent ones.
     */
    private final class TwoStacks implements Frame {
        private final Deque<byte[]> older = new ArrayDeque<>();
        private final Deque<Held> recent = new ArrayDeque<>();

        @Override
        public @Nullable Object advance(@Nullable Object value) throws Exception {
            if (older.size() + recent.size() == operation.length()) {
                if (older.isEmpty()) {
                    turnOver();
                }
                older.pop();
            }
            add(RECENT, recent.isEmpty(), value);
            recent.push(new Held(coder.copy(value)));
            if (older.isEmpty()) {
                return state.peek(RECENT, scratch);
            }
            write(RECENT);
            state.startFrom(RECENT, reader.reset(scratch.array(), 0));
            state.startFrom(RESULT, reader.reset(older.element(), 0));
            state.merge(RESULT, reader.reset(scratch.array(), 0));
            return state.finish(RESULT);
        }

        private void turnOver() throws Exception {
            while (!recent.isEmpty()) {
                state.start(RESULT, recent.pop().value());
                if (!older.isEmpty()) {
                    state.merge(RESULT, reader.reset(older.element(), 0));
                }
                write(RESULT);
                older.push(scratch.toByteArray());
            }
        }

        private void write(int slot) throws Exception {
            scratch.clear();
            state.write(slot, scratch);
        }
    }
}
