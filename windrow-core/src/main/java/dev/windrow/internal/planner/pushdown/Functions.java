package dev.windrow.internal.planner.pushdown;

import dev.windrow.HashPartitioner;
import dev.windrow.Pair;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.bind.RowImpl;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.reflect.Declarations;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.ListElements;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.lift.Lifted;
import dev.windrow.internal.lift.Lifter;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.physical.StageEnd;
import dev.windrow.internal.planner.Planner;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.Step;
import dev.windrow.schema.Row;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of the functions and records of one run of a job. */
final class Functions {
    private final Codecs codecs;
    private final IdentityHashMap<Object, Lifted> lifted = new IdentityHashMap<>();

    /** The functions of {@code flatMap}s that split a text or go through a list. To any other use they are opaque. */
    private final IdentityHashMap<Object, Expression> flatMaps = new IdentityHashMap<>();

    private final IdentityHashMap<CallSite, List<String>> remarks = new IdentityHashMap<>();

    /** Whether code may run that is not among the lifted functions. */
    private boolean callsUnknown;

    Functions(Codecs codecs) {
        this.codecs = codecs;
    }

    Lifted of(Object function) {
        Lifted known = lifted.get(function);
        if (known == null) {
            known = Lifter.lift(function);
            lifted.put(function, known);
        }
        return known;
    }

    @Nullable
    Expression expression(Object function) {
        return of(function).expression();
    }

    @Nullable
    Expression ofStep(Step.Call call) {
        Expression several = call.atMostOne() ? null : flatMaps.get(call.function());
        return several == null ? expression(call.function()) : several;
    }

    /** The test that parameter 0 is a key. Null unless, within its class, that has the same bytes as just what it equals. */
    @Nullable
    Expression isKey(@Nullable Object key) {
        boolean plain =
                key instanceof String || key instanceof Long || key instanceof Integer || key instanceof LocalDate;
        return key != null && plain && !codecs.isRegistered(key.getClass())
                ? Expressions.test(
                        Operator.EQUALS,
                        new Expression.Constant(key, key.getClass()),
                        new Expression.Parameter(0, Object.class))
                : null;
    }

    /** The lines that say why functions stayed opaque, by the step that has them. */
    Map<CallSite, List<String>> remarks() {
        return remarks;
    }

    /**
     * Lifts every function of a job. If all its code can be read, then none of it changes a captured collection, and
     * functions that read one are lifted too.
     *
     * @param alone whether no code of the user's runs beside the plan's
     */
    void lift(LogicalPlan plan, List<Planner.Goal> goals, boolean alone) {
        callsUnknown = !alone;
        List<Pair<CallSite, List<Object>>> steps = new ArrayList<>();
        for (Node node : plan.nodes()) {
            steps.add(new Pair<>(node.site(), in(node.operation())));
        }
        for (Planner.Goal goal : goals) {
            if (goal.end() instanceof StageEnd.Result result && result.sink() instanceof StageSink.Total total) {
                steps.add(new Pair<>(goal.site(), in(total.aggregation(), new ArrayList<>())));
            }
            callsUnknown |= !(goal.end() instanceof StageEnd.Result);
        }
        for (Pair<CallSite, List<Object>> step : steps) {
            for (Object function : step.second()) {
                of(function);
            }
        }
        liftCaptures();
        for (Pair<CallSite, List<Object>> step : steps) {
            for (Object function : step.second()) {
                Lifted known = of(function);
                if (!known.reason().isEmpty() && !function.getClass().getName().startsWith("dev.windrow.internal.")) {
                    remark(step.first(), (known.isOpaque() ? "opaque: " : "opaque but pure: ") + known.reason());
                }
            }
        }
    }

    private void remark(CallSite site, String line) {
        remarks.putIfAbsent(site, new ArrayList<>());
        List<String> lines = Objects.requireNonNull(remarks.get(site));
        if (!lines.contains(line)) {
            lines.add(line);
        }
    }

    private void liftCaptures() {
        IdentityHashMap<Object, Lifted> again = new IdentityHashMap<>();
        for (Map.Entry<Object, Lifted> entry : lifted.entrySet()) {
            if (callsUnknown) {
                return;
            }
            Lifted function = entry.getValue().isOpaque() ? Lifter.liftInPureJob(entry.getKey()) : entry.getValue();
            Expression expression = function.expression();
            if (expression == null || !buildsOnlyPlain(expression)) {
                return;
            }
            again.put(entry.getKey(), function);
        }
        lifted.putAll(again);
    }

    private boolean buildsOnlyPlain(Expression expression) {
        for (Expression operand : expression.operands()) {
            if (!buildsOnlyPlain(operand)) {
                return false;
            }
        }
        return !(expression instanceof Expression.Construct) || isPlain(expression.type());
    }

    /** Whether building, reading and encoding a record of this class runs none of the user's code. */
    boolean isPlain(Class<?> record) {
        return !codecs.isRegistered(record) && Lifter.isPlain(record);
    }

    /** The class of a node's rows, if it reads {@code Row}s, or records or beans that are plain at every depth. */
    @Nullable
    Class<?> plainRows(Operation operation) {
        Class<?> type = operation instanceof Operation.Read read ? read.source().rowClass() : null;
        if (type == Row.class) {
            return codecs.isRegistered(RowImpl.class) ? null : type;
        }
        return type != null && RecordShape.has(type) && isPlainThroughout(type, new HashSet<>()) ? type : null;
    }

    /**
     * What the constructor of a scan's records checks, if they would be plain but for that. Such a scan may leave out the
     * fields that are not checked, and use batches if the checks are its first step.
     */
    @Nullable
    Expression checksOfRows(Operation operation) {
        Class<?> type = operation instanceof Operation.Read read && !(read.source() instanceof BucketedSource)
                ? read.source().rowClass()
                : null;
        if (type == null || !type.isRecord() || codecs.isRegistered(type) || Lifter.isPlain(type)) {
            return null;
        }
        Expression checks = arePlain(type, new HashSet<>()) ? Lifter.checksOf(type) : null;
        return checks == null || Expressions.isLargerThan(checks, NarrowScans.MOST_HINT_NODES) ? null : checks;
    }

    private boolean isPlainThroughout(Type type, Set<Class<?>> met) {
        for (Class<?> part : Declarations.classesIn(type)) {
            if (met.add(part)
                    && (RecordShape.has(part) ? !isPlain(part) || !arePlain(part, met) : codecs.isRegistered(part))) {
                return false;
            }
        }
        return true;
    }

    private boolean arePlain(Class<?> record, Set<Class<?>> met) {
        boolean plain = true;
        for (RecordShape.Component component : RecordShape.declared(record)) {
            plain = plain && isPlainThroughout(component.genericType(), met);
        }
        // What a bean's type arguments stand for in its superclass's fields.
        for (Class<?> owner = record; owner.getSuperclass() != null; owner = owner.getSuperclass()) {
            if (owner.getGenericSuperclass() instanceof ParameterizedType generic) {
                for (Type argument : generic.getActualTypeArguments()) {
                    plain = plain && isPlainThroughout(argument, met);
                }
            }
        }
        return plain;
    }

    private List<Object> in(Operation operation) {
        List<Object> found = new ArrayList<>();
        if (operation instanceof Operation.Transform transform) {
            Step step = transform.step();
            if (step instanceof Step.Call call) {
                Expression several = call.atMostOne() ? null : Lifter.liftFlatMap(call.function());
                if (several == null) {
                    found.add(call.function());
                    callsUnknown |= !step.atMostOne();
                } else {
                    flatMaps.put(call.function(), several);
                    // A list may be of the user's own class.
                    ListElements elements = ListElements.in(several);
                    callsUnknown |= elements != null && !(elements.isMade() && buildsOnlyPlain(several));
                }
            } else if (step instanceof Step.FilterKeys filter) {
                found.add(filter.predicate());
            } else if (step instanceof Step.Smallest smallest) {
                in(smallest.order(), found);
            } else {
                callsUnknown |= !(step instanceof Step.Sample);
            }
        } else if (operation instanceof Operation.Sort sort) {
            in(sort.order(), found);
        } else if (operation instanceof Operation.SortValues sort) {
            in(sort.order(), found);
        } else if (operation instanceof Operation.Aggregate aggregate) {
            in(aggregate.aggregation(), found);
        } else if (operation instanceof Operation.Join join && join.joiner().kind() != Joiner.Kind.COGROUP) {
            found.add(join.joiner().function());
        } else if (operation instanceof Operation.MapGroups groups) {
            callsUnknown |= groups.function().firstValues() < 0;
        } else if (operation instanceof Operation.Arrange arrange) {
            callsUnknown |= !hashes(arrange);
        } else if (operation instanceof Operation.Read) {
            callsUnknown |= plainRows(operation) == null;
        } else {
            callsUnknown |= operation instanceof Operation.WithFunctions
                    || operation instanceof Operation.Cached
                    || operation instanceof Operation.Lookup;
        }
        return found;
    }

    static boolean hashes(Operation.Arrange arrange) {
        return arrange.partitioner() == null || arrange.partitioner() instanceof HashPartitioner;
    }

    private static void in(SortOrder order, List<Object> found) {
        for (SortOrder.Part part : order.parts()) {
            if (!part.isWhole()) {
                found.add(part.keyFn());
            }
            if (part.comparator() != null) {
                found.add(part.comparator());
            }
        }
    }

    private List<Object> in(Aggregation aggregation, List<Object> found) {
        if (aggregation instanceof Aggregation.Paired pair) {
            in(pair.second(), in(pair.first(), found));
        } else if (aggregation instanceof Aggregation.Wrapper wrapper) {
            if (wrapper instanceof Aggregation.Mapped mapped) {
                found.add(mapped.valueFn());
            } else if (wrapper instanceof Aggregation.Filtered filtered) {
                found.add(filtered.test());
            } else if (wrapper instanceof Aggregation.Finished finished) {
                // It runs once for each key, so it is not worth a remark.
                of(finished.resultFn());
            }
            in(wrapper.inner(), found);
        } else if (aggregation instanceof Aggregation.Numeric numeric) {
            found.add(numeric.numberFn());
        } else if (aggregation instanceof Aggregation.Quantiles quantiles) {
            found.add(quantiles.numberFn());
        } else if (aggregation instanceof Aggregation.Reduce reduce) {
            found.add(reduce.reducer());
        } else if (aggregation instanceof Aggregation.Least least) {
            in(least.order(), found);
        } else if (aggregation instanceof Aggregation.Smallest smallest) {
            in(smallest.order(), found);
        } else {
            callsUnknown |= !(aggregation instanceof Aggregation.Simple);
        }
        return found;
    }
}
