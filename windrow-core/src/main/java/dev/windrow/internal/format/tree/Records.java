package dev.windrow.internal.format.tree;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.RowBuilder;
import dev.windrow.internal.format.cell.RowSlots;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Makes the records of one class and takes them apart, on one thread. */
public final class Records {
    private final RecordShape shape;
    private final boolean hot;
    private @Nullable RowBuilder builder;
    private MethodHandle @Nullable [] getters;
    private @Nullable RowSlots spare;

    public Records(Class<?> type, boolean hot) {
        this.shape = RecordShape.of(type);
        this.hot = hot;
    }

    public RecordShape shape() {
        return shape;
    }

    public String name(int component) {
        return shape.components().get(component).name();
    }

    /** Room for one record's components, with stale content. A record inside another of its class gets its own. */
    public RowSlots begin() {
        RowSlots slots = spare;
        spare = null;
        return slots == null ? new RowSlots(shape.components().size()) : slots;
    }

    public Object build(RowSlots slots) throws BadValue {
        if (builder == null) {
            builder = RowBuilder.of(shape, hot);
        }
        spare = slots;
        try {
            return builder.build(slots);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw new BadValue("The constructor of " + shape.type().getSimpleName() + " threw " + e, e);
        }
    }

    public @Nullable Object get(Object record, int component) {
        if (getters == null) {
            getters = shape.components().stream()
                    .map(each -> each.getter().asType(MethodType.genericMethodType(1)))
                    .toArray(MethodHandle[]::new);
        }
        try {
            return (Object) getters[component].invokeExact(record);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw Failure.of(e);
        }
    }
}
