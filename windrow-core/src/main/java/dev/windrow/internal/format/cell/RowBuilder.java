package dev.windrow.internal.format.cell;

import dev.windrow.internal.base.RecordShape;

/** Calls a record's constructor. It has no state, so threads share it. */
public interface RowBuilder {
    /** Throws whatever the constructor does. */
    Object build(RowSlots slots) throws Throwable;

    /** A builder that is compiled as if written by hand if {@code hot}, and otherwise one that is quick to make. */
    static RowBuilder of(RecordShape shape, boolean hot) {
        return hot ? ComposedBuilders.of(shape.type()) : ReflectiveBuilder.of(shape.type());
    }
}
