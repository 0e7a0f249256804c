package dev.windrow.internal.operator.join;

import dev.windrow.Fn;
import dev.windrow.Fn2;
import dev.windrow.Fn3;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.group.LazyValues;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.order.NaturalOrder;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An as-of join, as the function of a cogroup whose sides are sorted by their times.
 *
 * @param bySortKeys whether {@link MergeJoinReader} matches the rows by their sort keys, in place of this function
 */
public record AsOfMatcher(Fn<?, ?> leftTime, Fn<?, ?> rightTime, Fn2<?, ?, ?> function, boolean bySortKeys)
        implements Fn3<Object, Iterator<?>, Iterable<?>, Iterator<?>> {

    /** What a worker keeps from key to key. */
    private record Tools(Coder coder, NaturalOrder order) implements AutoCloseable {
        @Override
        public void close() {}
    }

    private record Timed(Object time, @Nullable Object value) {}

    public AsOfMatcher usingSortKeys() {
        return new AsOfMatcher(leftTime, rightTime, function, true);
    }

    @Override
    public Iterator<?> apply(Object key, Iterator<?> lefts, Iterable<?> rights) {
        Worker worker = Objects.requireNonNull(Worker.current());
        Tools tools = worker.resource(this, () -> new Tools(worker.newCoder(), new NaturalOrder(worker.newCoder())));
        Iterator<?> candidates = rights.iterator();
        return new LazyValues() {
            private @Nullable Timed latest;
            private @Nullable Timed ahead;

            @Override
            protected @Nullable Object find() throws Exception {
                if (!lefts.hasNext()) {
                    return END;
                }
                Object left = lefts.next();
                // Null times sort first, so nothing has matched yet when they come.
                Object time = leftTime.apply(Casts.as(left));
                while (time != null
                        && lookAhead()
                        && isAtOrBefore(Objects.requireNonNull(ahead).time(), time, tools)) {
                    latest = ahead;
                    ahead = null;
                }
                return function.apply(Casts.as(left), Casts.as(match(latest, tools.coder())));
            }

            private boolean lookAhead() throws Exception {
                while (ahead == null && candidates.hasNext()) {
                    Object right = candidates.next();
                    Object time = rightTime.apply(Casts.as(right));
                    ahead = time == null ? null : new Timed(time, right);
                }
                return ahead != null;
            }
        };
    }

    /** The natural order would put a date and an instant in the order of their classes. */
    private static boolean isAtOrBefore(Object right, Object left, Tools tools) {
        if (right.getClass() != left.getClass() && !kind(right).equals(kind(left))) {
            throw new Failure("The left time is a " + left.getClass().getName() + " and the right time a "
                    + right.getClass().getName() + ". Convert one, so that both are of one type.");
        }
        return tools.order().compare(left, right) >= 0;
    }

    private static Class<?> kind(Object time) {
        if (time instanceof Long || time instanceof Integer || time instanceof Short || time instanceof Byte) {
            return Long.class;
        }
        return time instanceof Enum<?> constant ? constant.getDeclaringClass() : time.getClass();
    }

    private static Optional<Object> match(@Nullable Timed latest, Coder coder) {
        if (latest == null) {
            return Optional.empty();
        } else if (latest.value() == null) {
            throw new Failure("The matching right value is null, which an Optional would show as no match."
                    + " Filter out the nulls first, or put the values in a record.");
        }
        return Optional.ofNullable(coder.copy(latest.value()));
    }
}
