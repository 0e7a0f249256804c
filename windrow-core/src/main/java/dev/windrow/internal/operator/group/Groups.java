package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.sort.RowCursor;
import dev.windrow.internal.operator.task.Worker;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts rows that are sorted by key into groups, each read once. */
public final class Groups {
    private final RowCursor rows;
    private final Worker worker;
    private final ByteWriter keyBytes = new ByteWriter(64);
    private final EncodedRow key;

    /** Whether the cursor's row has been taken, so that the next must be looked at. */
    private boolean taken = true;

    private boolean groupEnded;
    private boolean exhausted;
    private long group;

    public Groups(RowCursor rows, Worker worker) {
        this.rows = rows;
        this.worker = worker;
        this.key = EncodedRow.of(worker);
    }

    /** Moves to the next key, past whatever was not read of this one. */
    public boolean nextKey() {
        while (hasRow()) {
            taken = true;
        }
        group++;
        if (exhausted) {
            return false;
        }
        groupEnded = false;
        keyBytes.position(0);
        rows.row().copyKey(keyBytes);
        key.parseKey(keyBytes.array(), 0);
        return true;
    }

    /** The current key, which stays valid while its rows are read. */
    public EncodedRow key() {
        return key;
    }

    public boolean hasRow() {
        if (taken) {
            taken = false;
            exhausted = !rows.next();
            groupEnded = exhausted || rows.startsKey();
        }
        return !groupEnded;
    }

    /** Takes the row that {@link #hasRow} found. It is valid until that is called again. */
    public EncodedRow takeRow() {
        worker.checkCancelled();
        taken = true;
        return rows.row();
    }

    /** The current key's values, for a user's function. */
    public Iterator<@Nullable Object> values() {
        return new Values(group);
    }

    private final class Values implements Iterator<@Nullable Object> {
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
                return takeRow().value();
            } catch (Failure e) {
                throw worker.lose(e);
            }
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
}
