package dev.windrow.internal.operator.join;

import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.group.Groups;
import dev.windrow.internal.operator.group.ValueBuffer;
import dev.windrow.internal.operator.task.Worker;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The loops of a merge join. A template for {@link ClassCopies}. */
final class MergeLoops implements Merger {
    private final JoinKind kind;
    private final Matches matches;
    private final ValueBuffer rightValues;
    private final Coder coder;

    MergeLoops(JoinKind kind, Matches matches, Worker worker) {
        this.kind = kind;
        this.matches = matches;
        this.rightValues = new ValueBuffer(worker);
        this.coder = worker.newCoder();
    }

    @Override
    public void merge(Groups left, Groups right, int results) {
        boolean matched = (results & JoinFeed.MATCHED) != 0 && kind != JoinKind.ANTI;
        boolean leftOnly = (results & JoinFeed.LEFT_ONLY) != 0 && kind.keepsLeft();
        boolean rightOnly = (results & JoinFeed.RIGHT_ONLY) != 0 && kind.keepsRight();
        boolean hasLeft = left.nextKey();
        boolean hasRight = right.nextKey();
        while (hasLeft ? hasRight || leftOnly : hasRight && rightOnly) {
            int order = !hasRight ? -1 : !hasLeft ? 1 : left.compareKey(right);
            if (order == 0 ? matched : order < 0 ? leftOnly : rightOnly) {
                joinKey(order <= 0 ? left : null, order >= 0 ? right : null);
            }
            if (order <= 0) {
                hasLeft = left.nextKey();
            }
            if (order >= 0) {
                hasRight = right.nextKey();
            }
        }
        rightValues.clear();
        left.finish();
        right.finish();
    }

    private void joinKey(@Nullable Groups left, @Nullable Groups right) {
        Object key = Objects.requireNonNull(left != null ? left : right).key();
        if (kind == JoinKind.COGROUP) {
            buffer(right);
            matches.cogroup(key, left == null ? Collections.emptyIterator() : left.values(), rightValues.view());
        } else if (left == null) {
            while (Objects.requireNonNull(right).hasRow()) {
                matches.rightOnly(key, right.takeValue());
            }
        } else if (right == null || kind == JoinKind.SEMI) {
            while (left.hasRow()) {
                matches.leftOnly(key, left.takeValue());
            }
        } else {
            pair(key, left, right);
        }
    }

    private void pair(@Nullable Object key, Groups left, Groups right) {
        Object first = right.takeValue();
        if (!right.hasRow()) {
            boolean shared = coder.isImmutable(first);
            while (left.hasRow()) {
                matches.both(key, left.takeValue(), shared ? first : coder.copy(first));
            }
            return;
        }
        rightValues.clear();
        rightValues.add(first, coder.heapBytes(first));
        append(right);
        while (left.hasRow()) {
            Object value = left.takeValue();
            boolean shared = coder.isImmutable(value);
            for (Object other : rightValues) {
                matches.both(key, shared ? value : coder.copy(value), other);
            }
        }
    }

    private void buffer(@Nullable Groups right) {
        rightValues.clear();
        if (right != null) {
            append(right);
        }
    }

    private void append(Groups right) {
        while (right.hasRow()) {
            Object value = right.takeValue();
            rightValues.add(value, right.heapBytes(value));
        }
    }
}
