package dev.windrow.behaviour.differential;

import dev.windrow.Fn;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.differential.Reading.Two;
import java.math.BigDecimal;
import java.util.Random;
import java.util.function.Supplier;

/** A random job of the steps that can run on batches. Its rows are pairs of a key and a value. */
record ColumnJob(Pipe<? extends Pair<?, ?>> pipe, boolean ordered) {
    static ColumnJob of(Supplier<Pipe<Reading>> input, Random random) {
        Pipe<Reading> rows = filtered(input.get(), random);
        Fn<Reading, Object> key = Reading.key(random);
        Fn<Reading, Object> value = random.nextInt(5) == 0 ? r -> r : Reading.key(random);
        Ordering<Reading> order = order(random);
        Ordering<Reading> next = order(random);
        int k = 1 + random.nextInt(random.nextBoolean() ? 3 : 40);
        Grouped<Object, Reading> groups = rows.groupBy(key);
        return switch (random.nextInt(16)) {
            case 0 -> inOrder(rows.map(value));
            case 1 -> inOrder(rows.sort(order).map(value));
            case 2 -> inOrder(rows.sort(order, next).limit(k).map(value));
            case 3 -> inOrder(rows.sort(order, next).map(value));
            case 4 -> new ColumnJob(rows.map(key).distinct().map(row -> new Pair<>(row, 0)), false);
            case 5 -> keyed(groups.sort(order, Ordering.by(Reading::id)).take(k).mapValues(value));
            case 6 ->
                keyed(groups.sort(order, next, Ordering.by(Reading::id))
                        .mapValues(value)
                        .toList());
            case 7 -> keyed(groups.aggregate(Aggregators.zip(aggregator(random), aggregator(random), Two::new)));
            case 8, 9 -> keyed(groups.aggregate(aggregator(random)));
            case 10 -> keyed(reduced(rows, key, random));
            case 11 -> keyed(rows.groupBy(r -> 0).aggregate(aggregator(random)));
            default -> keyed(joined(groups, key, value, filtered(input.get(), random), random));
        };
    }

    /** A random join under a given key. Its results have their rows' ids, so that no wrong match can hide. */
    static ColumnJob ofJoin(Supplier<Pipe<Reading>> input, Fn<Reading, Object> key, Random random) {
        Grouped<Object, Long> left = input.get().groupBy(key, Reading::id);
        int step = 1000 + random.nextInt(400);
        Grouped<Object, Long> right =
                input.get().filter(r -> r.id() % step == 600).groupBy(key, Reading::id);
        return keyed(
                switch (random.nextInt(5)) {
                    case 0 -> left.hashJoin(right);
                    case 1 -> left.hashLeftJoin(right);
                    case 2 -> right.rightJoin(left);
                    case 3 -> left.semiJoin(right);
                    default -> left.antiJoin(right);
                });
    }

    private static ColumnJob inOrder(Pipe<Object> values) {
        return new ColumnJob(values.map(value -> new Pair<>(0, value)), true);
    }

    private static ColumnJob keyed(Keyed<?, ?> keyed) {
        return new ColumnJob(keyed.toPipe(), false);
    }

    private static Pipe<Reading> filtered(Pipe<Reading> rows, Random random) {
        return random.nextBoolean() ? rows.filter(Reading.test(random)) : rows;
    }

    private static Ordering<Reading> order(Random random) {
        return random.nextBoolean() ? Ordering.by(Reading.key(random)) : Ordering.byDescending(Reading.key(random));
    }

    private static Aggregator<Reading, ?> aggregator(Random random) {
        Fn<Reading, Object> column = Reading.key(random);
        return switch (random.nextInt(11)) {
            case 0 -> Aggregators.count();
            case 1 -> Aggregators.sumLong(r -> r.whole() == null ? 0 : r.whole() >> 16);
            case 2 -> Aggregators.sumDecimal(Reading::amount);
            case 3 -> Aggregators.countDistinct(column);
            case 4 -> Aggregators.approximateDistinct(column);
            case 5 -> Aggregators.minBy(column);
            case 6 -> Aggregators.maxBy(column);
            case 7 -> Aggregators.smallest(1 + random.nextInt(12), order(random));
            case 8 -> Aggregators.largest(1 + random.nextInt(3), order(random));
            case 9 -> Aggregators.max(column);
            default -> Aggregators.count(Reading.test(random));
        };
    }

    private static Keyed<Object, ?> reduced(Pipe<Reading> rows, Fn<Reading, Object> key, Random random) {
        return switch (random.nextInt(7)) {
            case 0 -> rows.groupBy(key, Reading::small).reduce(Integer::sum);
            case 1 -> rows.groupBy(key, Reading::small).reduce(Math::min);
            case 2 ->
                rows.filter(r -> r.whole() != null).groupBy(key, Reading::whole).reduce(Long::max);
            case 3 ->
                rows.filter(r -> r.whole() != null).groupBy(key, Reading::whole).reduce(Long::sum);
            case 4 ->
                rows.filter(r -> r.real() != null).groupBy(key, Reading::real).reduce(Math::max);
            case 5 ->
                rows.filter(r -> r.amount() != null)
                        .groupBy(key, Reading::amount)
                        .reduce(BigDecimal::add);
            default -> rows.groupBy(key).reduce((a, b) -> a.id() > b.id() ? a : b);
        };
    }

    private static Keyed<Object, ?> joined(
            Grouped<Object, Reading> left,
            Fn<Reading, Object> key,
            Fn<Reading, Object> value,
            Pipe<Reading> others,
            Random random) {
        int step = 150 + random.nextInt(900);
        Grouped<Object, Reading> right =
                others.filter(r -> r.id() % step == 1).groupBy(random.nextInt(5) == 0 ? Reading.key(random) : key);
        Fn<Reading, Object> other = Reading.key(random);
        return switch (random.nextInt(8)) {
            case 0 -> left.semiJoin(right).mapValues(value);
            case 1 -> left.antiJoin(right).mapValues(value);
            case 2 -> left.hashJoin(right, (a, b) -> new Two(value.apply(a), other.apply(b)));
            case 3 -> right.join(left, (a, b) -> new Two(value.apply(a), other.apply(b)));
            case 4 -> left.leftJoin(right, (a, b) -> new Two(a.id(), b.map(Reading::amount)));
            case 5 -> left.mapValues(Reading::id).outerJoinOrNull(right.mapValues(other), Two::new);
            case 6 -> left.join(right, (a, b) -> b).values().groupBy(other).count();
            default -> left.join(left.count(), (a, count) -> new Two(value.apply(a), count));
        };
    }
}
