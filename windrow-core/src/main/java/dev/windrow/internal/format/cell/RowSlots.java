package dev.windrow.internal.format.cell;

import org.jspecify.annotations.Nullable;

/**
 * The components of the row that is being read, by index, for a {@link RowBuilder}. Primitives are not boxed: whole
 * numbers and characters are widened, a boolean is 0 or 1, and floats and doubles are the bits of a double.
 */
public final class RowSlots {
    private final long[] primitives;
    private final @Nullable Object[] references;

    public RowSlots(int components) {
        primitives = new long[components];
        references = new Object[components];
    }

    public void setWhole(int component, long value) {
        primitives[component] = value;
    }

    public void setReal(int component, double value) {
        primitives[component] = Double.doubleToRawLongBits(value);
    }

    public void setReference(int component, @Nullable Object value) {
        references[component] = value;
    }

    /** Sets a component of any type, unboxing the value if the component is primitive. */
    public void set(int component, boolean primitive, @Nullable Object value) {
        if (!primitive) {
            setReference(component, value);
        } else if (value instanceof Boolean truth) {
            setWhole(component, truth ? 1 : 0);
        } else if (value instanceof Character character) {
            setWhole(component, character);
        } else if (value instanceof Double || value instanceof Float) {
            setReal(component, ((Number) value).doubleValue());
        } else if (value instanceof Number number) {
            setWhole(component, number.longValue());
        }
    }

    long whole(int component) {
        return primitives[component];
    }

    double real(int component) {
        return Double.longBitsToDouble(primitives[component]);
    }

    @Nullable
    Object reference(int component) {
        return references[component];
    }
}
