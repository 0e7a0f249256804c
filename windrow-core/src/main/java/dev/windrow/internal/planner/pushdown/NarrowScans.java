package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.FieldPath;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.planner.Planner;
import dev.windrow.internal.planner.Requirement;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.Step;
import dev.windrow.schema.Row;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Gives each scan of plain records its fields and its filter. Where rows leave the steps that can run on a scan's
 * batches, the fields that only those steps needed are blanked, so that shuffles, sorts and joins carry less.
 */
final class NarrowScans {
    /** A larger hint would not fit a batch program beside the row that it is applied to. */
    static final int MOST_HINT_NODES = 600;

    private final LogicalPlan plan;
    private final Functions functions;
    private final Map<Node, Need> needs;
    private final Map<Node, Set<Requirement>> requirements;
    private final RowsWanted wanted;
    private final Shapes shapes;

    /** The nodes whose rows may still be on batches. */
    private final Set<Node> batched = new HashSet<>();

    /** Those of them that come after a join, which keeps rows on batches only if it copies a side that fits. */
    private final Set<Node> joined = new HashSet<>();

    /** The nodes whose rows need not become objects for their consumer. */
    private final Set<Node> passedOn = new HashSet<>();

    /** Whether a join has a choice of methods, as a cogroup has not. */
    private boolean hasJoin;

    private NarrowScans(LogicalPlan plan, List<Planner.Goal> goals, Functions functions) {
        this.plan = plan;
        this.functions = functions;
        this.requirements = Requirement.of(plan, goals);
        this.needs = FieldsNeeded.of(plan, goals, requirements, functions);
        this.wanted = new RowsWanted(plan, functions);
        this.shapes = new Shapes(functions);
        passedOn.addAll(plan.roots());
        for (Node node : plan.nodes()) {
            hasJoin |= node.operation() instanceof Operation.Join join
                    && join.joiner().kind() != Joiner.Kind.COGROUP;
            if (takesBatches(node.operation()) && plan.consumers(node.input()) == 1) {
                passedOn.add(node.input());
            }
        }
    }

    static LogicalPlan apply(LogicalPlan plan, List<Planner.Goal> goals, Functions functions) {
        return plan.rewrite(new NarrowScans(plan, goals, functions)::rewrite);
    }

    static boolean isLiftedStep(Operation operation) {
        return operation instanceof Operation.Transform transform
                && transform.step() instanceof Step.Call call
                && call.atMostOne()
                && call.lifted() != null
                && (call.kind() != Step.Kind.KEY_BY || isValue(Expressions.unchecked(call.lifted())));
    }

    private static boolean takesBatches(Operation operation) {
        return isLiftedStep(operation)
                || (operation instanceof Operation.Transform transform
                        && transform.step() instanceof Step.FilterKeys filter
                        && filter.lifted() != null);
    }

    private boolean givesBatches(Node node) {
        return node.operation() instanceof Operation.Union
                ? batched.containsAll(node.inputs())
                : batched.contains(node);
    }

    /** Any other key may have to be copied, which is done on rows. */
    private static boolean isValue(Expression key) {
        boolean all = key instanceof Expression.Construct && key.type().isRecord();
        for (Expression part : all ? key.operands() : List.<Expression>of()) {
            all &= isValue(part);
        }
        return all || Values.isValue(key.type());
    }

    /** Whether the size of a node's rows could show, through the method of a join or the ranges of a sort. */
    private boolean sizeShows(Node node) {
        Set<Requirement> required = Objects.requireNonNull(requirements.get(node));
        return hasJoin
                ? Requirement.forbidMachine(required)
                : required.contains(Requirement.ORDER) || required.contains(Requirement.UNITS);
    }

    private Node rewrite(Node node, List<Node> inputs) {
        shapes.add(node);
        Need need = Objects.requireNonNull(needs.get(node));
        Class<?> rowClass = functions.plainRows(node.operation());
        Expression checks = functions.checksOfRows(node.operation());
        if (rowClass != null || checks != null) {
            if (!node.keyed()) {
                batched.add(node);
            }
            return checks == null
                    ? scan(node, need, Expressions.TRUE)
                    : scan(node, need.and(ArgumentNeeds.of(functions, checks)), checks);
        }
        Node same = node.withInputs(inputs);
        if (node.inputs().size() == 1 && givesBatches(node.input())) {
            Operation flat = withoutObjects(node, shapes.of(node.input()), need);
            if (flat != null) {
                return new Node(flat, inputs, node.site());
            }
        }

        if (takesBatches(node.operation()) || node.operation() instanceof Operation.Join) {
            for (Node input : node.inputs()) {
                if (batched.contains(input) && plan.consumers(input) == 1) {
                    batched.add(node);
                }
                if (joined.contains(input) || node.operation() instanceof Operation.Join) {
                    joined.add(node);
                }
            }
        }
        if (!batched.contains(node) || passedOn.contains(node) || (joined.contains(node) && sizeShows(node))) {
            return same;
        }
        Expression shape = shapes.of(node);
        Expression value = new Expression.Parameter(0, shape.type());
        Expression narrow = blanked(value, shape, need);
        if (narrow.equals(value) || Expressions.isLargerThan(narrow, MOST_HINT_NODES)) {
            return same;
        }
        shapes.set(node, Expressions.substitute(narrow, List.of(shape)));
        return same.then(Step.Call.hint(Step.Kind.MAP, narrow, sizeShows(node)), node.site());
    }

    /** An aggregation or a sort of records on batches, in a form that need not build each. Null for anything else. */
    private @Nullable Operation withoutObjects(Node node, Expression shape, Need need) {
        // A join may choose to read sorted rows again, and then needs all that their order does.
        Need afterSort = hasJoin || sizeShows(node) ? Need.WHOLE : need;
        if (node.operation() instanceof Operation.Aggregate aggregate) {
            return new Operation.Aggregate(withoutObjects(aggregate.aggregation(), shape, need), aggregate.firstOnly());
        } else if (!(shape instanceof Expression.Construct) || !batched.contains(node.input())) {
            return null;
        } else if (node.operation() instanceof Operation.SortValues sort) {
            return new Operation.SortValues(keeping(sort.order(), shape, afterSort));
        }
        return node.operation() instanceof Operation.Sort sort
                ? new Operation.Sort(keeping(sort.order(), shape, afterSort))
                : null;
    }

    private Aggregation withoutObjects(Aggregation aggregation, Expression shape, Need need) {
        if (aggregation instanceof Aggregation.Paired pair) {
            return new Aggregation.Paired(
                    withoutObjects(pair.first(), shape, Need.WHOLE), withoutObjects(pair.second(), shape, Need.WHOLE));
        } else if (aggregation instanceof Aggregation.Finished finished) {
            return new Aggregation.Finished(finished.resultFn(), withoutObjects(finished.inner(), shape, Need.WHOLE));
        }
        Aggregation.Encoded best = BestRows.of(aggregation, shape, functions);
        if (best != null) {
            SortOrder order = keeping(best.order(), shape, best.single() ? need : need.elements());
            return new Aggregation.Encoded(best.k(), best.single(), best.lastOfTies(), order);
        }
        return aggregation instanceof Aggregation.Reduce reduce
                ? FieldReducers.split(reduce, shape, functions)
                : aggregation;
    }

    private SortOrder keeping(SortOrder order, Expression shape, Need need) {
        Expression value = new Expression.Parameter(0, shape.type());
        Expression narrow = blanked(value, shape, need);
        return narrow.equals(value) || Expressions.isLargerThan(narrow, MOST_HINT_NODES)
                ? order
                : order.keeping(narrow);
    }

    private Node scan(Node node, Need need, Expression checks) {
        Operation.Read read = (Operation.Read) node.operation();
        Scannable source = read.source();
        Class<?> rowClass = Objects.requireNonNull(source.rowClass());
        List<String> remarks = new ArrayList<>();
        List<List<String>> paths = new ArrayList<>();
        if (!addPaths(rowClass, need, List.of(), paths)) {
            Scannable narrow = source.withFields(paths);
            if (!narrow.equals(source)) {
                remarks.add("columns: " + describe(paths));
                Expression shape = shapes.of(node);
                shapes.set(node, blanked(shape, shape, need));
            }
            source = narrow;
        }
        Expression test = wanted.of(node, rowClass, checks);
        ScanFilter filter = ScanFilters.of(test);
        Scannable filtered = filter.keepsAll() ? source : source.withFilter(filter);
        if (!filtered.equals(source)) {
            remarks.add("filter: " + filter);
        }
        Node scan = new Node(read.through(filtered, remarks), List.of(), node.site());
        if (!checks.equals(Expressions.TRUE)) {
            CallSite site = node.site();
            scan = scan.then(
                    Step.Call.hint(Step.Kind.FILTER, checks, false),
                    new CallSite("checks of " + rowClass.getSimpleName(), site.file(), site.line()));
        }
        CallSite late = wanted.lateFilter();
        return late == null
                        || node.keyed()
                        || test.equals(Expressions.TRUE)
                        || Expressions.isLargerThan(test, MOST_HINT_NODES)
                ? scan
                : scan.then(
                        Step.Call.hint(Step.Kind.FILTER, test, sizeShows(node)),
                        new CallSite("early part of " + late.operation(), late.file(), late.line()));
    }

    /** Adds the paths that are needed of a record, and returns whether they are all of it. */
    private static boolean addPaths(Class<?> record, Need need, List<String> prefix, List<List<String>> paths) {
        if (record == Row.class) {
            for (String column : need.names()) {
                paths.add(List.of(column));
            }
            return need.isWhole();
        }
        boolean all = true;
        int before = paths.size();
        for (RecordShape.Component component : RecordShape.declared(record)) {
            Need part = need.field(component.name());
            List<String> path = new FieldPath(0, prefix).child(component.name()).names();
            Class<?> nested = recordIn(component);
            part = part != null && component.type() == List.class ? part.elements() : part;
            if (part == null) {
                all = false;
            } else if (part.isWhole() || nested == null) {
                paths.add(path);
            } else {
                all &= addPaths(nested, part, path, paths);
            }
        }
        if (paths.size() == before && !prefix.isEmpty()) {
            paths.add(new FieldPath(0, prefix).child(FieldPath.PRESENCE).names());
        }
        return all;
    }

    private static @Nullable Class<?> recordIn(RecordShape.Component component) {
        Class<?> type = component.type();
        if ((type == Optional.class || type == List.class)
                && component.genericType() instanceof ParameterizedType generic
                && generic.getActualTypeArguments()[0] instanceof Class<?> content) {
            type = content;
        }
        return RecordShape.has(type) ? type : null;
    }

    private static String describe(List<List<String>> paths) {
        StringJoiner text = new StringJoiner(", ").setEmptyValue("none");
        for (List<String> path : paths) {
            text.add(String.join(".", path.contains(FieldPath.PRESENCE) ? path.subList(0, path.size() - 1) : path));
        }
        return text.toString();
    }

    /** The value with null or zero for what is not needed, or the value as it is if nothing is left to blank. */
    private Expression blanked(Expression value, Expression shape, Need need) {
        if (need.isWhole() || !(shape instanceof Expression.Construct) || !functions.isPlain(shape.type())) {
            return value;
        }
        List<RecordShape.Component> components = RecordShape.declared(shape.type());
        List<Expression> parts = new ArrayList<>();
        boolean changed = false;
        for (int i = 0; i < components.size(); i++) {
            Expression partShape = shape.operands().get(i);
            Expression part = Expressions.field(
                    Expressions.as(shape.type(), value), components.get(i).name());
            Need partNeed = need.field(components.get(i).name());
            Expression narrow = partShape instanceof Expression.Constant
                    ? partShape
                    : partNeed == null
                            ? Expressions.blank(components.get(i).type())
                            : blanked(part, partShape, partNeed);
            changed |= !narrow.equals(part) && !narrow.equals(partShape);
            parts.add(narrow);
        }
        return changed ? Expressions.construct(shape.type(), parts) : value;
    }
}
