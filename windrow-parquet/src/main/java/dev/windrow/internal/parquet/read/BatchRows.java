package dev.windrow.internal.parquet.read;

import dev.windrow.internal.format.RowOutput;

/** Builds rows from a batch that has an array for each member: a {@code long[]} for a primitive, else an {@code Object[]}. */
abstract class BatchRows {
    /** The row at which {@link #push} threw. */
    int failedRow;

    /** Throws whatever the constructor does. */
    abstract Object build(Object[] arrays, int row) throws Throwable;

    /** Each class has this loop for itself, so that the JIT sees one constructor and one output in it. */
    abstract void push(Object[] arrays, int start, int end, RowOutput<Object> out) throws Throwable;
}
