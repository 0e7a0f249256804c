package dev.windrow.internal.stage;

import java.io.Serializable;
import java.util.List;

/**
 * The smallest piece of a stage that a thread takes.
 *
 * @param partition the user's partition that its rows are in
 * @param position its place among the units, whether or not others turned out empty; after a shuffle, its part
 * @param weight about how many bytes it reads
 */
public record Unit(int partition, long position, long weight, UnitInput input) implements Serializable {
    /** One unit that does the work of several. */
    public static Unit batch(int partition, long position, List<Unit> units) {
        return new Unit(
                partition,
                position,
                Math.max(1, totalWeight(units)),
                new UnitInput.Sequence(units.stream().map(Unit::input).toList()));
    }

    public Unit with(UnitInput other) {
        return new Unit(partition, position, weight, other);
    }

    public Unit inPartition(int other) {
        return new Unit(other, position, weight, input);
    }

    /** The index after a unit and those that {@linkplain UnitInput#continues continue} it. */
    public static int endOfChain(List<Unit> units, int index) {
        int end = index + 1;
        while (end < units.size() && units.get(end).input().continues()) {
            end++;
        }
        return end;
    }

    public static long totalWeight(List<Unit> units) {
        long total = 0;
        for (Unit unit : units) {
            // Saturates, since a range may have more rows than a long can weigh.
            total = Math.min(total + Math.min(unit.weight(), Long.MAX_VALUE / 4), Long.MAX_VALUE / 4);
        }
        return total;
    }
}
