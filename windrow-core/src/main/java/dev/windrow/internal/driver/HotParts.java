package dev.windrow.internal.driver;

import dev.windrow.internal.physical.JoinLimits;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Pairs up the parts of a join's two placed sides, and slices those that hold far more than their share of the work. */
final class HotParts {
    /** Below this much work, a part is done before another thread could start on it. */
    private static final double LEAST_HOT_WORK = 4096;

    private static final long LEAST_HOT_ROWS = 128;
    /** With a few keys in each part, the fullest has about this many times the usual number. */
    private static final int CHANCE_FACTOR = 3;

    /** What a row weighs where it has not been counted. */
    private static final int ROW_BYTES = 16;

    private static final Unit ABSENT = new Unit(0, 0, 0, UnitInput.nothing());

    private final Joiner.Kind kind;
    private final int parallelism;
    private final boolean countsLeft;
    private final boolean countsRight;
    private final boolean countsPairs;
    private final List<Sides> parts = new ArrayList<>();
    private final long usualLeft;
    private final long usualRight;
    private double totalWork;

    private record Sides(Unit place, Unit left, Unit right) {}

    HotParts(StageInput left, StageInput right, Joiner.Kind kind, JoinLimits limits) {
        this.kind = kind;
        this.parallelism = limits.parallelism();
        this.countsLeft = Choices.trusts(left, limits);
        this.countsRight = Choices.trusts(right, limits);
        // What a reduce or a join reads says little about how many rows it gives for one key.
        this.countsPairs = kind.pairs()
                && countsLeft
                && countsRight
                && left.footprint().operators() == 0
                && right.footprint().operators() == 0;
        // A side is read even where the other is absent, so that its functions are called the same in every plan.
        Map<Long, Sides> byPart = new TreeMap<>();
        for (Unit unit : left.units().list()) {
            byPart.put(unit.position(), new Sides(unit, unit, ABSENT));
        }
        for (Unit unit : right.units().list()) {
            Sides met = byPart.get(unit.position());
            byPart.put(unit.position(), new Sides(unit, met == null ? ABSENT : met.left(), unit));
        }
        parts.addAll(byPart.values());
        usualLeft = countsLeft ? medianRows(left.units()) : 0;
        usualRight = countsRight ? medianRows(right.units()) : 0;
        parts.forEach(part -> totalWork += work(part));
    }

    /** Whether one part of a placed side has far more rows than is usual. */
    static boolean hasHotKey(Units side) {
        long hotRows = LEAST_HOT_ROWS + CHANCE_FACTOR * medianRows(side);
        return side.list().stream().anyMatch(unit -> rows(unit) >= hotRows);
    }

    private static long medianRows(Units side) {
        if (2L * side.list().size() < side.span()) {
            return 0;
        }
        long[] rows = new long[(int) side.span()];
        side.list().forEach(unit -> rows[(int) unit.position()] = rows(unit));
        Arrays.sort(rows);
        return rows[rows.length / 2];
    }

    private static long rows(Unit unit) {
        return unit.input() instanceof UnitInput.FromPart || unit.input() instanceof UnitInput.InRanges
                ? Units.rows(unit)
                : unit.weight() / ROW_BYTES;
    }

    /** The rows read, and those given if what each side has beyond what chance explains is one key. */
    private double work(Sides part) {
        long left = countsLeft ? rows(part.left()) : 0;
        long right = countsRight ? rows(part.right()) : 0;
        double pairs = countsPairs
                ? (double) Math.max(0, left - CHANCE_FACTOR * usualLeft)
                        * (double) Math.max(0, right - CHANCE_FACTOR * usualRight)
                : 0;
        return (double) (left + right) + pairs;
    }

    private int slices(Sides part) {
        double work = work(part);
        double shares = work / totalWork * 4 * parallelism;
        boolean hot = (countsLeft || !slicesLeft(part))
                && work >= LEAST_HOT_WORK
                && shares >= 2
                && work >= 4.0 * (double) (usualLeft + usualRight);
        return hot
                ? (int) Math.min(Math.ceil(shares), (double) rows(slicesLeft(part) ? part.left() : part.right()))
                : 1;
    }

    private boolean slicesLeft(Sides part) {
        return !kind.pairs() || !countsRight || (countsLeft && rows(part.left()) >= rows(part.right()));
    }

    boolean any() {
        return parts.stream().anyMatch(part -> slices(part) > 1);
    }

    /** The join's units. To be spread, both sides must be stored. */
    List<Unit> units(boolean spread) {
        List<Unit> units = new ArrayList<>();
        for (Sides part : parts) {
            int slices = spread ? slices(part) : 1;
            // Weights are in bytes, and must show the pairs too, or the slices would be put in one task again.
            long weight = Math.max(
                    part.left().weight() + part.right().weight(), (long) Math.min(1e15, work(part) * ROW_BYTES));
            if (slices <= 1) {
                units.add(unit(
                        part,
                        weight,
                        StageSource.MergeJoin.EVERYTHING,
                        part.left().input(),
                        part.right().input()));
                continue;
            }
            boolean left = slicesLeft(part);
            for (int slice = 0; slice < slices; slice++) {
                units.add(
                        left
                                ? unit(
                                        part,
                                        weight / slices,
                                        StageSource.MergeJoin.MATCHED | StageSource.MergeJoin.LEFT_ONLY,
                                        slice(part.left(), slice, slices),
                                        part.right().input())
                                : unit(
                                        part,
                                        weight / slices,
                                        StageSource.MergeJoin.MATCHED | StageSource.MergeJoin.RIGHT_ONLY,
                                        part.left().input(),
                                        slice(part.right(), slice, slices)));
            }
            if (left ? kind.keepsRight() : kind.keepsLeft()) {
                units.add(unit(
                        part,
                        weight / slices,
                        left ? StageSource.MergeJoin.RIGHT_ONLY : StageSource.MergeJoin.LEFT_ONLY,
                        part.left().input(),
                        part.right().input()));
            }
        }
        return units;
    }

    private static Unit unit(Sides part, long weight, int results, UnitInput left, UnitInput right) {
        return new Unit(
                part.place().partition(),
                part.place().position(),
                weight,
                StageSource.MergeJoin.input(results, left, right));
    }

    static UnitInput slice(Unit unit, int slice, int slices) {
        UnitInput.FromPart whole = (UnitInput.FromPart) unit.input();
        long rows = Units.rows(unit);
        return new UnitInput.FromPart(
                whole.exchange(), whole.part(), rows * slice / slices, rows * (slice + 1) / slices);
    }
}
