package dev.windrow.internal.output;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.bind.RowWriter;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Construct;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the columns of the flat rows that a program ends in, and gathers chosen rows of them for a format. */
public final class RowColumns {
    private final DataType schema;
    private final List<Expression> components;
    private final Kernel[] kernels;
    private final JavaVector[] values;
    private final Vector[] vectors;
    private final boolean[][] nulls;
    private final Batch batch;
    private final BatchProgram program;
    /** The type of the rows if they are {@code Row}s, and the last of a file that was found to suit it. */
    private final @Nullable RowType declared;

    private @Nullable RowType suitable;
    /** Whether each column must be written as it was read, since a directory is named after one. */
    private boolean unconverted;

    /** So many of the latest rows cannot be too many bytes for one batch. */
    private int mostRows;

    private RowColumns(DataType schema, List<Expression> components, BatchProgram program, @Nullable RowType declared) {
        this.declared = declared;
        this.program = program;
        this.schema = schema;
        this.components = components;
        this.kernels = new Kernel[components.size()];
        this.values = new JavaVector[kernels.length];
        this.vectors = new Vector[kernels.length];
        this.batch = new Batch(schema, vectors, Batch.capacityFor(schema));
        this.nulls = new boolean[kernels.length][batch.capacity()];
        for (int i = 0; i < kernels.length; i++) {
            Expression component = program.check(components.get(i));
            kernels[i] = program.kernel(
                    Expressions.is(component, Operator.OPTIONAL_OF)
                            ? component.operands().get(0)
                            : component);
        }
    }

    /**
     * Null unless the rows are strings, records of scalars that the program would construct, or a file's {@code Row}s.
     *
     * @param directories the names in the output's own path, against which rows would have to be checked
     */
    static @Nullable RowColumns of(BatchProgram program, Encoding encoding, Set<String> directories) {
        return encoding.isSequential() ? null : of(program, encoding.binder(), directories);
    }

    /** The same for any writer of batches. */
    public static @Nullable RowColumns of(BatchProgram program, Binder binder, Set<String> directories) {
        Expression row = Expressions.unchecked(program.value());
        boolean suits = row.type() == binder.rowClass();
        for (int i = 0; suits && i < binder.schema().fields().size(); i++) {
            suits = binder.schema().field(i).kind().isScalar();
        }
        RowType declared = binder.rowType();
        List<Expression> components = !suits
                ? null
                : declared != null && program.firstRows() != null
                        ? getters(declared, program)
                        : row instanceof Construct ? row.operands() : row.type() == String.class ? List.of(row) : null;
        if (components == null) {
            return null;
        }
        RowColumns columns = new RowColumns(binder.schema(), components, program, declared);
        for (String name : directories) {
            if (!columns.agrees(name, null)) {
                return null;
            }
        }
        return columns;
    }

    private static List<Expression> getters(RowType rows, BatchProgram program) {
        List<Expression> getters = new ArrayList<>();
        for (Field field : rows.type().fields()) {
            Class<?> type = field.kind().valueClass();
            getters.add(program.getter(field.name(), field.isNullable() ? type : Values.unboxed(type)));
        }
        return getters;
    }

    /** Whether getters give a file's rows just as converting them to the declared type would. */
    private boolean suits(RowType own, RowType wanted) {
        boolean suits = own.names().equals(wanted.names());
        for (int i = 0; suits && i < kernels.length; i++) {
            DataType from = own.type().field(i).type();
            DataType to = wanted.type().field(i).type();
            boolean plain = to.precision() == DataType.OPEN && to.kind() != Kind.ENUM && to.kind() != Kind.BYTES;
            suits = (plain && !unconverted) || Types.text(from).equals(Types.text(to));
        }
        return suits;
    }

    /** Whether any component that is named like a {@code name=value} directory is this expression. */
    boolean agrees(String name, @Nullable Expression value) {
        for (int i = 0; i < kernels.length; i++) {
            boolean named = ColumnNames.matchingName(schema.field(i).name()).equals(ColumnNames.matchingName(name));
            if (named && declared != null && value != null) {
                Expression own = Expressions.unchecked(value);
                unconverted = true;
                String column = declared.type().field(i).name();
                if (!own.equals(Expressions.unchecked(program.getter(column, Object.class)))
                        && !own.equals(Expressions.unchecked(
                                program.getter(column, schema.field(i).kind().valueClass())))) {
                    return false;
                }
            } else if (named
                    && (value == null
                            || !Expressions.unchecked(components.get(i)).equals(Expressions.unchecked(value)))) {
                return false;
            }
        }
        return true;
    }

    /** Runs the kernels for the selected rows, which may throw {@link Replay}. */
    @SuppressWarnings("ReferenceEquality")
    public void compute(LiveBatch live) {
        if (declared != null) {
            RowType own = program.rowsOf(live);
            if (own == null || (own != suitable && !suits(own, declared))) {
                throw Replay.INSTANCE;
            }
            suitable = own;
        }
        long widest = 1;
        for (int i = 0; i < kernels.length; i++) {
            JavaVector column = kernels[i].flat(live);
            Kind kind = schema.field(i).kind();
            if (column.form != Form.OBJECTS
                    && column.kind() != kind
                    && !(column.kind().isWhole() && kind.isWhole())) {
                throw Replay.INSTANCE;
            }
            values[i] = column;
            widest += longest(column, live.selection());
        }
        mostRows = (int) Math.min(batch.capacity(), 1 + 4L * Batch.BYTES / widest);
    }

    private static int longest(JavaVector column, Selection selection) {
        int longest = 0;
        for (int i = 0; column.form != Form.LONGS && i < selection.count; i++) {
            int row = selection.rows[i];
            if (column.form == Form.BYTES) {
                longest = Math.max(longest, column.lengths[row]);
            } else if (column.objects[row] instanceof String text) {
                longest = Math.max(longest, text.length());
            }
        }
        return longest;
    }

    /** Writes the computed rows that some of an array lists. */
    void write(int[] rows, int from, int to, RowFile file) throws IOException {
        write(rows, from, to, file.rows());
    }

    public void write(int[] rows, int from, int to, RowWriter file) throws IOException {
        for (int first = from; first < to; first += mostRows) {
            batch.setSize(Math.min(mostRows, to - first));
            for (int i = 0; i < vectors.length; i++) {
                gather(i, rows, first, batch.size());
            }
            file.writeBatch(batch);
        }
    }

    private void gather(int column, int[] rows, int first, int count) {
        JavaVector in = values[column];
        Vector out = vectorLike(in, column);
        out.nulls = in.nulls != null && gather(in.nulls, rows, first, count, nulls[column]) ? nulls[column] : null;
        if (in.form == Form.LONGS) {
            gather(in.longs, rows, first, count, out.longs);
        } else if (in.form == Form.BYTES) {
            out.bytes = in.bytes;
            gather(in.starts, rows, first, count, out.starts);
            gather(in.lengths, rows, first, count, out.lengths);
        } else {
            out.reset();
            for (int i = 0; i < count; i++) {
                Object value = Binder.unwrap(in.get(rows[first + i]));
                out.set(i, value instanceof Enum<?> constant ? constant.name() : value);
            }
        }
    }

    private Vector vectorLike(JavaVector in, int column) {
        DataType type = schema.field(column).type();
        boolean scaled = in.form == Form.LONGS && in.isScaled();
        Vector last = vectors[column];
        if (last == null || last.form() != in.form || (scaled && last.type().scale() != in.scale)) {
            vectors[column] = in.form == Form.OBJECTS
                    ? Vector.boxed(type, batch.capacity())
                    : Vector.flat(scaled ? DataType.scaled(type.kind(), in.scale) : type, batch.capacity());
        }
        return vectors[column];
    }

    private static boolean gather(boolean[] in, int[] rows, int first, int count, boolean[] out) {
        boolean any = false;
        for (int i = 0; i < count; i++) {
            out[i] = in[rows[first + i]];
            any |= out[i];
        }
        return any;
    }

    private static void gather(long[] in, int[] rows, int first, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = in[rows[first + i]];
        }
    }

    private static void gather(int[] in, int[] rows, int first, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = in[rows[first + i]];
        }
    }
}
