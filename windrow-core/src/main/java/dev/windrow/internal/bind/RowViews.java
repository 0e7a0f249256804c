package dev.windrow.internal.bind;

import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.format.spelling.UsualValues;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a file's {@code Row}s as their getters give them, a batch at a time. Null says that one may throw. */
public final class RowViews {
    private final RowReader file;
    private final RowType rows;
    private final DataType schema;
    private final Specializer specializer;
    /** By field, its values as the rows hold them. */
    private final @Nullable ColumnView[] held;
    /** By field, whether the batch has shown that none of its values is bad. */
    private final BitSet sound = new BitSet();

    RowViews(RowReader file, Specializer specializer) {
        this.file = file;
        this.rows = Objects.requireNonNull(file.binder().rowType());
        this.schema = file.binder().schema();
        this.specializer = specializer;
        this.held = new ColumnView[schema.fields().size()];
    }

    public RowType type() {
        return rows;
    }

    public void startBatch() {
        sound.clear();
    }

    /** One name as one class. */
    public final class Getter {
        private final int field;
        private final Class<?> type;
        private final @Nullable ColumnView[] views = new ColumnView[2];
        private @Nullable Vector parsed;
        private @Nullable JavaVector nulls;

        private Getter(int field, Class<?> type) {
            this.field = field;
            this.type = type;
        }

        public @Nullable JavaVector of(Batch batch) {
            if (field == ColumnNames.NONE) {
                return null;
            } else if (!schema.field(field).needed()) {
                return unread(batch.size());
            }
            DataType own = schema.field(field).type();
            if (type == Void.class
                    || type == Object.class
                    || type == rows.javaType().children.get(field).made) {
                JavaVector values = held(field, batch);
                return values == null || type != Object.class ? values : asObjects(values, batch.size());
            }
            Vector in = file.input(batch, field);
            // A value that is converted twice could come out otherwise.
            if (in.type().kind() != own.kind()
                    || !Conversions.isNeedless(in.type(), own)
                    || type == Row.class
                    || rows.converter.notation().epochUnit() != null) {
                return null;
            }
            Vector usual = in.form() == Vector.Form.BYTES && own.kind() == Kind.STRING ? parse(in, batch.size()) : null;
            return checked(field, view(in.nulls == null).of(usual == null ? in : usual, batch.size()));
        }

        /** The rows have null in a column that is left out. */
        private JavaVector unread(int count) {
            if (nulls == null || nulls.size != count) {
                nulls = JavaVector.of(type, new Object[count], count);
            }
            return nulls;
        }

        /** Without nulls, numbers are converted without boxes. */
        private ColumnView view(boolean full) {
            ColumnView view = views[full ? 1 : 0];
            if (view == null) {
                JavaType plain = TypeResolver.ofValue(full ? Values.unboxed(type) : type);
                JavaType target = new JavaType(plain.type, plain.made, null, plain.children);
                target.notation = rows.converter.notation();
                view = new ColumnView(target, type, null, specializer, 1);
                views[full ? 1 : 0] = view;
            }
            return view;
        }

        /** Text as words, if every cell has the usual spelling. */
        private @Nullable Vector parse(Vector in, int count) {
            DataType wanted = TypeResolver.ofValue(type).type;
            Kind kind = wanted.kind();
            Notation notation = rows.converter.notation();
            if (!(kind.isNumber() || kind.hasDate()) || !notation.agreesWithUsual(kind) || in.bad != null) {
                return null;
            }
            Vector out =
                    parsed == null || parsed.capacity() != in.capacity() ? Vector.flat(wanted, in.capacity()) : parsed;
            parsed = out;
            out.reset();
            out.nulls = in.nulls;
            CellParser parser = new CellParser(notation);
            UsualValues.Store store = UsualValues.store(DataType.of(kind));
            for (int first = 0; first < count; first += Batch.RUN) {
                if (!parse(in, first, Math.min(count, first + Batch.RUN), store, parser, out)) {
                    return null;
                }
            }
            return out;
        }

        private static boolean parse(
                Vector in, int first, int end, UsualValues.Store store, CellParser parser, Vector out) {
            for (int row = first; row < end; row++) {
                int from = in.starts[row];
                int to = from + in.lengths[row];
                if (!in.isNull(row)
                        && (from == to
                                || parser.doubts(in.bytes, from, to)
                                || !store.set(in.bytes, from, to, out, row))) {
                    return false;
                }
            }
            return true;
        }
    }

    public Getter getter(String name, Class<?> type) {
        return new Getter(rows.findQuietly(name), type);
    }

    private static JavaVector asObjects(JavaVector values, int count) {
        JavaVector objects = new JavaVector(Object.class);
        objects.start(count);
        for (int row = 0; row < count; row++) {
            objects.set(row, values.get(row));
        }
        return objects;
    }

    private @Nullable JavaVector held(int field, Batch batch) {
        ColumnView view = held[field];
        if (view == null) {
            JavaType own = rows.javaType().children.get(field);
            view = new ColumnView(own, own.made, file.binder().zone(), specializer, held.length);
            held[field] = view;
        }
        return checked(field, view.of(file.input(batch, field), batch.size()));
    }

    private @Nullable JavaVector checked(int field, @Nullable JavaVector values) {
        sound.set(
                field,
                values != null && (values.nulls == null || schema.field(field).isNullable()));
        return sound.get(field) ? values : null;
    }

    /** Whether no needed column has a bad value, or none of those that the reader has decoded. */
    public boolean isSound(Batch batch, boolean all) {
        for (int field = 0; field < held.length; field++) {
            Field column = schema.field(field);
            boolean unseen = column.needed() && !sound.get(field) && (all || batch.isLoaded(field));
            if (unseen ? held(field, batch) == null : all && !column.needed() && !suits(field, batch)) {
                return false;
            }
        }
        return true;
    }

    /** A declared column that is left out must have a type that would do. */
    private boolean suits(int field, Batch batch) {
        DataType stored = batch.type().field(field).type();
        JavaType own = rows.javaType().children.get(field);
        if (stored.kind() == own.type.kind() && !stored.kind().isNested()) {
            return true;
        }
        held[field] = held[field] != null
                ? held[field]
                : new ColumnView(own, own.made, file.binder().zone(), specializer, held.length);
        return held[field].suits(stored);
    }

    /** Builds some of a batch's rows, and says whether it could. */
    public boolean build(Batch batch, int[] positions, int count, Row[] out) {
        @Nullable Object[][] values = new Object[count][held.length];
        @Nullable Object[] column = new Object[batch.size()];
        for (int field = 0; field < held.length; field++) {
            if (schema.field(field).needed()) {
                JavaVector vector = held(field, batch);
                if (vector == null) {
                    return false;
                }
                vector.getAll(positions, count, column);
                for (int i = 0; i < count; i++) {
                    values[i][field] = column[positions[i]];
                }
            }
        }
        for (int i = 0; i < count; i++) {
            out[i] = new RowImpl(rows, values[i]);
        }
        return true;
    }
}
