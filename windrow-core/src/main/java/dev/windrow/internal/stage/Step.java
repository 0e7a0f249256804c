package dev.windrow.internal.stage;

import dev.windrow.DoFn;
import dev.windrow.Fn;
import dev.windrow.Fn0;
import dev.windrow.Pred;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.codec.reflect.Declarations;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Interpreter;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.order.SortOrder;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A narrow step, which looks at one row at a time. */
public sealed interface Step extends Serializable {
    /** What a step does to keys, which decides what it can be moved past. */
    enum Effect {
        /** Passes some rows on unchanged. */
        FILTERS,
        KEEPS_KEY,
        SETS_KEY,
        DROPS_KEY
    }

    default Effect effect() {
        return Effect.KEEPS_KEY;
    }

    /** Whether each row gives one row or none, at once. */
    default boolean atMostOne() {
        return false;
    }

    /** Whether the result depends on where in the input each row is. */
    default boolean dependsOnPosition() {
        return false;
    }

    /** Whether it can run on rows that are pulled in key order. */
    default boolean canPull() {
        return atMostOne() && !dependsOnPosition() && (effect() == Effect.FILTERS || effect() == Effect.KEEPS_KEY);
    }

    /** For a filter on the key alone: a copy that may run earlier, on keys that would never have reached this one. */
    default Optional<Step> earlyCopy() {
        return Optional.empty();
    }

    /** A step and the line that added it. */
    record Placed(Step step, CallSite site) implements Serializable {}

    /** How a {@link Call} uses its function. Those of pairs are given the key too. */
    enum Kind {
        MAP,
        FILTER,
        FLAT_MAP,
        FLAT_MAP_STREAM,
        KEY_BY,
        FILTER_PAIRS,
        MAP_PAIRS
    }

    /**
     * Calls a user's function for each row.
     *
     * @param lifted what the function computes from its parameters, if that is known, so that it can run on batches
     */
    record Call(Kind kind, Serializable function, @Nullable Expression lifted) implements Step {
        public Call(Kind kind, Serializable function) {
            this(kind, function, null);
        }

        /**
         * A map or filter that changes only what nothing can observe, and is meant to run on batches.
         *
         * @param onRows whether it acts on rows too, slowly, so that sizes do not depend on which batches are replayed
         */
        public static Call hint(Kind kind, Expression lifted, boolean onRows) {
            return new Call(kind, new Hint(onRows ? lifted : null), lifted);
        }

        public boolean isHint() {
            return function instanceof Hint;
        }

        private record Hint(@Nullable Expression expression) implements Fn<Object, Object>, Pred<Object> {
            @Override
            public Object apply(Object value) {
                return evaluate(value, value);
            }

            @Override
            public boolean test(Object value) {
                return evaluate(value, true).equals(true);
            }

            private Object evaluate(Object value, Object otherwise) {
                try {
                    return expression == null
                            ? otherwise
                            : Objects.requireNonNull(Interpreter.evaluate(expression, value));
                } catch (ReflectiveOperationException | RuntimeException e) {
                    return otherwise;
                }
            }
        }

        @Override
        public Effect effect() {
            if (kind == Kind.FILTER || kind == Kind.FILTER_PAIRS) {
                return Effect.FILTERS;
            }
            return kind == Kind.KEY_BY ? Effect.SETS_KEY : kind == Kind.MAP_PAIRS ? Effect.DROPS_KEY : Effect.KEEPS_KEY;
        }

        @Override
        public boolean atMostOne() {
            return kind != Kind.FLAT_MAP && kind != Kind.FLAT_MAP_STREAM;
        }
    }

    /** A step that keeps or drops each row by its key alone. */
    sealed interface KeyFilter extends Step {
        @Override
        default Effect effect() {
            return Effect.FILTERS;
        }

        @Override
        default boolean atMostOne() {
            return true;
        }

        /** The test of parameter 0, which is the key, if that is known. */
        default @Nullable Expression lifted() {
            return null;
        }

        /** The same, if it holds for keys of this declared type. */
        default @Nullable Expression liftedFor(Class<?> keyType) {
            return lifted();
        }
    }

    /**
     * Keeps the rows whose key passes a test.
     *
     * @param early whether this is a copy that was moved ahead. It passes a key on which the test counts or throws, and
     *     leaves those effects to the original, which a join or filter may yet keep the key from.
     */
    record FilterKeys(
            Pred<?> predicate, boolean early, @Nullable Expression lifted) implements KeyFilter {
        @Override
        public Optional<Step> earlyCopy() {
            return Declarations.capturesOnlyData(predicate)
                    ? Optional.of(new FilterKeys(predicate, true, lifted))
                    : Optional.empty();
        }
    }

    /** Keeps the rows of one key. */
    record MatchKey(@Nullable Object key, @Nullable Expression lifted) implements KeyFilter {
        /** Whole numbers of different widths are one key, though {@code equals} tells them apart. */
        @Override
        public @Nullable Expression liftedFor(Class<?> keyType) {
            return key instanceof Number && keyType != key.getClass() ? null : lifted;
        }

        @Override
        public Optional<Step> earlyCopy() {
            return Optional.of(this);
        }
    }

    /** Drops rows that cannot match in a join, by a bitmap or else a Bloom filter of the other side's keys. */
    record KeepKeys(@Nullable KeyBitmap bitmap, @Nullable BloomFilter bloom) implements KeyFilter {}

    /** Runs a {@link DoFn}. Each worker makes one for each of these steps, which it tells apart by identity. */
    record ParallelDo(Fn0<? extends DoFn<?, ?>> factory) implements Step {}

    /** Keeps each row by a draw that depends only on the seed and the row's place in the input. */
    record Sample(double fraction, long seed) implements Step {
        @Override
        public boolean atMostOne() {
            return true;
        }

        @Override
        public boolean dependsOnPosition() {
            return true;
        }
    }

    /** Pairs each value with a random number that depends only on its place. Those with the k least are a uniform sample. */
    record Draw() implements Step {
        @Override
        public boolean dependsOnPosition() {
            return true;
        }
    }

    /** Pairs each value with its index. The position of each unit must be the number of rows before it. */
    record Index() implements Step {}

    /** Keeps the first {@code count} rows in an order from each unit, so that a sort with a limit sees few. */
    record Smallest(int count, SortOrder order) implements Step {}

    /**
     * Joins each row to a side that was copied to every worker, so the rows stay where they are and in their order.
     *
     * @param copiedIsLeft whether the copied side is the join's left, and the rows its right
     */
    record JoinCopy(List<UnitInput.FromPart> copied, boolean copiedIsLeft, Joiner joiner) implements Step {}

    /** A step of checked mode, which lies above the compiler and so makes its own sink. */
    non-sealed interface Custom extends Step {
        RowSink open(RowSink next);
    }
}
