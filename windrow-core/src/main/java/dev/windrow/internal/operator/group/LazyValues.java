package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.Failure;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator that finds its next value only when asked. */
public abstract class LazyValues implements Iterator<@Nullable Object> {
    protected static final Object END = new Object();
    private static final Object NOT_FOUND_YET = new Object();

    private @Nullable Object found = NOT_FOUND_YET;

    /** The next value, or {@link #END}. */
    protected abstract @Nullable Object find() throws Exception;

    @Override
    public final boolean hasNext() {
        if (found == NOT_FOUND_YET) {
            try {
                found = find();
            } catch (Exception e) {
                throw Failure.of(e);
            }
        }
        return found != END;
    }

    @Override
    public final @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Object value = found;
        found = NOT_FOUND_YET;
        return value;
    }
}
