package dev.windrow;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.plan.Node;
import dev.windrow.internal.plan.Operation;
import org.jspecify.annotations.Nullable;

/** Keyed values that can still be sorted. Filters and changes of layout keep them so, and {@link Keyed#regroup} restores it. */
public final class Grouped<K extends @Nullable Object, V extends @Nullable Object> extends Keyed<K, V> {
    Grouped(Context context, Node node) {
        super(context, node);
    }

    /**
     * Sorts each key's values by the first ordering, with ties broken by the next. The sort is stable, is part of
     * the shuffle, and spills, so a key's values may be larger than memory.
     */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final Keyed<K, V> sort(Ordering<? super V> first, Ordering<? super V>... then) {
        return then(new Operation.SortValues(SortOrder.of(Checks.present(first, "The ordering"), then)), "sort");
    }

    /** As {@link #sort}, by the natural order of a key. */
    public Keyed<K, V> sortBy(Fn<? super V, ?> keyFunction) {
        return then(new Operation.SortValues(SortOrder.byKey(Checks.present(keyFunction, "The function"))), "sortBy");
    }

    @Override
    public Grouped<K, V> filterKeys(Pred<? super K> predicate) {
        return super.filterKeys(predicate).regroup();
    }

    @Override
    public Grouped<K, V> filter(Pred2<? super K, ? super V> predicate) {
        return super.filter(predicate).regroup();
    }

    @Override
    public Grouped<K, V> withReducers(int partitions) {
        return super.withReducers(partitions).regroup();
    }

    @Override
    public Grouped<K, V> forceToReducers() {
        return super.forceToReducers().regroup();
    }

    @Override
    public Grouped<K, V> partitionBy(Partitioner partitioner) {
        return super.partitionBy(partitioner).regroup();
    }

    @Override
    public Grouped<K, V> partitionBy(int partitions, Fn<? super K, Integer> function) {
        return super.partitionBy(partitions, function).regroup();
    }

    @Override
    public Grouped<K, V> union(Keyed<K, V> other) {
        return super.union(other).regroup();
    }

    @Override
    public Grouped<K, V> cache() {
        return super.cache().regroup();
    }

    @Override
    public Grouped<K, V> uncache() {
        super.uncache();
        return this;
    }

    @Override
    public Grouped<K, V> named(String name) {
        return super.named(name).regroup();
    }
}
