package dev.windrow.behaviour.differential;

import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.RangePartitioner;
import dev.windrow.aggregate.Aggregators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Random operations on keyed data, each with its meaning on lists.
 *
 * @param sorts whether values are sorted before a step that goes by their order. If not, the lists predict nothing.
 */
record KeyedSteps(Random random, KeyKind kind, boolean sorts) {
    private static final long MOST_PAIRS = 30_000;

    private static long step(long hash, long value) {
        return (hash * 31 + value) % 1_000_003;
    }

    private static Stream<Long> folded(List<Long> values) {
        return Stream.of(values.stream().reduce(7L, KeyedSteps::step));
    }

    /** A value that is now and then larger than a page, and than a tiny budget. */
    static Pair<Long, String> padded(long value) {
        return Pair.of(value, "x".repeat(value % 499 == 77 ? 150_000 : 0));
    }

    static Entries fingerprint(Entries in) {
        return in.then(in.keyed().foldLeft(() -> 7L, KeyedSteps::step), true, (id, values) -> folded(values));
    }

    Entries unary(Entries in) {
        Keyed<Object, Long> keyed = in.keyed();
        KeyKind form = kind;
        int n = 1 + random.nextInt(6);
        long ties = sorts ? 1 : 1000;
        return switch (random.nextInt(23)) {
            case 0 ->
                in.then(
                        keyed.mapValues(v -> v / 2 + n),
                        in.ordered(),
                        (id, values) -> values.stream().map(v -> v / 2 + n));
            case 1 ->
                in.then(
                        keyed.flatMapValues(v -> v % 3 == 0 ? List.of(v, v + 1) : List.of()),
                        in.ordered(),
                        (id, values) -> values.stream().flatMap(v -> v % 3 == 0 ? Stream.of(v, v + 1) : Stream.of()));
            case 2 ->
                in.then(
                        keyed.filter((key, v) -> (v + form.id(key)) % 5 != 0),
                        in.ordered(),
                        (id, values) -> values.stream().filter(v -> (v + id) % 5 != 0));
            case 3 ->
                in.then(
                        keyed.filterKeys(key -> form.id(key) % 7 != n),
                        in.ordered(),
                        (id, values) -> values.stream().filter(v -> id % 7 != n));
            case 4 ->
                in.then(keyed.reduce(Long::sum), true, (id, values) -> values.stream().reduce(Long::sum).stream());
            case 5 -> in.then(keyed.count(), true, (id, values) -> Stream.of((long) values.size()));
            case 6 ->
                in.then(
                        keyed.aggregate(Aggregators.sumLong(v -> v % 1000)),
                        true,
                        (id, values) -> Stream.of(
                                values.stream().mapToLong(v -> v % 1000).sum()));
            case 7 ->
                in.then(
                        keyed.sortedReverseTake(n, Ordering.natural()).flatMapValues(list -> list),
                        false,
                        (id, values) -> values.stream()
                                .sorted(Comparator.reverseOrder())
                                .limit(n));
            case 8 -> same(in, keyed.withReducers(n * n));
            case 9 -> same(in, keyed.partitionBy(n, key -> (int) (form.id(key) % n)));
            case 10 -> same(in, keyed.partitionBy(RangePartitioner.of(n, keyed, n % 2 == 0)));
            case 11 -> same(in, random.nextBoolean() ? keyed.cache() : keyed.forceToReducers());
            case 12 ->
                in.then(
                        keyed.toList().mapValues(list -> (long) list.size()),
                        true,
                        (id, values) -> Stream.of((long) values.size()));
            case 13 -> {
                Ordering<Long> order = random.nextBoolean()
                        ? Ordering.by(v -> v % n)
                        : Ordering.of((Long a, Long b) -> Long.compare(a % n, b % n));
                yield in.then(
                        keyed.regroup().sort(order, Ordering.byDescending(v -> v)),
                        true,
                        (id, values) -> values.stream()
                                .sorted(Comparator.<Long, Long>comparing(v -> v % n)
                                        .thenComparing(Comparator.reverseOrder())));
            }
            case 14 ->
                in.then(
                        keyed.mapValues(KeyedSteps::padded)
                                .withReducers(n)
                                .toList()
                                .flatMapValues(list -> list)
                                .mapValues(Pair::first),
                        in.ordered(),
                        (id, values) -> values.stream());
            case 15 ->
                in.then(
                        keyed.mapValues(KeyedSteps::padded)
                                .aggregate(Aggregators.maxBy((Pair<Long, String> row) -> row.first() / ties))
                                .mapValues(Pair::first),
                        true,
                        (id, values) -> Stream.of(Collections.max(values)));
            case 16, 17, 18 -> new AnalyticSteps(random).unary(in, n);
            default -> streamed(sorts ? in.inOrder() : in, n);
        };
    }

    private static Entries same(Entries in, Keyed<Object, Long> next) {
        return new Entries(next, in.expected(), in.ordered());
    }

    private Entries streamed(Entries in, int n) {
        Keyed<Object, Long> keyed = in.keyed();
        return switch (random.nextInt(10)) {
            case 0 ->
                in.then(keyed.take(n), true, (id, values) -> values.stream().limit(n));
            case 1 ->
                in.then(keyed.head(), true, (id, values) -> values.stream().limit(1));
            case 2 ->
                in.then(keyed.drop(n), true, (id, values) -> values.stream().skip(n));
            case 3 ->
                in.then(
                        keyed.takeWhile(v -> v % 11 != n),
                        true,
                        (id, values) -> values.stream().takeWhile(v -> v % 11 != n));
            case 4 ->
                in.then(
                        keyed.dropWhile(v -> v % 3 != 0),
                        true,
                        (id, values) -> values.stream().dropWhile(v -> v % 3 != 0));
            case 5 ->
                in.then(
                        keyed.mapValueStream(all -> all.skip(1).map(v -> v - n)),
                        true,
                        (id, values) -> values.stream().skip(1).map(v -> v - n));
            case 6 ->
                in.then(
                        (sorts ? keyed : keyed.forceToReducers()).reduce(KeyedSteps::step),
                        true,
                        (id, values) -> values.stream().reduce(KeyedSteps::step).stream());
            case 7 ->
                in.then(
                        keyed.splitWhen((a, b) -> b % 4 == 0).flatMapValues(run -> run.subList(0, 1)),
                        true,
                        (id, values) -> Stream.concat(
                                values.stream().limit(1),
                                values.stream().skip(1).filter(v -> v % 4 == 0)));
            case 8 ->
                in.then(keyed.scanLeft(() -> 7L, KeyedSteps::step), true, (id, values) -> {
                    List<Long> results = new ArrayList<>(List.of(7L));
                    values.forEach(v -> results.add(step(results.get(results.size() - 1), v)));
                    return results.stream();
                });
            default -> fingerprint(in);
        };
    }

    Entries binary(Entries left, Entries right) {
        Keyed<Object, Long> a = left.keyed();
        Keyed<Object, Long> b = right.keyed();
        long pairs = left.expected().keySet().stream()
                .mapToLong(id -> (long) left.of(id).size() * right.of(id).size())
                .sum();
        return switch (random.nextInt(pairs > MOST_PAIRS ? 7 : 14)) {
            case 0 -> byKey(left, right, a.union(b), false, (l, r) -> Stream.concat(l.stream(), r.stream()));
            case 1 ->
                byKey(
                        left,
                        right,
                        a.semiJoin(b),
                        left.ordered(),
                        (l, r) -> l.stream().filter(v -> !r.isEmpty()));
            case 2 ->
                byKey(
                        left,
                        right,
                        a.antiJoin(b),
                        left.ordered(),
                        (l, r) -> l.stream().filter(v -> r.isEmpty()));
            case 3 ->
                byKey(
                        left,
                        right,
                        a.cogroup(
                                b,
                                (key, l, r) -> List.of(sum(() -> l), sum(r), sum(r) + 1)
                                        .iterator()),
                        true,
                        (l, r) -> Stream.of(sum(l), sum(r), sum(r) + 1));
            case 4 ->
                binary(left, right.then(b.reduce(Math::max), true, (id, values) -> Stream.of(Collections.max(values))));
            case 5 -> new AnalyticSteps(random).asOfJoin(left, right);
            case 6 ->
                byKey(
                        left,
                        right,
                        a.cogroup(
                                b,
                                a,
                                (key, l, r, again) -> List.of(sum(() -> l), sum(r), sum(again) + 1)
                                        .iterator()),
                        true,
                        (l, r) -> Stream.of(sum(l), sum(r), sum(l) + 1));
            case 7, 8 -> joined(left, right, a.join(b, KeyedSteps::step), false, false);
            case 9 -> joined(left, right, a.leftJoin(b, (l, r) -> step(l, r.orElse(-1L))), true, false);
            case 10 -> joined(left, right, a.rightJoin(b, (l, r) -> step(l.orElse(-1L), r)), false, true);
            case 11 -> joined(left, right, a.outerJoin(b, (l, r) -> step(l.orElse(-1L), r.orElse(-1L))), true, true);
            case 12 ->
                random.nextBoolean()
                        ? joined(left, right, a.hashJoin(b, KeyedSteps::step), false, false)
                        : joined(left, right, a.hashLeftJoin(b, (l, r) -> step(l, r.orElse(-1L))), true, false);
            default ->
                byKey(
                        left,
                        right,
                        a.hashCogroup(b, (key, l, r) -> List.of(l + sum(r)).iterator()),
                        left.ordered(),
                        (l, r) -> l.stream().map(v -> v + sum(r)));
        };
    }

    private static long sum(Iterable<Long> values) {
        long total = 0;
        for (long value : values) {
            total += value;
        }
        return total;
    }

    private static Entries joined(
            Entries left, Entries right, Keyed<Object, Long> result, boolean keepsLeft, boolean keepsRight) {
        return byKey(left, right, result, left.ordered() && right.ordered(), (l, r) -> {
            List<Long> lefts = l.isEmpty() && keepsRight ? List.of(-1L) : l;
            List<Long> rights = r.isEmpty() && keepsLeft ? List.of(-1L) : r;
            return lefts.stream().flatMap(v -> rights.stream().map(w -> step(v, w)));
        });
    }

    private static Entries byKey(
            Entries left,
            Entries right,
            Keyed<Object, Long> result,
            boolean ordered,
            BiFunction<List<Long>, List<Long>, Stream<Long>> combine) {
        Map<Long, List<Long>> groups = new TreeMap<>();
        Stream.concat(left.expected().keySet().stream(), right.expected().keySet().stream())
                .distinct()
                .forEach(id ->
                        groups.put(id, combine.apply(left.of(id), right.of(id)).toList()));
        return new Entries(result, groups, ordered);
    }
}
