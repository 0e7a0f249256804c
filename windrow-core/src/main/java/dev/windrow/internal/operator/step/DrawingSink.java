package dev.windrow.internal.operator.step;

import dev.windrow.internal.codec.Hashes;
import dev.windrow.internal.flow.RowSink;
import java.util.SplittableRandom;

/** A sink with random numbers that follow from a seed and the unit's position, so that every attempt draws the same. */
abstract class DrawingSink implements RowSink, UnitAware {
    private final long seed;
    private SplittableRandom random;

    DrawingSink(long seed) {
        this.seed = seed;
        this.random = new SplittableRandom(seed);
    }

    @Override
    public final void beginUnit(long position) {
        random = new SplittableRandom(Hashes.mix(Hashes.mix(seed) + position));
    }

    /** From 0 up to 1. */
    final double draw() {
        return random.nextDouble();
    }
}
