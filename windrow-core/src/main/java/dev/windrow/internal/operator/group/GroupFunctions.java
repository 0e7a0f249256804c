package dev.windrow.internal.operator.group;

import dev.windrow.Fn;
import dev.windrow.Fn0;
import dev.windrow.Fn2;
import dev.windrow.Pred;
import dev.windrow.Pred2;
import dev.windrow.aggregate.Semigroup;
import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.Aggregation;
import dev.windrow.internal.aggregation.Aggregations;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.step.Chain;
import dev.windrow.internal.operator.step.PlacedStep;
import dev.windrow.internal.operator.step.Relay;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The API's operations on a key's stream, as group functions. */
public final class GroupFunctions {
    private GroupFunctions() {}

    /** An iterator that finds its next value only when asked. */
    private abstract static class Lazy implements Iterator<@Nullable Object> {
        private static final Object NOT_FOUND_YET = new Object();
        static final Object END = new Object();

        private @Nullable Object found = NOT_FOUND_YET;

        /** The next value, or {@link #END}. */
        abstract @Nullable Object find() throws Exception;

        @Override
        public final boolean hasNext() {
            if (found == NOT_FOUND_YET) {
                try {
                    found = find();
                } catch (Exception e) {
                    throw Failure.of(e);
                }
            }
            return found != END;
        }

        @Override
        public final @Nullable Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            Object value = found;
            found = NOT_FOUND_YET;
            return value;
        }
    }

    public static GroupFunction mapGroup(Fn2<?, ?, ?> function) {
        return withKey(GroupFunction.Result.ITERATOR, function);
    }

    public static GroupFunction reduceGroup(Fn2<?, ?, ?> function) {
        return withKey(GroupFunction.Result.ONE_VALUE, function);
    }

    private static GroupFunction withKey(GroupFunction.Result result, Fn2<?, ?, ?> function) {
        return GroupFunction.of(result, worker -> {
            Coder coder = worker.newCoder();
            return (key, values) -> function.apply(Casts.as(coder.copy(key)), Casts.as(values));
        });
    }

    public static GroupFunction mapValueStream(Fn<?, ?> function) {
        return GroupFunction.of(
                GroupFunction.Result.STREAM,
                worker -> (key, values) -> function.apply(Casts.as(StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(values, Spliterator.ORDERED), false))));
    }

    public static GroupFunction splitWhen(Pred2<?, ?> startsRun) {
        return iterating(worker -> (key, values) -> new Lazy() {
            private @Nullable Object pending = values.next();

            @Override
            @Nullable
            Object find() throws Exception {
                if (pending == END) {
                    return END;
                }
                List<@Nullable Object> run = new ArrayList<>();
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
        });
    }

    public static GroupFunction take(long count) {
        GroupFunction.Binder binder = worker -> (key, values) -> new Lazy() {
            private long left = count;

            @Override
            @Nullable
            Object find() {
                return left-- > 0 && values.hasNext() ? values.next() : END;
            }
        };
        return new GroupFunction(GroupFunction.Result.ITERATOR, binder, count, false);
    }

    public static GroupFunction drop(long count) {
        return iterating(worker -> (key, values) -> {
            for (long i = 0; i < count && values.hasNext(); i++) {
                values.next();
            }
            return values;
        });
    }

    public static GroupFunction takeWhile(Pred<?> predicate) {
        return iterating(worker -> (key, values) -> new Lazy() {
            @Override
            @Nullable
            Object find() throws Exception {
                Object value = values.hasNext() ? values.next() : END;
                return value != END && predicate.test(Casts.as(value)) ? value : END;
            }
        });
    }

    public static GroupFunction dropWhile(Pred<?> predicate) {
        return iterating(worker -> (key, values) -> new Lazy() {
            private boolean dropping = true;

            @Override
            @Nullable
            Object find() throws Exception {
                while (values.hasNext()) {
                    Object value = values.next();
                    dropping = dropping && predicate.test(Casts.as(value));
                    if (!dropping) {
                        return value;
                    }
                }
                return END;
            }
        });
    }

    public static GroupFunction reduceLeft(Fn2<?, ?, ?> function) {
        return folding(worker -> (key, values) -> fold(values.next(), values, function));
    }

    public static GroupFunction foldLeft(Fn0<?> zero, Fn2<?, ?, ?> function) {
        return folding(worker -> {
            Coder coder = worker.newCoder();
            return (key, values) -> fold(freshZero(zero, coder), values, function);
        });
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

    public static GroupFunction scanLeft(Fn0<?> zero, Fn2<?, ?, ?> function) {
        return iterating(worker -> {
            Coder coder = worker.newCoder();
            return (key, values) -> new Lazy() {
                private @Nullable Object result = END;

                @Override
                @Nullable
                Object find() throws Exception {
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
        });
    }

    public static GroupFunction sumLeft(Semigroup<?> semigroup) {
        return folding(worker -> (key, values) -> Aggregations.sumLeft(semigroup, values));
    }

    public static GroupFunction toList() {
        return folding(worker -> (key, values) -> {
            List<@Nullable Object> list = new ArrayList<>();
            values.forEachRemaining(list::add);
            return list;
        });
    }

    /** Runs an aggregation as a left fold, with no partial results. */
    public static GroupFunction aggregate(Aggregation aggregation) {
        return folding(worker -> foldInto(aggregation.accumulators(worker.newCoder(), worker.hot())));
    }

    /** Runs an aggregation that has no partial results, such as a sample, whose draws must differ between keys. */
    public static GroupFunction aggregateUncombined(Aggregation aggregation) {
        GroupFunction.Binder binder = worker -> {
            Accumulators state = aggregation.accumulators(worker.newCoder(), worker.hot());
            KeyEncoder keys = new KeyEncoder(worker.newCoder(), -1);
            GroupFunction.Body fold = foldInto(state);
            return (key, values) -> {
                keys.set(key);
                state.beginKey(keys.hash());
                return fold.apply(key, values);
            };
        };
        return new GroupFunction(GroupFunction.Result.ONE_VALUE, binder, -1, true);
    }

    private static GroupFunction.Body foldInto(Accumulators state) {
        state.grow(1);
        return (key, values) -> {
            state.start(0, values.next());
            while (values.hasNext()) {
                state.add(0, values.next());
            }
            return state.finish(0);
        };
    }

    /** Runs steps that keep the key and give at most one row, between two group functions. */
    public static GroupFunction perValue(List<PlacedStep> steps) {
        return iterating(worker -> {
            Relay relay = new Relay();
            RowSink head = new Chain(steps, relay, worker).head();
            return (key, values) -> new Lazy() {
                @Override
                @Nullable
                Object find() {
                    while (values.hasNext()) {
                        if (relay.pass(head, key, values.next())) {
                            return relay.value();
                        }
                    }
                    return END;
                }
            };
        });
    }

    private static GroupFunction iterating(GroupFunction.Binder binder) {
        return GroupFunction.of(GroupFunction.Result.ITERATOR, binder);
    }

    private static GroupFunction folding(GroupFunction.Binder binder) {
        return GroupFunction.of(GroupFunction.Result.ONE_VALUE, binder);
    }
}
