package dev.windrow.internal.api;

import dev.windrow.Fn;
import dev.windrow.Fn0;
import dev.windrow.Fn2;
import dev.windrow.Fn3;
import dev.windrow.Fn4;
import dev.windrow.Grouped;
import dev.windrow.HashPartitioner;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Partitioner;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.Pred2;
import dev.windrow.ValueWindow;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Semigroup;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.logical.ValueSorting;
import dev.windrow.internal.operator.join.AsOfMatcher;
import dev.windrow.internal.operator.join.ThreeWayCogroup;
import dev.windrow.internal.operator.row.UniqueKeys;
import dev.windrow.internal.operator.sort.KeyRanges;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.Step;
import dev.windrow.internal.stage.TypedAggregation;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keyed values as a node of their context's plan. Only the static type says whether they may still be sorted. */
public final class KeyedImpl<K extends @Nullable Object, V extends @Nullable Object> extends Grouped<K, V> {
    private final ContextImpl context;
    private final Node node;
    private final Map<Integer, KeyRanges> ranges = new HashMap<>();

    KeyedImpl(ContextImpl context, Node node) {
        this.context = context;
        this.node = node;
    }

    public static <K extends @Nullable Object, V extends @Nullable Object> KeyedImpl<K, V> of(
            Keyed<K, V> keyed, String name) {
        return Casts.as(Checks.own(keyed, KeyedImpl.class, name));
    }

    public ContextImpl context() {
        return context;
    }

    public Node node() {
        return node;
    }

    @Override
    protected Keyed<K, V> sorted(Ordering<? super V> ordering) {
        return then(new Operation.SortValues(SortOrder.of(ordering)), "sort");
    }

    @Override
    public Keyed<K, V> sortBy(Fn<? super V, ?> keyFunction) {
        return then(new Operation.SortValues(SortOrder.byKey(Checks.present(keyFunction, "The function"))), "sortBy");
    }

    @Override
    public Grouped<K, V> filterKeys(Pred<? super K> predicate) {
        return keyed(node.then(
                new Step.FilterKeys(Checks.present(predicate, "The function"), false, null),
                CallSite.of("filterKeys")));
    }

    @Override
    public Grouped<K, V> filter(Pred2<? super K, ? super V> predicate) {
        return step(Step.Kind.FILTER_PAIRS, predicate, "filter");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> mapValues(Fn<? super V, ? extends R> function) {
        return step(Step.Kind.MAP, function, "mapValues");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> flatMapValues(
            Fn<? super V, ? extends Iterable<? extends R>> function) {
        return step(Step.Kind.FLAT_MAP, function, "flatMapValues");
    }

    @Override
    public Keyed<K, V> reduce(Fn2<? super V, ? super V, ? extends V> function) {
        return combined(new Aggregation.Reduce(Checks.present(function, "The function")), "reduce");
    }

    @Override
    public Keyed<K, V> sum(Semigroup<V> semigroup) {
        return combined(Aggregation.sum(Checks.present(semigroup, "The semigroup")), "sum");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> aggregate(Aggregator<? super V, R> aggregator) {
        TypedAggregation<?, ?> typed = TypedAggregation.of(Checks.present(aggregator, "The aggregator"));
        return typed.combines()
                ? combined(typed.aggregation(), "aggregate")
                : streamed(new GroupOperation.Aggregate(typed.aggregation()), "aggregate");
    }

    @Override
    public Keyed<K, Long> count() {
        return combined(Aggregation.Simple.COUNT, "count");
    }

    @Override
    public Keyed<K, V> head() {
        return then(new Operation.Aggregate(Aggregation.Simple.FIRST, true), "head");
    }

    @Override
    public Keyed<K, List<V>> sortedTake(int k, Ordering<? super V> ordering) {
        return smallest(k, SortOrder.of(Checks.present(ordering, "The ordering")), "sortedTake");
    }

    @Override
    public Keyed<K, List<V>> sortedReverseTake(int k, Ordering<? super V> ordering) {
        return smallest(
                k, SortOrder.of(Checks.present(ordering, "The ordering")).reversed(), "sortedReverseTake");
    }

    @Override
    public Keyed<K, List<V>> sortWithTake(int k, Pred2<? super V, ? super V> lessThan) {
        Checks.present(lessThan, "The function");
        Ordering<V> ordering = Ordering.of(
                (V left, V right) -> Boolean.compare(lessThan.test(right, left), lessThan.test(left, right)));
        return smallest(k, SortOrder.of(ordering), "sortWithTake");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> mapGroup(
            Fn2<? super K, ? super Iterator<V>, ? extends Iterator<? extends R>> function) {
        return streamed(
                new GroupOperation.Call(GroupOperation.Kind.MAP_GROUP, Checks.present(function, "The function")),
                "mapGroup");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> mapValueStream(
            Fn<? super Stream<V>, ? extends Stream<? extends R>> function) {
        return streamed(
                new GroupOperation.Call(GroupOperation.Kind.MAP_VALUE_STREAM, Checks.present(function, "The function")),
                "mapValueStream");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> reduceGroup(
            Fn2<? super K, ? super Iterator<V>, ? extends R> function) {
        return streamed(
                new GroupOperation.Call(GroupOperation.Kind.REDUCE_GROUP, Checks.present(function, "The function")),
                "reduceGroup");
    }

    @Override
    public Keyed<K, List<V>> splitWhen(Pred2<? super V, ? super V> startsRun) {
        return streamed(
                new GroupOperation.Call(GroupOperation.Kind.SPLIT_WHEN, Checks.present(startsRun, "The function")),
                "splitWhen");
    }

    @Override
    public Keyed<K, V> take(long count) {
        return streamed(new GroupOperation.Take(Arguments.atLeast(0, count, "The count")), "take");
    }

    @Override
    public Keyed<K, V> drop(long count) {
        return streamed(new GroupOperation.Drop(Arguments.atLeast(0, count, "The count")), "drop");
    }

    @Override
    public Keyed<K, V> takeWhile(Pred<? super V> predicate) {
        return streamed(
                new GroupOperation.Call(GroupOperation.Kind.TAKE_WHILE, Checks.present(predicate, "The function")),
                "takeWhile");
    }

    @Override
    public Keyed<K, V> dropWhile(Pred<? super V> predicate) {
        return streamed(
                new GroupOperation.Call(GroupOperation.Kind.DROP_WHILE, Checks.present(predicate, "The function")),
                "dropWhile");
    }

    @Override
    public Keyed<K, V> reduceLeft(Fn2<? super V, ? super V, ? extends V> function) {
        return streamed(
                new GroupOperation.Call(GroupOperation.Kind.REDUCE_LEFT, Checks.present(function, "The function")),
                "reduceLeft");
    }

    @Override
    public Keyed<K, V> sumLeft(Semigroup<V> semigroup) {
        return streamed(
                new GroupOperation.Call(GroupOperation.Kind.SUM_LEFT, Checks.present(semigroup, "The semigroup")),
                "sumLeft");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> foldLeft(
            Fn0<? extends R> start, Fn2<? super R, ? super V, ? extends R> function) {
        return streamed(
                new GroupOperation.FoldLeft(
                        Checks.present(start, "The supplier"), Checks.present(function, "The function")),
                "foldLeft");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> scanLeft(
            Fn0<? extends R> start, Fn2<? super R, ? super V, ? extends R> function) {
        return streamed(
                new GroupOperation.ScanLeft(
                        Checks.present(start, "The supplier"), Checks.present(function, "The function")),
                "scanLeft");
    }

    @Override
    public <R extends @Nullable Object> Keyed<K, R> mapWindow(
            Fn2<? super V, ? super ValueWindow<V>, ? extends R> function) {
        Checks.present(function, "The function");
        return streamed(
                new GroupOperation.Windowed(function, requireSorted("mapWindow").order(), false), "mapWindow");
    }

    @Override
    public <A extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> running(
            Aggregator<? super V, A> aggregator, Fn2<? super V, ? super A, ? extends R> function) {
        return moving(GroupOperation.Moving.UNBOUNDED, aggregator, function, "running");
    }

    @Override
    public <A extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> sliding(
            int n, Aggregator<? super V, A> aggregator, Fn2<? super V, ? super A, ? extends R> function) {
        return moving(Arguments.atLeast(1, n, "The window's length"), aggregator, function, "sliding");
    }

    @Override
    public Keyed<K, List<V>> toList() {
        return streamed(new GroupOperation.ToList(), "toList");
    }

    @Override
    public <W extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> cogroup(
            Keyed<K, W> smaller,
            Fn3<? super K, ? super Iterator<V>, ? super Iterable<W>, ? extends Iterator<? extends R>> function) {
        return joined(smaller, Joiner.Kind.COGROUP, function, false, "cogroup");
    }

    @Override
    public <W extends @Nullable Object, X extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> cogroup(
            Keyed<K, W> second,
            Keyed<K, X> third,
            Fn4<
                            ? super K,
                            ? super Iterator<V>,
                            ? super Iterable<W>,
                            ? super Iterable<X>,
                            ? extends Iterator<? extends R>>
                    function) {
        ThreeWayCogroup all = new ThreeWayCogroup(Checks.present(function, "The function"));
        Keyed<K, Object> others = keyed(context.nodeOf(second))
                .joined(third, Joiner.Kind.COGROUP, new ThreeWayCogroup.Tagging(), false, "cogroup");
        return joined(others, Joiner.Kind.COGROUP, all, false, "cogroup");
    }

    @Override
    public <W, R extends @Nullable Object> Keyed<K, R> asOfJoin(
            Keyed<K, W> other,
            Fn<? super V, ?> leftTime,
            Fn<? super W, ?> rightTime,
            Fn2<? super V, ? super Optional<W>, ? extends R> function) {
        AsOfMatcher matcher = new AsOfMatcher(
                Checks.present(leftTime, "The left time's function"),
                Checks.present(rightTime, "The right time's function"),
                Checks.present(function, "The function"),
                false);
        Keyed<K, W> rights =
                keyed(context.nodeOf(other)).then(new Operation.SortValues(SortOrder.byKey(rightTime)), "asOfJoin");
        return then(new Operation.SortValues(SortOrder.byKey(leftTime)), "asOfJoin")
                .joined(rights, Joiner.Kind.COGROUP, matcher, false, "asOfJoin");
    }

    @Override
    public <W extends @Nullable Object> Keyed<K, Pair<V, W>> join(Keyed<K, W> other) {
        return join(other, pairs());
    }

    @Override
    public <W extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> join(
            Keyed<K, W> other, Fn2<? super V, ? super W, ? extends R> function) {
        return joined(other, Joiner.Kind.INNER, function, false, "join");
    }

    @Override
    public <W> Keyed<K, Pair<V, Optional<W>>> leftJoin(Keyed<K, W> other) {
        return leftJoin(other, pairs());
    }

    @Override
    public <W, R extends @Nullable Object> Keyed<K, R> leftJoin(
            Keyed<K, W> other, Fn2<? super V, ? super Optional<W>, ? extends R> function) {
        return joined(other, Joiner.Kind.LEFT, function, false, "leftJoin");
    }

    @Override
    public <W extends @Nullable Object> Keyed<K, Pair<Optional<V>, W>> rightJoin(Keyed<K, W> other) {
        return rightJoin(other, pairs());
    }

    @Override
    public <W extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> rightJoin(
            Keyed<K, W> other, Fn2<? super Optional<V>, ? super W, ? extends R> function) {
        return joined(other, Joiner.Kind.RIGHT, function, false, "rightJoin");
    }

    @Override
    public <W> Keyed<K, Pair<Optional<V>, Optional<W>>> outerJoin(Keyed<K, W> other) {
        return outerJoin(other, pairs());
    }

    @Override
    public <W, R extends @Nullable Object> Keyed<K, R> outerJoin(
            Keyed<K, W> other, Fn2<? super Optional<V>, ? super Optional<W>, ? extends R> function) {
        return joined(other, Joiner.Kind.OUTER, function, false, "outerJoin");
    }

    @Override
    public <W extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> leftJoinOrNull(
            Keyed<K, W> other, Fn2<? super V, ? super @Nullable W, ? extends R> function) {
        return joinedOrNull(other, Joiner.Kind.LEFT, Casts.as(function), "leftJoinOrNull");
    }

    @Override
    public <W extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> rightJoinOrNull(
            Keyed<K, W> other, Fn2<? super @Nullable V, ? super W, ? extends R> function) {
        return joinedOrNull(other, Joiner.Kind.RIGHT, Casts.as(function), "rightJoinOrNull");
    }

    @Override
    public <W extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> outerJoinOrNull(
            Keyed<K, W> other, Fn2<? super @Nullable V, ? super @Nullable W, ? extends R> function) {
        return joinedOrNull(other, Joiner.Kind.OUTER, Casts.as(function), "outerJoinOrNull");
    }

    @Override
    public Keyed<K, V> semiJoin(Keyed<K, ?> other) {
        return filteredBy(other, Joiner.Kind.SEMI, "semiJoin");
    }

    @Override
    public Keyed<K, V> antiJoin(Keyed<K, ?> other) {
        return filteredBy(other, Joiner.Kind.ANTI, "antiJoin");
    }

    @Override
    public <W extends @Nullable Object> Keyed<K, Pair<V, W>> hashJoin(Keyed<K, W> smaller) {
        return hashJoin(smaller, pairs());
    }

    @Override
    public <W extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> hashJoin(
            Keyed<K, W> smaller, Fn2<? super V, ? super W, ? extends R> function) {
        return joined(smaller, Joiner.Kind.INNER, function, true, "hashJoin");
    }

    @Override
    public <W> Keyed<K, Pair<V, Optional<W>>> hashLeftJoin(Keyed<K, W> smaller) {
        return hashLeftJoin(smaller, pairs());
    }

    @Override
    public <W, R extends @Nullable Object> Keyed<K, R> hashLeftJoin(
            Keyed<K, W> smaller, Fn2<? super V, ? super Optional<W>, ? extends R> function) {
        return joined(smaller, Joiner.Kind.LEFT, function, true, "hashLeftJoin");
    }

    @Override
    public <W extends @Nullable Object, R extends @Nullable Object> Keyed<K, R> hashCogroup(
            Keyed<K, W> smaller,
            Fn3<? super K, ? super V, ? super Iterable<W>, ? extends Iterator<? extends R>> function) {
        return joined(smaller, Joiner.Kind.COGROUP, function, true, "hashCogroup");
    }

    @Override
    public Grouped<K, V> withReducers(int partitions) {
        return arranged(new HashPartitioner(Arguments.partitions(partitions, 1)), "withReducers");
    }

    @Override
    public Grouped<K, V> forceToReducers() {
        return then(new Operation.Arrange(null, true), "forceToReducers");
    }

    @Override
    public Grouped<K, V> partitionBy(Partitioner partitioner) {
        Arguments.partitions(Checks.present(partitioner, "The partitioner").numPartitions(), 1);
        return arranged(partitioner, "partitionBy");
    }

    @Override
    public Grouped<K, V> partitionBy(int partitions, Fn<? super K, Integer> function) {
        return partitionBy(new FunctionPartitioner(partitions, Checks.present(function, "The function"), null));
    }

    @Override
    public int numPartitions() {
        return context.environment().layouts().of(node).partitions();
    }

    @Override
    public Grouped<K, V> union(Keyed<K, V> other) {
        return keyed(new Node(new Operation.Union(), List.of(node, context.nodeOf(other)), CallSite.of("union")));
    }

    @Override
    public Grouped<K, V> cache() {
        return then(new Operation.Cache(), "cache");
    }

    @Override
    public Grouped<K, V> uncache() {
        context.uncache(node);
        return this;
    }

    @Override
    public Grouped<K, V> named(String name) {
        return keyed(node.named(Checks.present(name, "The name")));
    }

    @Override
    public Grouped<K, V> regroup() {
        return new KeyedImpl<>(context, node);
    }

    @Override
    public Pipe<Pair<K, V>> toPipe() {
        return exit(pairs(), CallSite.of("toPipe"));
    }

    @Override
    public Pipe<K> keys() {
        return exit((key, value) -> key, CallSite.of("keys"));
    }

    @Override
    public Pipe<V> values() {
        return exit((key, value) -> value, CallSite.of("values"));
    }

    @Override
    public <R extends @Nullable Object> Pipe<R> map(Fn2<? super K, ? super V, ? extends R> function) {
        return exit(function, CallSite.of("map"));
    }

    @Override
    public <R extends @Nullable Object> Pipe<R> flatMap(
            Fn2<? super K, ? super V, ? extends Iterable<? extends R>> function) {
        CallSite site = CallSite.of("flatMap");
        Fn<Iterable<?>, Iterable<?>> each = rows -> rows;
        return exit(function, site).then(Step.Kind.FLAT_MAP, each, site);
    }

    @Override
    public List<Pair<K, V>> collect() {
        return collect(node, pairs(), CallSite.of("collect"));
    }

    @Override
    public Map<K, V> toMap() {
        CallSite site = CallSite.of("toMap");
        List<Pair<K, V>> pairs = collect(node, pairs(), site);
        try {
            return UniqueKeys.toMap(pairs, context.environment().codecs().newCoder());
        } catch (Failure e) {
            throw e.at(site).forCaller();
        }
    }

    @Override
    public List<V> lookup(K key) {
        CallSite site = CallSite.of("lookup");
        return collect(
                node.then(new Step.MatchKey(key, null), site).then(new Operation.Lookup(key), site),
                (unused, value) -> value,
                site);
    }

    @Override
    public String explain() {
        return toPipe().explain();
    }

    /** The partitioner that has placed the keys, as the plan holds it. */
    public Optional<Partitioner> placement() {
        return Optional.ofNullable(context.environment().layouts().of(node).partitioner());
    }

    public Partitioner defaultPartitioner(List<Keyed<?, ?>> others) {
        List<Node> nodes = new ArrayList<>(List.of(node));
        others.forEach(other -> nodes.add(context.nodeOf(other)));
        return context.environment().layouts().defaultPartitioner(nodes);
    }

    /** One object for each count, so that range partitioners made from this are equal without being sampled. */
    KeyRanges ranges(int count, CallSite site) {
        Node keys = this.<K>exit((key, value) -> key, site).node();
        synchronized (ranges) {
            return ranges.computeIfAbsent(
                    count,
                    unused -> new KeyRanges(
                            count, () -> context.actions(site).sample(keys, KeyRanges.sampleSize(count))));
        }
    }

    private <R extends @Nullable Object> KeyedImpl<K, R> then(Operation operation, String name) {
        return keyed(node.then(operation, CallSite.of(name)));
    }

    private <R extends @Nullable Object> KeyedImpl<K, R> keyed(Node next) {
        return new KeyedImpl<>(context, next);
    }

    private <R extends @Nullable Object> KeyedImpl<K, R> step(Step.Kind kind, Serializable function, String name) {
        return keyed(node.then(kind, Checks.present(function, "The function"), CallSite.of(name)));
    }

    private <R extends @Nullable Object> Keyed<K, R> combined(Aggregation aggregation, String name) {
        return then(new Operation.Aggregate(aggregation, false), name);
    }

    private Keyed<K, List<V>> smallest(int k, SortOrder order, String name) {
        Arguments.atLeast(1, k, "k");
        return combined(new Aggregation.Smallest(k, order), name);
    }

    private <R extends @Nullable Object> Keyed<K, R> streamed(GroupOperation function, String name) {
        return then(new Operation.MapGroups(function), name);
    }

    private <R extends @Nullable Object> Keyed<K, R> moving(
            long length, Aggregator<?, ?> aggregator, Fn2<?, ?, ?> function, String name) {
        Aggregation aggregation = TypedAggregation.of(Checks.present(aggregator, "The aggregator"))
                .aggregation();
        Checks.present(function, "The function");
        requireSorted(name);
        return streamed(new GroupOperation.Moving(length, aggregation, function), name);
    }

    private ValueSorting requireSorted(String name) {
        return ValueSorting.of(node)
                .orElseThrow(() -> new Failure("It goes by the order of each key's values, but they are not sorted."
                                + " Call sortBy or sort first, after regroup() if need be.")
                        .at(CallSite.of(name))
                        .forCaller());
    }

    private KeyedImpl<K, V> arranged(Partitioner partitioner, String name) {
        return then(new Operation.Arrange(partitioner, false), name);
    }

    private <R extends @Nullable Object> Keyed<K, R> joined(
            Keyed<K, ?> other, Joiner.Kind kind, Serializable function, boolean copiesRight, String name) {
        Operation join = new Operation.Join(new Joiner(kind, Checks.present(function, "The function")), copiesRight);
        return keyed(new Node(join, List.of(node, context.nodeOf(other)), CallSite.of(name)));
    }

    /** A side that may be missing goes through the join inside an Optional of its own, which is never null. */
    private <R extends @Nullable Object> Keyed<K, R> joinedOrNull(
            Keyed<K, ?> other, Joiner.Kind kind, Fn2<@Nullable Object, @Nullable Object, R> function, String name) {
        Checks.present(function, "The function");
        CallSite site = CallSite.of(name);
        Fn<@Nullable Object, Optional<Object>> wrap = Optional::ofNullable;
        boolean leftWrapped = kind.keepsRight();
        boolean rightWrapped = kind.keepsLeft();
        Fn2<@Nullable Object, @Nullable Object, R> unwrapping = (left, right) -> function.apply(
                Casts.as(leftWrapped ? unwrap(left) : left), Casts.as(rightWrapped ? unwrap(right) : right));
        Node rightRows = context.nodeOf(other);
        return keyed(new Node(
                new Operation.Join(new Joiner(kind, unwrapping), false),
                List.of(
                        leftWrapped ? node.then(Step.Kind.MAP, wrap, site) : node,
                        rightWrapped ? rightRows.then(Step.Kind.MAP, wrap, site) : rightRows),
                site));
    }

    private static @Nullable Object unwrap(@Nullable Object match) {
        return Casts.<Optional<Optional<Object>>>as(match)
                .orElse(Optional.empty())
                .orElse(null);
    }

    private Keyed<K, V> filteredBy(Keyed<K, ?> other, Joiner.Kind kind, String name) {
        Fn<@Nullable Object, Boolean> nothing = value -> true;
        Fn2<V, @Nullable Object, V> left = (value, unused) -> value;
        Keyed<K, Boolean> keysOnly = keyed(context.nodeOf(other).then(Step.Kind.MAP, nothing, CallSite.of(name)));
        return joined(keysOnly, kind, left, false, name);
    }

    private <R extends @Nullable Object> PipeImpl<R> exit(
            Fn2<? super K, ? super V, ? extends R> function, CallSite site) {
        return new PipeImpl<>(context, node.then(Step.Kind.MAP_PAIRS, Checks.present(function, "The function"), site));
    }

    private <R extends @Nullable Object> List<R> collect(Node rows, Fn2<K, V, R> function, CallSite site) {
        return new PipeImpl<R>(context, rows.then(Step.Kind.MAP_PAIRS, function, site)).collect(site);
    }

    private static <A extends @Nullable Object, B extends @Nullable Object> Fn2<A, B, Pair<A, B>> pairs() {
        return Pair::new;
    }
}
