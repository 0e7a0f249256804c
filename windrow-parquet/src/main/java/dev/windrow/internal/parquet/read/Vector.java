package dev.windrow.internal.parquet.read;

import org.jspecify.annotations.Nullable;

/** Converted values: primitives as their bits, or objects. A value that was refused has a problem instead. */
final class Vector {
    private static final Object[] NO_OBJECTS = {};

    final long[] bits;
    final boolean primitive;

    @Nullable
    Object[] objects = NO_OBJECTS;

    /** Null while there are none. */
    private @Nullable Problem @Nullable [] problems;

    private int size;

    Vector(long[] bits, boolean primitive) {
        this.bits = bits;
        this.primitive = primitive;
    }

    /** Starts a batch. Its objects get a new array, since the collector makes stores into an old one costly. */
    void reset(int count) {
        size = count;
        problems = null;
        if (!primitive) {
            objects = new Object[count];
        }
    }

    /** The array that has the values. */
    Object array() {
        return primitive ? bits : objects;
    }

    boolean hasProblems() {
        return problems != null;
    }

    @Nullable
    Problem problem(int index) {
        return problems == null ? null : problems[index];
    }

    void setProblem(int index, @Nullable Problem problem) {
        if (problems == null && problem != null) {
            problems = new Problem[size];
        }
        if (problems != null) {
            problems[index] = problem;
        }
    }
}
