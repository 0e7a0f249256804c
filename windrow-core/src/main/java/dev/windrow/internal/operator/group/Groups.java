package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.UnitInput;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A unit's rows as groups, each read once. The keys of two instances of one class come in the same order. */
public abstract sealed class Groups permits EncodedGroups, PulledGroups {
    final Worker worker;
    private long group;

    Groups(Worker worker) {
        this.worker = worker;
    }

    /** Moves to the next key, past whatever was not read of this one. */
    public final boolean nextKey() {
        group++;
        return advance();
    }

    abstract boolean advance();

    /** The current key, which stays valid while its rows are read. */
    public abstract @Nullable Object key();

    /** Compares the current key with that of another instance of this class. */
    public abstract int compareKey(Groups other);

    public abstract boolean hasRow();

    /** Takes the value of the row that {@link #hasRow} found. The caller may keep it. */
    public abstract @Nullable Object takeValue();

    /** About how much heap the value that was just taken holds. */
    public abstract long heapBytes(@Nullable Object taken);

    /** Ends the reading, however far it got. */
    public void finish() {}

    /** The current key's values, for a user's function. */
    public final Iterator<@Nullable Object> values() {
        return new Values(group);
    }

    final class Values implements Iterator<@Nullable Object> {
        private static final String READ_ONCE =
                "A key's values are a stream that can be read once, while its function runs. To read them again, copy them to a list or use toList().";

        private final long owner;
        private boolean drained;

        Values(long owner) {
            this.owner = owner;
        }

        @Override
        public boolean hasNext() {
            if (owner != group) {
                throw new IllegalStateException(READ_ONCE);
            }
            try {
                return hasRow();
            } catch (Failure e) {
                throw worker.lose(e);
            }
        }

        @Override
        public @Nullable Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException(READ_ONCE);
            }
            try {
                return takeValue();
            } catch (Failure e) {
                throw worker.lose(e);
            }
        }

        /** Whether the next value has the sort key of the one for which this was last asked. */
        boolean repeatsSortKey() {
            return ((EncodedGroups) Groups.this).repeatsSortKey();
        }

        @Override
        public void forEachRemaining(Consumer<? super @Nullable Object> action) {
            if (drained) {
                throw new IllegalStateException(READ_ONCE);
            }
            drained = true;
            Iterator.super.forEachRemaining(action);
        }
    }

    /** Turns each unit of a source into groups. */
    public interface Reader {
        Groups read(UnitInput input);

        /** Frees what the latest unit holds. */
        default void clear() {}
    }
}
