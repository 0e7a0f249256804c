package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Joiner;
import org.jspecify.annotations.Nullable;

/** Looks each row up in a table of the other side. A template for {@code Specializer}. */
public final class ProbeSink implements RowSink {
    private final Joiner.Kind kind;
    private final boolean tableIsLeft;
    private final JoinSide side;
    private final Worker worker;
    private final Matches matches;
    private final CallSite site;
    private final KeyEncoder keys;
    private final Coder rowCoder;
    private final Coder tableCoder;

    ProbeSink(Joiner.Kind kind, Boolean tableIsLeft, JoinSide side, Matches matches, CallSite site, Worker worker) {
        this.kind = kind;
        this.tableIsLeft = tableIsLeft;
        this.side = side;
        this.worker = worker;
        this.matches = matches;
        this.site = site;
        this.keys = new KeyEncoder(worker.newCoder(), worker.keyHash());
        this.rowCoder = worker.newCoder();
        this.tableCoder = worker.newCoder();
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        try {
            JoinTable table = side.objects(worker);
            keys.set(key);
            int slot = table.index.find(keys);
            if (kind == Joiner.Kind.COGROUP) {
                matches.cogroup(key, value, table.valuesOf(slot, tableCoder));
            } else if (slot < 0) {
                unmatched(key, value);
            } else if (kind == Joiner.Kind.SEMI) {
                matches.leftOnly(key, value);
            } else if (kind != Joiner.Kind.ANTI) {
                pair(key, value, table, table.start(slot), table.start(slot + 1));
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    private void unmatched(@Nullable Object key, @Nullable Object value) {
        if (tableIsLeft && kind.keepsRight()) {
            matches.rightOnly(key, value);
        } else if (!tableIsLeft && kind.keepsLeft()) {
            matches.leftOnly(key, value);
        }
    }

    private void pair(@Nullable Object key, @Nullable Object value, JoinTable table, int from, int to) {
        boolean shared = to - from > 1 && rowCoder.isImmutable(value);
        for (int i = from; i < to; i++) {
            Object own = shared || i + 1 == to ? value : rowCoder.copy(value);
            Object other = table.value(i, tableCoder);
            matches.both(key, tableIsLeft ? other : own, tableIsLeft ? own : other);
        }
    }
}
