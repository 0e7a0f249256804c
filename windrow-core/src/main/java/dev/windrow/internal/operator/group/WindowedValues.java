package dev.windrow.internal.operator.group;

import dev.windrow.Fn2;
import dev.windrow.ValueWindow;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.stage.GroupOperation;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls a function with each of one key's values and its {@link ValueWindow}. It reads ahead only as far as it is asked. */
public final class WindowedValues extends LazyValues {
    private static final int REACH = 1000;

    /** A power of two that holds the reach in both directions. The ring grows to this before it first wraps. */
    private static final int LARGEST_RING = 2048;

    private final Iterator<@Nullable Object> values;
    private final Fn2<?, ?, ?> function;
    private final @Nullable Comparator<@Nullable Object> order;
    private final Groups.@Nullable Values sorted;
    private final Coder coder;
    private @Nullable Object[] ring = new Object[16];

    /** If sort keys give the ranks: for each cell of the ring, whether its value ties with the one before. */
    private boolean[] ties;

    private long read;
    private long done;
    private long rank;
    private long denseRank;

    /** Without an order or sort keys there are no ranks. */
    public WindowedValues(
            Iterator<@Nullable Object> values,
            GroupOperation.Windowed operation,
            @Nullable Comparator<@Nullable Object> order,
            Coder coder) {
        this.values = values;
        this.function = operation.function();
        this.sorted = operation.bySortKeys() ? (Groups.Values) values : null;
        this.ties = new boolean[sorted == null ? 0 : ring.length];
        this.order = order;
        this.coder = coder;
    }

    @Override
    protected @Nullable Object find() throws Exception {
        if (!reaches(done)) {
            return END;
        }
        Object value = ring[cell(done)];
        if (done == 0 || !tiesWithLast(value)) {
            rank = done + 1;
            denseRank++;
        }
        Object result = function.apply(Casts.as(coder.copy(value)), Casts.as(new Place(done, rank, denseRank)));
        if (done >= REACH) {
            ring[cell(done - REACH)] = null;
        }
        done++;
        return result;
    }

    private boolean tiesWithLast(@Nullable Object value) {
        return sorted != null ? ties[cell(done)] : order == null || order.compare(ring[cell(done - 1)], value) == 0;
    }

    private boolean reaches(long index) {
        while (read <= index && values.hasNext()) {
            if (read == ring.length && read < LARGEST_RING) {
                ring = Arrays.copyOf(ring, 2 * ring.length);
                ties = Arrays.copyOf(ties, 2 * ties.length);
            }
            if (sorted != null) {
                ties[cell(read)] = sorted.repeatsSortKey();
            }
            ring[cell(read++)] = values.next();
        }
        return index >= 0 && index < read;
    }

    private int cell(long index) {
        return (int) index & (ring.length - 1);
    }

    private final class Place implements ValueWindow<Object> {
        private final long index;
        private final long ownRank;
        private final long ownDenseRank;

        Place(long index, long ownRank, long ownDenseRank) {
            this.index = index;
            this.ownRank = ownRank;
            this.ownDenseRank = ownDenseRank;
        }

        @Override
        public long rowNumber() {
            return index + 1;
        }

        @Override
        public long rank() {
            return ranked(ownRank);
        }

        @Override
        public long denseRank() {
            return ranked(ownDenseRank);
        }

        private long ranked(long number) {
            if (order == null && sorted == null) {
                throw new Failure("A rank compares values by their sort, but a step since the sort has replaced them."
                        + " Call mapWindow before that step, or sort again with regroup().sortBy(...).");
            }
            return number;
        }

        @Override
        public Optional<Object> lag(int n) {
            return neighbour(n, index - n);
        }

        @Override
        public Optional<Object> lead(int n) {
            return neighbour(n, index + n);
        }

        private Optional<Object> neighbour(int distance, long at) {
            if (distance < 0 || distance > REACH) {
                throw new IllegalArgumentException(
                        "lag and lead reach from 0 to " + REACH + " values, not " + distance + ".");
            } else if (index != done) {
                throw new IllegalStateException(
                        "A window was used after its function had returned. Call lag and lead in the function itself.");
            } else if (!reaches(at)) {
                return Optional.empty();
            }
            Object value = coder.copy(ring[cell(at)]);
            if (value == null) {
                throw new Failure("lag or lead met a null value, which an Optional would show as no value."
                        + " Filter out the nulls first, or put the values in a record.");
            }
            return Optional.of(value);
        }
    }
}
