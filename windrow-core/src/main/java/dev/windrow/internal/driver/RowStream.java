package dev.windrow.internal.driver;

import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.KeyHash;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A job's rows, computed a few units at a time as the caller takes them. Between waves no thread is running. */
final class RowStream implements Iterator<@Nullable Object> {
    /** A smaller wave costs more to start than to run. */
    private static final long LEAST_WAVE_BYTES = 1 << 20;

    private final Job job;
    private final StageRunner runner;
    private final PhysicalNode stage;
    private final StageInput input;
    private final EncodedRow row;
    private int nextUnit;
    private int waveSize = 1;
    private List<Exchange> waveExchanges = List.of();
    private Iterator<Unit> waveUnits = Collections.emptyIterator();
    private @Nullable Segments segments;
    private byte[] bytes = new byte[0];
    private int position;
    private int end;

    /** Runs all that the plan's one result needs. */
    RowStream(Job job, Scheduler scheduler) {
        this.job = job;
        this.runner = scheduler.runner();
        this.stage = scheduler.result(0);
        this.input = scheduler.compute(stage.input()).fused();
        this.row = new EncodedRow(job.newCoder(), job.newCoder(), KeyHash.FULL);
    }

    @Override
    public boolean hasNext() {
        return position < end || loadSegment();
    }

    @Override
    public @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        position = row.parse(bytes, position);
        return row.value();
    }

    private boolean loadSegment() {
        while (segments == null || !segments.next()) {
            if (waveUnits.hasNext()) {
                UnitInput.FromPart part = (UnitInput.FromPart) waveUnits.next().input();
                segments = job.session().read(part.exchange(), part.part());
            } else if (nextUnit < input.units().list().size()) {
                runWave();
            } else {
                return false;
            }
        }
        bytes = job.copy(segments);
        position = 0;
        end = bytes.length;
        return true;
    }

    private void runWave() {
        segments = null;
        waveExchanges.forEach(job::release);
        List<Unit> all = input.units().list();
        List<Unit> wave = all.subList(nextUnit, Unit.endOfChain(all, Math.min(all.size(), nextUnit + waveSize) - 1));
        StageInput stored = runner.runWave(stage, input.with(input.units().with(wave)), nextUnit == 0);
        nextUnit += wave.size();
        if (waveSize < 16 * job.session().parallelism() || stored.units().weight() < LEAST_WAVE_BYTES) {
            waveSize = (int) Math.min(4L * waveSize, all.size());
        }
        waveExchanges = stored.footprint().reads();
        waveUnits = stored.units().list().iterator();
        job.endProgress();
    }
}
