package dev.windrow.internal.driver;

import dev.windrow.internal.logical.Layout;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The units of a stage, in order.
 *
 * @param span their positions are below this
 * @param placed if set, each is one part of this routing and holds all the rows of its keys
 * @param guessedWeight if their weights depend on threads or memory, as those of partial results do: a guess at their
 *     sum that does not. Else {@link #MEASURED}.
 */
record Units(
        List<Unit> list,
        long span,
        int partitions,
        @Nullable Routing placed,
        long guessedWeight) {
    static final long MEASURED = -1;

    /** Units that are made of those of the inputs. */
    static Units madeOf(List<Units> inputs, List<Unit> list, long span, int partitions, @Nullable Routing placed) {
        double guess = 0;
        boolean measured = true;
        for (Units input : inputs) {
            guess += (double) input.repeatableWeight();
            measured &= input.isMeasured();
        }
        return new Units(list, span, partitions, placed, measured ? MEASURED : (long) guess);
    }

    /** The rows of a unit that reads only parts. */
    static long rows(Unit unit) {
        return rows(unit.input());
    }

    private static long rows(UnitInput input) {
        if (input instanceof UnitInput.FromPart part) {
            return part.toRow() - part.fromRow();
        }
        long rows = 0;
        for (UnitInput each :
                input instanceof UnitInput.InRanges cut ? cut.ranges() : ((UnitInput.Sequence) input).inputs()) {
            rows += rows(each);
        }
        return rows;
    }

    long weight() {
        return Unit.totalWeight(list);
    }

    boolean isMeasured() {
        return guessedWeight < 0;
    }

    /** The same on every machine. */
    long repeatableWeight() {
        return isMeasured() ? weight() : guessedWeight;
    }

    Units with(List<Unit> others) {
        return new Units(others, span, partitions, placed, guessedWeight);
    }

    Units guessing(long weight) {
        return new Units(list, span, partitions, placed, weight);
    }

    Units unplaced() {
        return placed == null ? this : new Units(list, span, partitions, null, guessedWeight);
    }

    /** Merges neighbouring partitions. */
    Units coalesce(int most) {
        int fewer = Math.min(most, partitions);
        List<Unit> merged = new ArrayList<>(list.size());
        for (Unit unit : list) {
            merged.add(unit.inPartition((int) ((long) unit.partition() * fewer / partitions)));
        }
        return new Units(merged, span, fewer, null, guessedWeight);
    }

    /** One unit for each partition, even an empty one. */
    Units byPartition() {
        List<Unit> whole = new ArrayList<>();
        for (int partition = 0, next = 0; partition < partitions; partition++) {
            int first = next;
            while (next < list.size() && list.get(next).partition() == partition) {
                next++;
            }
            whole.add(Unit.batch(partition, partition, list.subList(first, next)));
        }
        return new Units(whole, partitions, partitions, null, guessedWeight);
    }

    /** Reverses what the units read. Placed keys stay in their partitions, and other rows are about to leave theirs. */
    Units reversed() {
        List<Unit> reversed = new ArrayList<>();
        for (int from = 0; from < list.size(); from = reversed.size()) {
            int to = from;
            while (to < list.size()
                    && (placed == null
                            || list.get(to).partition() == list.get(from).partition())) {
                to++;
            }
            // A chain can only be read forwards.
            List<Unit> others = new ArrayList<>();
            for (int first = to - 1, end = to; first >= from; first--) {
                if (first == from || !list.get(first).input().continues()) {
                    others.addAll(list.subList(first, end));
                    end = first;
                }
            }
            for (int i = from; i < to; i++) {
                Unit other = others.get(i - from);
                reversed.add(new Unit(list.get(i).partition(), list.get(i).position(), other.weight(), other.input()));
            }
        }
        return with(reversed);
    }

    /** Each of the fewer buckets reads those of these that it holds, as the branches of a union. */
    Units coarsen(Routing buckets) {
        int count = buckets.partitions();
        Map<Long, List<Unit>> members = new TreeMap<>();
        for (Unit unit : list) {
            members.computeIfAbsent(unit.position() % count, unused -> new ArrayList<>())
                    .add(inBranch(unit, unit.position() / count));
        }
        List<Unit> coarse = new ArrayList<>();
        members.forEach((bucket, units) -> coarse.add(Unit.batch(bucket.intValue(), bucket, units)));
        return new Units(coarse, count, count, buckets, guessedWeight);
    }

    /** The units of each branch of a union in turn. */
    static Units concatenate(List<Units> branches) {
        long total = branches.stream().mapToLong(Units::partitions).sum();
        int partitions = (int) Math.min(total, Layout.MOST_UNION_PARTITIONS);
        List<Unit> all = new ArrayList<>();
        long firstPartition = 0;
        long span = 0;
        for (int branch = 0; branch < branches.size(); branch++) {
            Units units = branches.get(branch);
            for (Unit unit : units.list) {
                int partition = (int) ((firstPartition + unit.partition()) * partitions / total);
                all.add(new Unit(
                        partition,
                        span + unit.position(),
                        unit.weight(),
                        new UnitInput.Numbered(branch, unit.input())));
            }
            firstPartition += units.partitions;
            span += units.span;
        }
        return madeOf(branches, all, span, partitions, null);
    }

    /** Each part of the result is that part of every branch. */
    static Units zip(List<Units> branches) {
        Map<Long, List<Unit>> byPart = new TreeMap<>();
        for (int branch = 0; branch < branches.size(); branch++) {
            for (Unit unit : branches.get(branch).list) {
                byPart.computeIfAbsent(unit.position(), unused -> new ArrayList<>())
                        .add(inBranch(unit, branch));
            }
        }
        List<Unit> parts = new ArrayList<>();
        byPart.forEach((part, units) -> parts.add(Unit.batch(units.get(0).partition(), part, units)));
        Units first = branches.get(0);
        return madeOf(branches, parts, first.span, first.partitions, first.placed);
    }

    private static Unit inBranch(Unit unit, long branch) {
        return unit.with(new UnitInput.Numbered(branch, unit.input()));
    }
}
