package dev.windrow.behaviour.differential;

import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.aggregate.Aggregators;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random analytic operations, each with its meaning on lists. */
record AnalyticSteps(Random random) {
    Entries unary(Entries in, int n) {
        Keyed<Object, Long> sorted =
                in.keyed().regroup().sort(Ordering.<Long>by(v -> v >> 4).thenBy(v -> v));
        Entries rows = in.then(sorted, true, (id, values) -> values.stream().sorted());
        int length = n * n * n;
        return switch (random.nextInt(4)) {
            case 0 ->
                rows.then(
                        sorted.mapWindow((v, window) -> window.rank()
                                + window.lag(n).orElse(v)
                                - window.lead(1).orElse(0L)),
                        true,
                        (id, values) -> positions(values)
                                .map(i -> values.indexOf(values.get(i))
                                        + 1
                                        + values.get(i < n ? i : i - n)
                                        - (i + 1 < values.size() ? values.get(i + 1) : 0)));
            case 1 ->
                rows.then(
                        sorted.running(Aggregators.min(v -> v % 100), (v, least) -> v + least), true, (id, values) -> {
                            long[] least = {Long.MAX_VALUE};
                            return values.stream().map(v -> v + (least[0] = Math.min(least[0], v % 100)));
                        });
            case 2 ->
                rows.then(
                        sorted.sliding(length, Aggregators.sumLong(v -> v % 100), (v, sum) -> v + sum),
                        true,
                        (id, values) -> positions(values)
                                .map(i -> values.get(i)
                                        + values.subList(Math.max(0, i + 1 - length), i + 1).stream()
                                                .mapToLong(v -> v % 100)
                                                .sum()));
            default ->
                rows.then(
                        in.keyed().aggregate(Aggregators.median(v -> v)).mapValues(median -> (long) (2 * median)),
                        true,
                        (id, values) -> Stream.of(values.get(values.size() / 2) + values.get((values.size() - 1) / 2)));
        };
    }

    private static Stream<Integer> positions(List<Long> values) {
        return IntStream.range(0, values.size()).boxed();
    }

    Entries asOfJoin(Entries left, Entries right) {
        return left.then(
                left.keyed().asOfJoin(right.keyed(), v -> v, w -> w, (v, w) -> v + w.orElse(-1L)),
                true,
                (id, values) -> {
                    TreeSet<Long> times = new TreeSet<>(right.of(id));
                    return values.stream().sorted().map(v -> v + (times.floor(v) == null ? -1 : times.floor(v)));
                });
    }

    Rows binary(Rows left, Rows right) {
        Set<Long> others = new HashSet<>(right.expected());
        Stream<Long> rows = left.expected().stream();
        return switch (random.nextInt(
                (long) left.expected().size() * right.expected().size() > 30_000 ? 2 : 4)) {
            case 0 ->
                new Rows(
                        left.pipe().intersect(right.pipe()),
                        rows.distinct().filter(others::contains).toList(),
                        false);
            case 1 ->
                new Rows(
                        left.pipe().except(right.pipe()),
                        rows.distinct().filter(x -> !others.contains(x)).toList(),
                        false);
            default ->
                new Rows(
                        left.pipe().cross(right.pipe(), (x, y) -> x - 2 * y),
                        rows.flatMap(x -> right.expected().stream().map(y -> x - 2 * y))
                                .toList(),
                        false);
        };
    }
}
