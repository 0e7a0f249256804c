package dev.windrow.internal.output;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.bind.BatchColumns;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.Part;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Construct;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the columns of the rows that a program ends in, and gathers chosen rows of them for a format. */
public final class RowColumns {
    /** Takes what it needs of a batch before it returns. */
    @FunctionalInterface
    public interface Batches {
        void take(Batch batch) throws IOException;
    }

    /** Rows with more text and items than this are written as several batches. A join may repeat a long text. */
    private static final long MOST_BYTES = 4L * Batch.BYTES;

    private final DataType schema;
    private final List<Expression> components;
    private final OutputColumn[] columns;
    private final @Nullable Vector[] vectors;
    private final Batch batch;
    private final BatchProgram program;
    /** The type of the rows if they are {@code Row}s, and the last of a file that was found to suit it. */
    private final @Nullable RowType declared;

    private @Nullable RowType suitable;
    /** Whether each column must be written as it was read, since a directory is named after one. */
    private boolean unconverted;

    private RowColumns(Binder binder, List<Expression> components, OutputColumn[] columns, BatchProgram program) {
        this.declared = binder.rowType();
        this.program = program;
        this.schema = binder.schema();
        this.components = components;
        this.columns = columns;
        this.vectors = new Vector[columns.length];
        this.batch = new Batch(schema, vectors, Batch.capacityFor(schema));
    }

    /**
     * Null unless the rows are strings, a file's {@code Row}s, or records whose components are {@link OutputColumn}s.
     *
     * @param directories the names in the output's own path, against which rows would have to be checked
     */
    static @Nullable RowColumns of(BatchProgram program, Encoding encoding, Set<String> directories) {
        return encoding.isSequential() ? null : of(program, encoding.binder(), directories);
    }

    /** The same for any writer of batches. */
    public static @Nullable RowColumns of(BatchProgram program, Binder binder, Set<String> directories) {
        List<Expression> components = components(program, binder);
        if (components == null) {
            return null;
        }
        List<Part> parts = BatchColumns.parts(binder);
        OutputColumn[] columns = new OutputColumn[components.size()];
        for (int i = 0; i < columns.length; i++) {
            OutputColumn column = OutputColumn.of(
                    components.get(i), binder.schema().field(i).type(), parts.isEmpty() ? null : parts.get(i), program);
            if (column == null) {
                return null;
            }
            columns[i] = column;
        }
        RowColumns rows = new RowColumns(binder, components, columns, program);
        for (String name : directories) {
            if (!rows.agrees(name, null)) {
                return null;
            }
        }
        return rows;
    }

    private static @Nullable List<Expression> components(BatchProgram program, Binder binder) {
        Expression row = Expressions.unchecked(program.value());
        RowType declared = binder.rowType();
        if (row.type() != binder.rowClass()) {
            return null;
        } else if (declared != null && program.firstRows() != null) {
            return getters(declared, program);
        } else if (row instanceof Construct) {
            return row.operands();
        } else if (program.stored(row) == null || !row.type().isRecord()) {
            return row.type() == String.class ? List.of(row) : null;
        }
        List<Expression> components = new ArrayList<>();
        for (Field field : binder.schema().fields()) {
            Expression getter = Expressions.field(new Parameter(0, row.type()), field.component());
            components.add(Objects.requireNonNull(program.apply(getter, row)));
        }
        return components;
    }

    private static @Nullable List<Expression> getters(RowType rows, BatchProgram program) {
        List<Expression> getters = new ArrayList<>();
        for (Field field : rows.type().fields()) {
            if (!field.kind().isScalar()) {
                return null;
            }
            Class<?> type = field.kind().valueClass();
            getters.add(program.getter(field.name(), field.isNullable() ? type : Values.unboxed(type)));
        }
        return getters;
    }

    /** Whether getters give a file's rows just as converting them to the declared type would. */
    private boolean suits(RowType own, RowType wanted) {
        boolean suits = own.names().equals(wanted.names());
        for (int i = 0; suits && i < columns.length; i++) {
            DataType from = own.type().field(i).type();
            DataType to = wanted.type().field(i).type();
            boolean plain = to.precision() == DataType.OPEN && to.kind() != Kind.ENUM && to.kind() != Kind.BYTES;
            suits = (plain && !unconverted) || Types.text(from).equals(Types.text(to));
        }
        return suits;
    }

    /** Whether any component that is named like a {@code name=value} directory is this expression. */
    boolean agrees(String name, @Nullable Expression value) {
        for (int i = 0; i < columns.length; i++) {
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
        for (OutputColumn column : columns) {
            NoInline.run(() -> column.compute(live, null));
        }
    }

    /** Writes the computed rows that some of an array lists. */
    public void write(int[] rows, int from, int to, Batches out) throws IOException {
        int mostRows = batch.capacity();
        for (int first = from; first < to; ) {
            int count = Math.min(mostRows, to - first);
            if (gather(rows, first, count) > MOST_BYTES && count > 1) {
                mostRows = count / 2;
            } else {
                batch.setSize(count);
                out.take(batch);
                first += count;
            }
        }
    }

    private long gather(int[] rows, int first, int count) {
        long bytes = 0;
        for (int i = 0; i < columns.length; i++) {
            OutputColumn column = columns[i];
            bytes += NoInline.get(() -> column.gather(rows, first, count));
            vectors[i] = column.vector;
        }
        return bytes;
    }
}
