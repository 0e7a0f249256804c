package dev.windrow.internal.aggregation;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import org.jspecify.annotations.Nullable;

/** Accumulators whose slots each begin as an empty container, into which values and partial results go. */
public abstract class Containers<S extends @Nullable Object> extends ObjectSlots<S> {
    protected Containers(Coder coder) {
        super(coder);
    }

    protected abstract @Nullable S create() throws Exception;

    /** The heap that a container holds, found in constant time. Whoever changes one reports that it {@link #grew}. */
    protected abstract long heapBytesOf(S state);

    @Override
    public void startEmpty(int slot) throws Exception {
        S state = Casts.as(create());
        set(slot, state);
        grew(heapBytesOf(state));
    }

    /** Accumulators that must see all of a key's values themselves, and so have no partial results. */
    public abstract static class Uncombined<S extends @Nullable Object> extends Containers<S> {
        protected Uncombined(Coder coder) {
            super(coder);
        }

        /** These never share a table, so they are not weighed. */
        @Override
        protected final long heapBytesOf(S state) {
            return 0;
        }

        @Override
        public final void write(int slot, ByteWriter out) {
            throw new IllegalStateException("This aggregation has no partial results");
        }

        @Override
        public final void merge(int slot, ByteReader partial) {
            throw new IllegalStateException("This aggregation has no partial results");
        }
    }
}
