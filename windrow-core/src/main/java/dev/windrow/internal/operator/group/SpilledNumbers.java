package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.number.ExactQuantiles;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.operator.task.Worker;
import java.util.function.Consumer;

/** Keeps the numbers of an exact quantile in a buffer that spills. */
public final class SpilledNumbers implements ExactQuantiles.Overflow {
    private final Worker worker;
    private final ValueBuffer chunks;

    public SpilledNumbers(Worker worker) {
        this.worker = worker;
        this.chunks = new ValueBuffer(worker);
    }

    @Override
    public long mostBytes() {
        return Math.min(1 << 29, worker.allowance() / 4);
    }

    @Override
    public void add(long[] words) {
        chunks.add(words, (long) Long.BYTES * words.length);
    }

    @Override
    public void forEach(Consumer<long[]> reader) {
        chunks.forEach(words -> reader.accept(Casts.as(words)));
    }

    @Override
    public void clear() {
        chunks.clear();
    }
}
