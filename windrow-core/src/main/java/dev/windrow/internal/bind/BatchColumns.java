package dev.windrow.internal.bind;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Values;
import dev.windrow.schema.Row;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a file's batches as Java values, for those who can do without its rows as objects. */
public final class BatchColumns {
    private final PartView[] views;
    private final Specializer specializer;
    private @Nullable RowReader file;
    private @Nullable RowViews rows;

    /** It serves one type of batch. */
    public BatchColumns(Binder binder, Specializer specializer) {
        this.specializer = specializer;
        this.views = new PartView
                [binder.rowClass() == Row.class ? 0 : binder.schema().fields().size()];
        for (int i = 0; i < views.length; i++) {
            views[i] = new PartView(Part.of(binder, i), binder.zone(), specializer, views.length);
        }
    }

    /** Turns to the reader that the next batches come from. */
    public BatchColumns from(RowReader reader) {
        if (reader != file && reader.binder().rowClass() == Row.class) {
            rows = new RowViews(reader, specializer);
        }
        file = reader;
        return this;
    }

    /** A column of the batch at which the file {@linkplain RowReader#peek stands}. */
    public PartView get(int field, Batch batch) {
        return views[field].at(Objects.requireNonNull(file).input(batch, field), batch.size());
    }

    /** Null unless the file's rows are {@code Row}s. */
    public @Nullable RowViews rows() {
        return rows;
    }

    /** Whether the binder would take a column that the reader has left out. */
    public boolean suits(int field, Batch batch) {
        return NoInline.get(() -> views[field].suits(batch.type().field(field).type()));
    }

    /** A row as an expression whose parameters are the columns, or null if it is of no known class. A {@code Row}'s columns differ by file, so a constant with this file's type stands for it. */
    public static @Nullable Expression row(Binder binder) {
        Class<?> type = binder.rowClass();
        if (type == Row.class) {
            return new Constant(binder.rowType(), type);
        } else if (!RecordShape.has(type)) {
            return Values.isValue(type) ? new Parameter(0, type) : null;
        }
        List<Expression> components = new ArrayList<>();
        for (Part part : parts(binder)) {
            components.add(part.value(new Parameter(components.size(), part.type())));
        }
        return Expressions.construct(type, components);
    }

    /** The components of rows that are records or beans, and else none. */
    public static List<Part> parts(Binder binder) {
        List<Part> parts = new ArrayList<>();
        for (int i = 0;
                RecordShape.has(binder.rowClass())
                        && i < binder.schema().fields().size();
                i++) {
            parts.add(Part.of(binder, i));
        }
        return parts;
    }

    /**
     * Of the type {@code (Object[] arrays, int row) -> Object}. Each component has an array: a {@code long[]} of bits
     * if it is primitive, and else an {@code Object[]}.
     */
    public static MethodHandle constructor(Class<?> record) {
        return ComposedRecord.of(record).constructor(Map.of());
    }
}
