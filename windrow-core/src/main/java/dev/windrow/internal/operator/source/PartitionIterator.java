package dev.windrow.internal.operator.source;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * What a partition's function is given. A template for {@code Specializer}: with a copy for each function, a record's
 * constructor is compiled into the function's loop, which then need not allocate it.
 */
final class PartitionIterator implements Iterator<@Nullable Object> {
    private final PartitionReader.Rows rows;

    @SuppressWarnings("UnusedVariable") // The function's class picks the copy.
    PartitionIterator(PartitionReader.Rows rows, Object function) {
        this.rows = rows;
    }

    @Override
    public boolean hasNext() {
        return rows.next < rows.end || rows.refill();
    }

    @Override
    public @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The partition has no more rows.");
        }
        rows.checkCancelled();
        try {
            return rows.maker.row(rows.next++);
        } catch (Throwable thrown) {
            throw rows.refused(thrown);
        }
    }
}
