package dev.windrow.internal.compiler;

import dev.windrow.Fn;
import dev.windrow.Fn0;
import dev.windrow.Fn2;
import dev.windrow.Pred;
import dev.windrow.Pred2;
import dev.windrow.aggregate.Semigroup;
import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.group.GroupRunner;
import dev.windrow.internal.operator.group.LazyValues;
import dev.windrow.internal.operator.group.MovingAggregates;
import dev.windrow.internal.operator.group.WindowedValues;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.step.StepChain;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.KeyHash;
import dev.windrow.internal.stage.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Compiles the operations on a key's stream. */
final class GroupCompiler {
    /** A list that has its array from the start is much cheaper to make. */
    private static final int USUAL_RUN = 4;

    private GroupCompiler() {}

    static GroupRunner.Body compile(GroupOperation operation, Worker worker) {
        if (operation instanceof GroupOperation.Call call) {
            return call(call.kind(), call.function(), worker.newCoder());
        }
        if (operation instanceof GroupOperation.Aggregate aggregate) {
            return aggregate(aggregate.aggregation(), worker);
        }
        if (operation instanceof GroupOperation.Take take) {
            return take(take.count());
        }
        if (operation instanceof GroupOperation.Drop drop) {
            return (key, values) -> {
                for (long i = 0; i < drop.count() && values.hasNext(); i++) {
                    values.next();
                }
                return values;
            };
        }
        if (operation instanceof GroupOperation.FoldLeft fold) {
            Coder coder = worker.newCoder();
            return (key, values) -> fold(freshZero(fold.zero(), coder), values, fold.function());
        }
        if (operation instanceof GroupOperation.ScanLeft scan) {
            return scanLeft(scan.zero(), scan.function(), worker.newCoder());
        }
        if (operation instanceof GroupOperation.Windowed windowed) {
            Coder coder = worker.newCoder();
            Comparator<@Nullable Object> order =
                    windowed.order() == null ? null : windowed.order().comparator(coder);
            return (key, values) -> new WindowedValues(values, windowed, order, coder);
        }
        if (operation instanceof GroupOperation.Moving moving) {
            return new MovingAggregates(moving, AggregationCompiler.unspilled(moving.aggregation(), worker), worker);
        }
        if (operation instanceof GroupOperation.ToList) {
            return (key, values) -> {
                List<@Nullable Object> list = new ArrayList<>();
                values.forEachRemaining(list::add);
                return list;
            };
        }
        if (operation instanceof GroupOperation.PerValue perValue) {
            return perValue(perValue.steps(), worker);
        }
        GroupOperation.Reordered reordered = (GroupOperation.Reordered) operation;
        GroupRunner.Body body = compile(reordered.operation(), worker);
        return (key, values) -> body.apply(key, reordered.order().apply(values));
    }

    private static GroupRunner.Body call(GroupOperation.Kind kind, Serializable function, Coder coder) {
        return switch (kind) {
            case MAP_GROUP, REDUCE_GROUP ->
                (key, values) -> ((Fn2<?, ?, ?>) function).apply(Casts.as(coder.copy(key)), Casts.as(values));
            case MAP_VALUE_STREAM ->
                (key, values) -> ((Fn<?, ?>) function)
                        .apply(Casts.as(StreamSupport.stream(
                                Spliterators.spliteratorUnknownSize(values, Spliterator.ORDERED), false)));
            case SPLIT_WHEN -> splitWhen((Pred2<?, ?>) function);
            case TAKE_WHILE -> takeWhile((Pred<?>) function);
            case DROP_WHILE -> dropWhile((Pred<?>) function);
            case REDUCE_LEFT -> (key, values) -> fold(values.next(), values, (Fn2<?, ?, ?>) function);
            case SUM_LEFT -> (key, values) -> ((Semigroup<?>) function).sumAll(Casts.as(values));
        };
    }

    private static GroupRunner.Body splitWhen(Pred2<?, ?> startsRun) {
        return (key, values) -> new LazyValues() {
            private @Nullable Object pending = values.next();

            @Override
            protected @Nullable Object find() throws Exception {
                if (pending == END) {
                    return END;
                }
                List<@Nullable Object> run = new ArrayList<>(USUAL_RUN);
                Object next = pending;
                Object previous;
                do {
                    run.add(next);
                    previous = next;
                    next = values.hasNext() ? values.next() : END;
                } while (next != END && !startsRun.test(Casts.as(previous), Casts.as(next)));
                pending = next;
                return run;
            }
        };
    }

    private static GroupRunner.Body take(long count) {
        return (key, values) -> new LazyValues() {
            private long left = count;

            @Override
            protected @Nullable Object find() {
                return left-- > 0 && values.hasNext() ? values.next() : END;
            }
        };
    }

    private static GroupRunner.Body takeWhile(Pred<?> predicate) {
        return (key, values) -> new LazyValues() {
            @Override
            protected @Nullable Object find() throws Exception {
                Object value = values.hasNext() ? values.next() : END;
                return value != END && predicate.test(Casts.as(value)) ? value : END;
            }
        };
    }

    private static GroupRunner.Body dropWhile(Pred<?> predicate) {
        return (key, values) -> new LazyValues() {
            private boolean dropping = true;

            @Override
            protected @Nullable Object find() throws Exception {
                while (values.hasNext()) {
                    Object value = values.next();
                    dropping = dropping && predicate.test(Casts.as(value));
                    if (!dropping) {
                        return value;
                    }
                }
                return END;
            }
        };
    }

    private static GroupRunner.Body scanLeft(Fn0<?> zero, Fn2<?, ?, ?> function, Coder coder) {
        return (key, values) -> new LazyValues() {
            private @Nullable Object result = END;

            @Override
            protected @Nullable Object find() throws Exception {
                if (result == END) {
                    result = freshZero(zero, coder);
                } else if (values.hasNext()) {
                    result = function.apply(Casts.as(result), Casts.as(values.next()));
                } else {
                    return END;
                }
                return coder.copy(result);
            }
        };
    }

    /** A supplier may hand every key the same list, which is then copied. */
    private static @Nullable Object freshZero(Fn0<?> zero, Coder coder) throws Exception {
        Object first = zero.get();
        return coder.isImmutable(first) || first != zero.get() ? first : coder.copy(first);
    }

    private static @Nullable Object fold(@Nullable Object zero, Iterator<?> values, Fn2<?, ?, ?> function)
            throws Exception {
        Object result = zero;
        while (values.hasNext()) {
            result = function.apply(Casts.as(result), Casts.as(values.next()));
        }
        return result;
    }

    private static GroupRunner.Body aggregate(Aggregation aggregation, Worker worker) {
        Accumulators state = AggregationCompiler.compile(aggregation, worker);
        state.grow(1);
        // The draws of a sample, which does not combine, must differ between keys.
        KeyEncoder keys = aggregation.combines() ? null : new KeyEncoder(worker.newCoder(), KeyHash.FULL);
        return (key, values) -> {
            if (keys != null) {
                keys.set(key);
                state.beginKey(keys.hash());
            }
            state.start(0, values.next());
            while (values.hasNext()) {
                state.add(0, values.next());
            }
            return state.finish(0);
        };
    }

    private static GroupRunner.Body perValue(List<Step.Placed> steps, Worker worker) {
        StepChain.LastRow last = new StepChain.LastRow();
        RowSink head = StepCompiler.chain(steps, last, worker).head();
        return (key, values) -> new LazyValues() {
            @Override
            protected @Nullable Object find() {
                while (values.hasNext()) {
                    if (last.pass(head, key, values.next())) {
                        return last.value();
                    }
                }
                return END;
            }
        };
    }
}
