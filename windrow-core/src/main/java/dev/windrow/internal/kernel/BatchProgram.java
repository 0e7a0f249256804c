package dev.windrow.internal.kernel;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.bind.BatchColumns;
import dev.windrow.internal.bind.Part;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Checked;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Failures;
import dev.windrow.internal.expression.FieldPath;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.schema.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One worker's steps on batches, and the row that they end in. A row is two expressions over the batch's columns, so a
 * map to a record or a pair costs nothing until something needs the object.
 */
public final class BatchProgram {
    /** Composing functions can double an expression with each. */
    private static final int MOST_NODES = 2000;

    /** With less than one row in so many left, they are moved together, since kernels make room for every row. */
    private static final int SPARSE = 24;

    private final LiveBatch batch;
    private final KernelCompiler compiler;
    private final NestedColumns nested;
    private final List<BatchStep> steps = new ArrayList<>();

    /** The checks that every row has passed by the end of the steps. */
    private final Set<Expression> checked = new HashSet<>();

    /** For each column of {@code Row}s, none null, what gives a getter's values, unless it needs the rows. */
    private final Map<Expression, Function<Expression.Field, @Nullable Expression>> rowColumns = new HashMap<>();

    private final Map<Expression, RowType> storedRows = new HashMap<>();
    private final Map<Expression, Expression> getterColumns = new HashMap<>();

    private boolean repeatsTests;
    private @Nullable Expression fileRow;
    private @Nullable RowType firstRows;
    private Expression key = Expressions.NULL;
    private Expression value;

    /** How many steps the latest batch has been through. */
    private int applied;

    /** Where a program stood, to go back to. */
    public record Mark(int steps, Expression key, Expression value) {}

    /** Takes a file's row, whose parameters are its so many columns. */
    public BatchProgram(Expression row, int columns) {
        this.batch = new LiveBatch(row instanceof Expression.Constant && row.type() == Row.class ? 0 : columns);
        this.compiler = new KernelCompiler(batch);
        this.nested = new NestedColumns(batch, compiler);
        this.value = row;
        if (row instanceof Expression.Constant constant && constant.value() instanceof RowType first) {
            Parameter whole = batch.newColumn(Row.class);
            compiler.define(whole, new RowKernels.Whole(batch));
            rowColumns.put(whole, getter -> batch.newColumn(getter.name(), getter.type()));
            value = whole;
            fileRow = whole;
            firstRows = first;
        }
    }

    /** Takes what the file's columns hold, so that nested records and lists need not be built. */
    public void openNested(List<Part> columns) {
        for (int i = 0; i < columns.size(); i++) {
            nested.open(i, columns.get(i));
        }
    }

    /** Adds a step that gives a row for each element of a list, and returns that. Null unless the list is a file's. */
    public @Nullable Expression unnest(Expression list) {
        return nested.unnest(list, steps);
    }

    /** Null unless the expression is a column of a file's records or lists. */
    public @Nullable StoredPart stored(Expression column) {
        return nested.stored(column);
    }

    /** The type of the {@code Row}s that it ends in for the first file, if they come from columns and all have one. */
    public @Nullable RowType firstRows() {
        return rowsOf(value, firstRows);
    }

    /** The same for the file that a batch is of. */
    public @Nullable RowType rowsOf(LiveBatch live) {
        return rowsOf(value, fileRow == null ? null : live.rowType());
    }

    private @Nullable RowType rowsOf(Expression row, @Nullable RowType file) {
        if (!Expressions.changesRow(row)) {
            return row.equals(fileRow) ? file : storedRows.get(row);
        }
        RowType before = rowsOf(row.operands().get(0), file);
        String name = Expressions.changedColumn(row);
        if (before == null || Expressions.is(row, Operator.WITHOUT)) {
            return before == null ? null : before.without(name);
        }
        Expression given = row.operands().get(2);
        return Expressions.unchecked(Expressions.notNull(given)).equals(Expressions.TRUE)
                ? before.with(name, given.type())
                : null;
    }

    /** Says that a column has {@code Row}s of one type, none null, whose values are in other columns too. */
    public void openRows(Expression rows, RowType type, List<? extends Expression> columns) {
        storedRows.put(rows, type);
        rowColumns.put(rows, getter -> {
            int index = type.findQuietly(getter.name());
            boolean asItIs = index != ColumnNames.NONE
                    && (getter.type() == Void.class
                            || getter.type() == columns.get(index).type());
            return asItIs ? columns.get(index) : null;
        });
    }

    /** What a getter gives for the {@code Row}s that it ends in. */
    public Expression getter(String name, Class<?> type) {
        Expression column = Expressions.column(new Parameter(0, Row.class), name, Values.boxed(type));
        return Objects.requireNonNull(apply(Expressions.as(type, column), value));
    }

    /** The expression with a column for each getter of such rows, so that they need not be built. */
    private Expression withoutRows(Expression node) {
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : node.operands()) {
            operands.add(withoutRows(operand));
        }
        Function<Expression.Field, @Nullable Expression> getters =
                operands.isEmpty() ? null : rowColumns.get(operands.get(0));
        if (getters != null && node instanceof Expression.Field field) {
            return getterColumns.computeIfAbsent(
                    field, unused -> Objects.requireNonNullElse(getters.apply(field), field));
        }
        return getters != null && Expressions.is(node, Operator.IS_NULL)
                ? Expressions.FALSE
                : Expressions.withOperands(node, operands);
    }

    public Expression key() {
        return key;
    }

    public Expression value() {
        return value;
    }

    /** What they may throw must have been {@linkplain #check checked}. */
    public void setRow(Expression nextKey, Expression nextValue) {
        key = nextKey;
        value = nextValue;
    }

    /** An {@code Optional} that is empty where a flag is not set. Whatever opens it asks for that again and again. */
    public Expression optional(Parameter present, Expression content) {
        repeatsTests = true;
        return Expressions.operation(
                Operator.OPTIONAL_OF, Optional.class, Expressions.conditional(present, content, Expressions.NULL));
    }

    /** A lifted function on arguments that have been checked, or null if it is opaque or grows too large. */
    public @Nullable Expression apply(@Nullable Expression lifted, Expression... arguments) {
        if (lifted == null) {
            return null;
        }
        Expression applied = Expressions.substitute(lifted, List.of(arguments));
        if (!rowColumns.isEmpty() && !Expressions.isLargerThan(applied, MOST_NODES)) {
            // What a getter may throw becomes a check before the getter is gone.
            applied = withoutRows(withReadableChecks(applied));
        }
        if (!nested.isEmpty() && !Expressions.isLargerThan(applied, MOST_NODES)) {
            applied = nested.opened(applied);
        }
        if (repeatsTests && !Expressions.isLargerThan(applied, MOST_NODES)) {
            applied = Failures.withoutIdleChecks(applied, path -> true);
        }
        applied = withoutPassedChecks(applied);
        return Expressions.isLargerThan(applied, MOST_NODES) ? null : applied;
    }

    private static Expression withReadableChecks(Expression expression) {
        Expression all = expression;
        List<Expression> checks = new ArrayList<>();
        for (Expression rest = Expressions.checked(expression, Expressions.TRUE);
                rest instanceof Checked guarded;
                rest = guarded.value()) {
            if (isAboutGetter(guarded.check())) {
                checks.add(0, guarded.check());
            }
        }
        for (Expression check : checks) {
            all = new Checked(check, all);
        }
        return all;
    }

    private static boolean isAboutGetter(Expression check) {
        boolean found = Expressions.is(check, Operator.READABLE);
        for (Expression operand : check.operands()) {
            found = found || isAboutGetter(operand);
        }
        return found;
    }

    private Expression withoutPassedChecks(Expression expression) {
        if (expression instanceof Checked guarded) {
            Expression rest = withoutPassedChecks(guarded.value());
            return checked.contains(guarded.check()) ? rest : new Checked(guarded.check(), rest);
        }
        return expression;
    }

    public Kernel kernel(Expression expression) {
        return compiler.compile(expression);
    }

    /** Whether a kernel has been made that reads a column. */
    public boolean reads(int column) {
        return batch.used.get(column);
    }

    /** A column that a step will {@linkplain LiveBatch#set set}. */
    public Parameter newColumn(Class<?> type) {
        return batch.newColumn(type);
    }

    /** A column of the entries that another has the ids of. They may be a dictionary, and are asked for in each batch that uses them. */
    public Parameter lookUp(Parameter ids, Class<?> type, Supplier<JavaVector> entries) {
        Parameter column = newColumn(type);
        compiler.define(column, new Kernel.LookUpKernel(kernel(ids), type, entries));
        return column;
    }

    /** Says that a column has the objects that an expression would build, if that reads any column. */
    public void substitute(Expression built, Parameter column) {
        if (!FieldPath.readBy(built).isEmpty()) {
            compiler.define(built, kernel(column));
        }
    }

    public void add(BatchStep step) {
        steps.add(step);
    }

    public void filter(Expression test) {
        steps.add(new KernelStep(kernel(test), true));
    }

    /** Adds steps for all that an expression may throw, needed later or not, and gives it without its leading checks. */
    public Expression check(Expression expression) {
        for (Expression rest = Expressions.checked(expression, Expressions.TRUE);
                rest instanceof Checked guarded;
                rest = guarded.value()) {
            if (checked.add(guarded.check())) {
                steps.add(new KernelStep(kernel(guarded.check()), false));
            }
        }
        return Expressions.unchecked(expression);
    }

    public Mark mark() {
        return new Mark(steps.size(), key, value);
    }

    /** Drops the steps since a mark. */
    public void rewind(Mark mark) {
        steps.subList(mark.steps(), steps.size()).clear();
        checked.clear();
        setRow(mark.key(), mark.value());
    }

    /**
     * Runs the steps on the {@linkplain LiveBatch#end slice} of a batch from a row on, and throws {@link Replay} if it has a bad value.
     *
     * @param whole whether to look for those even in columns that the reader has not decoded and no row needs
     */
    public LiveBatch run(BatchColumns file, Batch next, int firstRow, boolean whole) {
        applied = 0;
        if (next.rejected() != null) {
            throw Replay.INSTANCE;
        }
        batch.start(file, next, firstRow);
        runSteps();
        undoFrom(batch.end());
        batch.checkColumns(whole || batch.selection().count > 0);
        return batch;
    }

    /** Runs the steps on columns that come from no file, and so have no bad values. */
    public LiveBatch run(IntFunction<@Nullable JavaVector> columns, int size, int firstRow) {
        batch.start(columns, size, firstRow);
        runSteps();
        return batch;
    }

    /** Takes back what the steps last did with a file's rows from this one on, as those will come again. */
    public void undoFrom(int row) {
        for (BatchStep step : steps.subList(0, applied)) {
            step.undoFrom(row);
        }
    }

    private void runSteps() {
        Selection selection = batch.selection();
        for (int i = 0; i < steps.size() && selection.count > 0; i++) {
            steps.get(i).apply(batch);
            applied = i + 1;
            if (selection.count > 0 && selection.count < selection.size / SPARSE) {
                batch.expand(selection.rows, selection.count);
            }
        }
    }

    private record KernelStep(Kernel kernel, boolean filters) implements BatchStep {
        @Override
        public void apply(LiveBatch batch) {
            if (filters) {
                NoInline.run(() -> kernel.narrow(batch.selection()));
            } else {
                NoInline.run(() -> kernel.check(batch.selection()));
            }
        }
    }
}
