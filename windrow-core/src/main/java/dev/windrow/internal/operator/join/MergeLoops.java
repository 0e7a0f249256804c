package dev.windrow.internal.operator.join;

import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.group.Groups;
import dev.windrow.internal.operator.group.ValueBuffer;
import dev.windrow.internal.operator.row.EncodedRow;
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
            int order = !hasRight ? -1 : !hasLeft ? 1 : left.key().compareKey(right.key());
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
    }

    private void joinKey(@Nullable Groups left, @Nullable Groups right) {
        Object key = Objects.requireNonNull(left != null ? left : right).key().key();
        if (kind == JoinKind.COGROUP) {
            buffer(right);
            matches.cogroup(key, left == null ? Collections.emptyIterator() : left.values(), rightValues.view());
        } else if (left == null) {
            while (Objects.requireNonNull(right).hasRow()) {
                matches.rightOnly(key, right.takeRow().value());
            }
        } else if (right == null || kind == JoinKind.SEMI) {
            while (left.hasRow()) {
                matches.leftOnly(key, left.takeRow().value());
            }
        } else {
            pair(key, left, right);
        }
    }

    private void pair(@Nullable Object key, Groups left, Groups right) {
        EncodedRow firstRow = right.takeRow();
        int firstLength = firstRow.length();
        Object first = firstRow.value();
        if (!right.hasRow()) {
            boolean shared = coder.isImmutable(first);
            while (left.hasRow()) {
                matches.both(key, left.takeRow().value(), shared ? first : coder.copy(first));
            }
            return;
        }
        rightValues.clear();
        rightValues.add(first, heapBytes(firstLength));
        append(right);
        while (left.hasRow()) {
            Object value = left.takeRow().value();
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
            EncodedRow row = right.takeRow();
            rightValues.add(row.value(), heapBytes(row.length()));
        }
    }

    /** A generous guess at a decoded value's size, which is cheaper than measuring it. */
    private static long heapBytes(int encodedBytes) {
        return 32 + 8L * encodedBytes;
    }
}
