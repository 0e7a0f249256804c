package dev.windrow.behaviour.differential;

import dev.windrow.Context;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Builds a random plan, diamonds included, beside a naive interpretation of it on lists. */
final class RandomPlan {
    private static final int MOST_ROWS = 30_000;

    private final Context ctx;
    private final Random random;
    private final KeyKind kind;
    private final KeyedSteps keyedSteps;
    private final List<Rows> pipes = new ArrayList<>();
    private final List<Entries> keyeds = new ArrayList<>();

    RandomPlan(Context ctx, long seed) {
        this(ctx, seed, true);
    }

    /** Unless it {@code sorts}, steps show orders that are not promised, and only another run can judge the rows. */
    RandomPlan(Context ctx, long seed, boolean sorts) {
        this.ctx = ctx;
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.kind = KeyKind.values()[random.nextInt(KeyKind.values().length)];
        this.keyedSteps = new KeyedSteps(random, kind, sorts);
    }

    Rows build() {
        Rows rows = source();
        for (int round = random.nextInt(3); round >= 0; round--) {
            for (int step = random.nextInt(3); step > 0; step--) {
                pipes.add(rows);
                rows = pipeStep(rows);
            }
            Entries entries = group(rows);
            for (int step = random.nextInt(6); step > 0; step--) {
                keyeds.add(entries);
                Entries next =
                        random.nextInt(3) == 0 ? keyedSteps.binary(entries, otherSide()) : keyedSteps.unary(entries);
                entries = next.size() > MOST_ROWS ? entries : next;
            }
            rows = exit(entries);
        }
        return random.nextBoolean() ? pipeStep(rows) : rows;
    }

    Rows buildHotJoin() {
        Entries hot = group(
                new Rows(ctx.range(9000), LongStream.range(0, 9000).boxed().toList(), true), 700, true);
        Entries other = group(source(), 1400, false);
        other = random.nextBoolean() ? other : keyedSteps.unary(other);
        return exit(random.nextBoolean() ? keyedSteps.binary(hot, other) : keyedSteps.binary(other, hot));
    }

    private Rows source() {
        int size = List.of(0, 7, 60, 300, 1500, 1500, 4000, 4000).get(random.nextInt(8));
        int partitions = 1 + random.nextInt(12);
        if (random.nextBoolean()) {
            return new Rows(
                    ctx.range(0, size, 1, partitions),
                    LongStream.range(0, size).boxed().toList(),
                    true);
        }
        List<Long> values = random.longs(size, -500, 100_000).boxed().toList();
        return new Rows(ctx.parallelize(values, partitions), values, true);
    }

    private Entries otherSide() {
        if (random.nextInt(3) == 0) {
            return keyeds.get(random.nextInt(keyeds.size()));
        }
        Entries fresh = group(source());
        return random.nextBoolean() ? fresh : keyedSteps.unary(fresh);
    }

    private Entries group(Rows rows) {
        return group(rows, List.of(3, 40, 700, 5000).get(random.nextInt(4)), random.nextInt(3) == 0);
    }

    private Entries group(Rows rows, int keys, boolean skewed) {
        KeyKind form = kind;
        Map<Long, List<Long>> groups =
                rows.expected().stream().collect(Collectors.groupingBy(row -> keyOf(row, keys, skewed)));
        return new Entries(rows.pipe().groupBy(row -> form.key(keyOf(row, keys, skewed), row >> 3)), groups, false);
    }

    private static long keyOf(long row, int keys, boolean skewed) {
        return skewed && row % 3 != 0 ? 1 : Math.floorMod(row * 7 + 1, keys);
    }

    private Rows exit(Entries entries) {
        KeyKind form = kind;
        // Folding in order first makes a wrong order of values show in the result.
        Entries last = entries.ordered() && random.nextBoolean() ? KeyedSteps.fingerprint(entries) : entries;
        List<Long> rows = new ArrayList<>();
        last.expected().forEach((id, values) -> values.forEach(value -> rows.add(id * 1009 + value)));
        return new Rows(last.keyed().map((key, value) -> form.id(key) * 1009 + value), rows, false);
    }

    private Rows pipeStep(Rows in) {
        Pipe<Long> pipe = in.pipe();
        Stream<Long> rows = in.expected().stream();
        int n = 1 + random.nextInt(9);
        return switch (random.nextInt(18)) {
            case 0 -> in.then(pipe.map(x -> x * 3 + n), rows.map(x -> x * 3 + n));
            case 1 -> in.then(pipe.filter(x -> x % 10 != n), rows.filter(x -> x % 10 != n));
            case 2 ->
                in.then(
                        pipe.flatMap(x -> x % 3 == 0 ? List.of(x, -x) : List.of()),
                        rows.flatMap(x -> x % 3 == 0 ? Stream.of(x, -x) : Stream.of()));
            case 3 -> in.then(pipe.flatMapStream(x -> Stream.of(x / 2)), rows.map(x -> x / 2));
            case 4 -> in.then(pipe.mapPartitions(all -> all), rows);
            case 5 -> in.then(pipe.coalesce(n), rows);
            case 6 -> in.then(pipe.cache(), rows);
            case 7 -> new Rows(pipe.repartition(n), in.expected(), false);
            case 8 -> new Rows(pipe.distinct(), rows.distinct().toList(), false);
            case 9 -> {
                Rows other =
                        random.nextBoolean() || pipes.isEmpty() ? source() : pipes.get(random.nextInt(pipes.size()));
                yield new Rows(
                        pipe.union(other.pipe()),
                        Stream.concat(rows, other.expected().stream()).toList(),
                        in.ordered() && other.ordered());
            }
            case 10, 11 -> sorted(inOrder(in), n);
            case 12 -> {
                Rows limited = random.nextBoolean() ? inOrder(in) : sorted(inOrder(in), n);
                yield limited.then(
                        limited.pipe().limit(n * 97L),
                        limited.expected().stream().limit(n * 97L));
            }
            case 13 -> in.then(pipe.map(KeyedSteps::padded).cache().map(Pair::first), rows);
            case 14 -> in.then(pipe.mapConcurrently(n, x -> x + n), rows.map(x -> x + n));
            case 15, 16 -> new AnalyticSteps(random).binary(in, source());
            default -> {
                Rows indexed = inOrder(in);
                yield indexed.then(
                        indexed.pipe().zipWithIndex().map(pair -> pair.first() ^ pair.second()),
                        IntStream.range(0, indexed.expected().size())
                                .mapToObj(i -> indexed.expected().get(i) ^ i));
            }
        };
    }

    private Rows inOrder(Rows rows) {
        return keyedSteps.sorts() ? rows.inOrder() : rows;
    }

    /** Sorts with many ties, which shows whether the sort is stable. */
    private Rows sorted(Rows in, int n) {
        Pipe<Long> pipe = switch (random.nextInt(3)) {
            case 0 -> in.pipe().sort(Ordering.byDescending(x -> x % n));
            case 1 -> in.pipe().sort(Ordering.of((Long a, Long b) -> Long.compare(b % n, a % n)));
            default -> in.pipe().sortBy(x -> "a long prefix that every key shares " + (500 - x % n));
        };
        return in.then(pipe, in.expected().stream().sorted(Comparator.comparing(x -> -(x % n))));
    }
}
