package dev.windrow.internal.engine.embedded;

import dev.windrow.Fn0;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Threads;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.engine.Session.StageResult;
import dev.windrow.internal.engine.Session.Watcher;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.memory.BlockStore;
import dev.windrow.internal.memory.MemoryBudget;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.memory.SpillDirectory;
import dev.windrow.internal.operator.task.Host;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.KeyHash;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Stores;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs stages on threads, and keeps their blocks in pages that spill. */
final class EmbeddedSession implements Session {
    /** With less heap than this each, threads spill in pieces so small that their index and buffers fill it. */
    private static final long HEAP_BYTES_PER_THREAD = 32L << 20;

    private static final int THREADS_ON_ANY_HEAP = 2;

    /** While some threads wait for an object store, the others keep the cores busy. */
    private static final int DISTANT_THREADS_PER_CORE = 4;

    /** A lighter stage is soon over, unless its threads wait. */
    private static final long LEAST_WEIGHT_TO_CROWD = 8L << 20;

    private final int threads;
    private final Codecs codecs;
    private final Settings settings;
    private final WorkerPool pool = new WorkerPool();
    private final Storage storage;
    private final MemoryBudget budget;
    private final SpillDirectory spillDirectory;
    private final Map<Exchange, BlockStore> stores = new ConcurrentHashMap<>();
    private final Set<EmbeddedStage> running = new HashSet<>();
    private boolean tidied;
    private boolean closed;

    EmbeddedSession(Settings settings, Codecs codecs) {
        this.settings = settings;
        this.storage = new Stores(settings.tempDirectory());
        this.threads = fitting(settings.cores());
        this.codecs = codecs;
        this.budget = settings.memory() > 0 ? new MemoryBudget(settings.memory()) : MemoryBudget.shared();
        this.spillDirectory = new SpillDirectory(
                Objects.requireNonNullElse(settings.tempDirectory(), Path.of(System.getProperty("java.io.tmpdir"))));
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public boolean runsTasksOnce() {
        return true;
    }

    @Override
    public SpillDirectory sharedDisk() {
        return spillDirectory;
    }

    @Override
    public int parallelism() {
        return threads;
    }

    @Override
    public int shares() {
        return 4 * threads;
    }

    @Override
    public long memory() {
        return budget.total();
    }

    @Override
    public StageResult run(Stage stage, List<Task> tasks, Watcher watcher) {
        Exchange output = stage.output();
        BlockStore store = new BlockStore(output == null ? 0 : output.parts(), budget, spillDirectory);
        LocalHost host = new LocalHost(store);
        EmbeddedStage run = new EmbeddedStage(stage, tasks, host, threadsFor(tasks));
        register(run);
        boolean kept = false;
        try {
            StageResult result = run.execute(threadsAtOnce(stage), pool, watcher);
            if (output != null) {
                stores.put(output, store);
                kept = true;
            }
            return result;
        } finally {
            if (!kept) {
                store.close();
            }
            for (BlockStore input : host.inputs) {
                input.rest();
            }
            unregister(run);
        }
    }

    private static int fitting(int threads) {
        return (int) Math.min(
                threads, Math.max(THREADS_ON_ANY_HEAP, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_THREAD));
    }

    /** A user who asks for more threads than cores may need them in only one stage. */
    private int threadsAtOnce(Stage stage) {
        return settings.threads() > 0 && stage.weight() >= LEAST_WEIGHT_TO_CROWD
                ? Runtime.getRuntime().availableProcessors()
                : Integer.MAX_VALUE;
    }

    private int threadsFor(List<Task> tasks) {
        for (Task task : settings.threads() == 0 ? tasks : List.<Task>of()) {
            for (Unit unit : task.units()) {
                if (unit.input().isDistant(storage)) {
                    return fitting(DISTANT_THREADS_PER_CORE * threads);
                }
            }
        }
        return threads;
    }

    private synchronized void register(EmbeddedStage run) {
        if (closed) {
            throw new Failure("The context was closed while the job was running.");
        }
        if (!tidied) {
            spillDirectory.removeAbandoned();
            tidied = true;
        }
        running.add(run);
    }

    private synchronized void unregister(EmbeddedStage run) {
        running.remove(run);
        notifyAll();
        releaseIfClosed();
    }

    @Override
    public Segments read(Exchange exchange, int part) {
        return store(exchange).read(part);
    }

    private BlockStore store(Exchange exchange) {
        BlockStore store = stores.get(exchange);
        if (store == null) {
            throw new Failure("The context was closed while its rows were being read.");
        }
        return store;
    }

    @Override
    public void release(Exchange exchange) {
        BlockStore store = stores.remove(exchange);
        if (store != null) {
            store.close();
        }
    }

    @Override
    public <T extends @Nullable Object> Fn0<T> broadcast(T value) {
        return () -> value;
    }

    @Override
    public synchronized void close() {
        closed = true;
        boolean mayWait = !running.isEmpty();
        for (EmbeddedStage run : running) {
            run.fail(new Failure("The context was closed while the job was running."));
            // A job's own thread would wait for itself, so it leaves the tidying to the last stage that ends.
            mayWait &= !run.needsThisThread();
        }
        if (mayWait) {
            Threads.awaitUntil(this, running::isEmpty);
        }
        releaseIfClosed();
    }

    private void releaseIfClosed() {
        if (closed && running.isEmpty()) {
            pool.endIdle();
            for (Exchange exchange : List.copyOf(stores.keySet())) {
                release(exchange);
            }
        }
    }

    private final class LocalHost implements Host {
        private final BlockStore output;
        private final Set<BlockStore> inputs = ConcurrentHashMap.newKeySet();
        private final IdentityHashMap<Object, Object> shared = new IdentityHashMap<>();

        LocalHost(BlockStore output) {
            this.output = output;
        }

        @Override
        public Codecs codecs() {
            return codecs;
        }

        @Override
        public Storage storage() {
            return storage;
        }

        @Override
        public MemoryBudget budget() {
            return budget;
        }

        @Override
        public SpillDirectory spillDirectory() {
            return spillDirectory;
        }

        @Override
        public boolean isDriver() {
            return true;
        }

        @Override
        public KeyHash keyHash() {
            return settings.keyHash();
        }

        @Override
        public long specializeFrom() {
            return settings.specializeFrom();
        }

        @Override
        public Segments read(Exchange exchange, int part) {
            BlockStore input = store(exchange);
            inputs.add(input);
            return input.read(part);
        }

        @Override
        public BlockStore output() {
            return output;
        }

        @Override
        public synchronized <T> T shared(Object owner, Class<T> type, Supplier<T> builder) {
            return type.cast(shared.computeIfAbsent(owner, unused -> builder.get()));
        }
    }
}
