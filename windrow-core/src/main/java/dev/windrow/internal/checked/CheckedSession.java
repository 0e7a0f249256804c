package dev.windrow.internal.checked;

import dev.windrow.Fn0;
import dev.windrow.Pair;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.serial.ClosureSerializer;
import dev.windrow.internal.engine.EngineProvider;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.engine.Session.StageResult;
import dev.windrow.internal.engine.Session.Watcher;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.engine.embedded.EmbeddedEngine;
import dev.windrow.internal.memory.MemoryBudget;
import dev.windrow.internal.memory.PartSizes;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.StageProgress;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.storage.Storage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs every stage twice, each time from a copy that has been through the serializer, and keeps the second run. One
 * thread and no memory make every row spill, and make the two runs alike in all that a correct function can see.
 */
public final class CheckedSession implements Session {
    private final Session engine;
    private final Settings settings;
    private final Codecs codecs;

    private record Attempt(StageResult result, Trace trace) {}

    private CheckedSession(Session engine, Settings settings, Codecs codecs) {
        this.engine = engine;
        this.settings = settings;
        this.codecs = codecs;
    }

    public static Session open(EngineProvider provider, Settings settings, Codecs codecs) {
        if (!(provider instanceof EmbeddedEngine)) {
            throw new IllegalArgumentException(
                    "Checked mode imitates a cluster on the embedded engine, and cannot be used with another. Turn it off, or leave the engine out.");
        }
        return new CheckedSession(
                provider.open(new Settings(1, 1, settings.tempDirectory(), settings.codecs()), codecs),
                settings,
                codecs);
    }

    @Override
    public StageResult run(Stage stage, List<Task> tasks, Watcher watcher) {
        byte[] shipped = ClosureSerializer.write(new Pair<>(stage, tasks), codecs);
        Exchange output = stage.output();
        Exchange discarded = output == null ? null : Exchange.create(output.parts());
        Attempt first = attempt(shipped, discarded, progress -> watcher.tell(progress.scaled(0.5)));
        if (discarded != null) {
            engine.release(discarded);
        }
        StageProgress half = StageProgress.of(tasks, first.result().tasks()).scaled(0.5);
        Attempt second = attempt(shipped, output, progress -> watcher.tell(half.plus(progress.scaled(0.5))));
        try {
            second.trace().checkSameAs(first.trace());
            checkSameParts(first.result().sizes(), second.result().sizes());
        } catch (Failure e) {
            if (output != null) {
                engine.release(output);
            }
            throw e;
        }
        return second.result();
    }

    private Attempt attempt(byte[] shipped, @Nullable Exchange output, Watcher watcher) {
        Pair<Stage, List<Task>> copy = Casts.as(ClosureSerializer.read(shipped, codecs));
        Stage stage = copy.first();
        Trace trace = new Trace(codecs);
        Stage.Program traced = new Stage.Program.Prepared(
                () -> trace.attachTo(Objects.requireNonNull(Worker.current())), stage.program());
        StageResult result = engine.run(
                new Stage(stage.site(), stage.steps(), traced, output, stage.copied(), stage.operators(), 0),
                copy.second(),
                watcher);
        return new Attempt(result, trace);
    }

    private static void checkSameParts(PartSizes first, PartSizes second) {
        for (int part = 0; part < first.parts(); part++) {
            if (first.rows(part) != second.rows(part)) {
                throw new Failure(
                        "The partitioner is not deterministic: in a second run it sent the same keys to other partitions. Compute the partition from the key alone.");
            }
        }
    }

    @Override
    public Storage storage() {
        return engine.storage();
    }

    // The planner is told of the context's own threads and memory, so that it makes the plan that it always would.

    @Override
    public int parallelism() {
        return settings.cores();
    }

    @Override
    public int shares() {
        return engine.shares() * settings.cores();
    }

    @Override
    public long memory() {
        return settings.memory() > 0 ? settings.memory() : MemoryBudget.shared().total();
    }

    @Override
    public Segments read(Exchange exchange, int part) {
        return engine.read(exchange, part);
    }

    @Override
    public void release(Exchange exchange) {
        engine.release(exchange);
    }

    @Override
    public <T extends @Nullable Object> Fn0<T> broadcast(T value) {
        return engine.broadcast(value);
    }

    @Override
    public void close() {
        engine.close();
    }
}
