package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.group.Groups;
import dev.windrow.internal.operator.group.ValueBuffer;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.UnitInput;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins two streams of groups that are in the same key order. A template for {@code Specializer}. */
public final class MergeJoinReader implements UnitReader {
    private final Groups.Reader lefts;
    private final Groups.Reader rights;
    private final CallSite site;
    private final Joiner.Kind kind;
    /** Null unless it is an as-of join. */
    private final @Nullable LatestValue latest;

    private final Matches matches;
    private final ValueBuffer rightValues;
    private final Coder coder;

    MergeJoinReader(
            Groups.Reader lefts,
            Groups.Reader rights,
            Joiner.Kind kind,
            Boolean asOf,
            Matches matches,
            CallSite site,
            Worker worker) {
        this.lefts = lefts;
        this.rights = rights;
        this.site = site;
        this.kind = kind;
        this.latest = asOf ? new LatestValue(worker.newCoder()) : null;
        this.matches = matches;
        this.rightValues = new ValueBuffer(worker);
        this.coder = worker.newCoder();
    }

    @Override
    public void read(UnitInput input) {
        if (!(input instanceof UnitInput.Numbered numbered)) {
            return;
        }
        List<UnitInput> sides = ((UnitInput.Sequence) numbered.input()).inputs();
        try {
            merge(lefts.read(sides.get(0)), rights.read(sides.get(1)), (int) numbered.number());
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        } finally {
            lefts.clear();
            rights.clear();
        }
    }

    private void merge(Groups left, Groups right, int results) {
        boolean matched = (results & StageSource.MergeJoin.MATCHED) != 0 && kind != Joiner.Kind.ANTI;
        boolean leftOnly = (results & StageSource.MergeJoin.LEFT_ONLY) != 0 && kind.keepsLeft();
        boolean rightOnly = (results & StageSource.MergeJoin.RIGHT_ONLY) != 0 && kind.keepsRight();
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
        if (latest != null) {
            latest.clear();
        }
        left.finish();
        right.finish();
    }

    private void joinKey(@Nullable Groups left, @Nullable Groups right) {
        Object key = Objects.requireNonNull(left != null ? left : right).key();
        if (kind == Joiner.Kind.COGROUP) {
            buffer(right);
            matches.cogroup(key, left == null ? Collections.emptyIterator() : left.values(), rightValues.view());
        } else if (left == null) {
            while (Objects.requireNonNull(right).hasRow()) {
                matches.rightOnly(key, right.takeValue());
            }
        } else if (right == null || kind == Joiner.Kind.SEMI) {
            while (left.hasRow()) {
                matches.leftOnly(key, left.takeValue());
            }
        } else if (latest != null) {
            pairWithLatest(key, left, right, latest);
        } else {
            pair(key, left, right);
        }
    }

    private void pairWithLatest(@Nullable Object key, Groups left, Groups right, LatestValue match) {
        match.clear();
        while (left.hasRow()) {
            NoInline.pass(match, left, right);
            if (match.isFound()) {
                matches.both(key, left.takeValue(), coder.copy(match.value()));
            } else {
                matches.leftOnly(key, left.takeValue());
            }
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
