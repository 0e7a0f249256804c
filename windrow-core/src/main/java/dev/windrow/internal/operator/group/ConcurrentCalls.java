package dev.windrow.internal.operator.group;

import dev.windrow.Fn;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.operator.task.TaskCounters;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Maps a partition's rows on a pool of threads, and gives the results in order.
 *
 * @param step tells the copies of this step in one JVM that they share a pool, which is what limits the calls
 */
public record ConcurrentCalls(UUID step, int calls, Fn<?, ?> function) implements Fn<Iterator<?>, Iterator<?>> {
    private static final Map<UUID, Pool> POOLS = new ConcurrentHashMap<>();

    private record Pool(ExecutorService threads, int users) {}

    private record Outcome(@Nullable Object result, Map<String, Long> counts) {}

    @Override
    public Iterator<?> apply(Iterator<?> rows) {
        Caller caller = Objects.requireNonNull(Worker.current()).resource(this, () -> new Caller(this));
        caller.abandon();
        return new LazyValues() {
            @Override
            protected @Nullable Object find() throws InterruptedException {
                // Twice the limit keeps the pool busy while the oldest call is slow.
                while (caller.pending.size() < 2 * calls && rows.hasNext()) {
                    Object row = rows.next();
                    caller.pending.add(caller.threads.submit(() -> call(row)));
                }
                return caller.pending.isEmpty() ? END : caller.takeOldest();
            }
        };
    }

    private Outcome call(@Nullable Object row) throws Exception {
        TaskCounters counters = new TaskCounters();
        TaskCounters.install(counters);
        return new Outcome(function.apply(Casts.as(row)), counters.take());
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "windrow-call");
        thread.setDaemon(true);
        return thread;
    }

    /** One worker's calls. The last worker to close ends the pool. */
    private static final class Caller implements AutoCloseable {
        private final Deque<Future<Outcome>> pending = new ArrayDeque<>();
        private final UUID step;
        private final ExecutorService threads;

        Caller(ConcurrentCalls owner) {
            step = owner.step();
            threads = POOLS.compute(
                            step,
                            (id, pool) -> pool == null
                                    ? new Pool(
                                            Executors.newFixedThreadPool(owner.calls(), ConcurrentCalls::newThread), 1)
                                    : new Pool(pool.threads(), pool.users() + 1))
                    .threads();
        }

        @Nullable
        Object takeOldest() throws InterruptedException {
            try {
                Outcome outcome = pending.element().get();
                pending.removeFirst();
                outcome.counts().forEach(Objects.requireNonNull(TaskCounters.current())::add);
                return outcome.result();
            } catch (ExecutionException e) {
                throw Failure.of(Objects.requireNonNullElse(e.getCause(), e));
            }
        }

        /** The newest go first, so that a thread that is freed starts none of them. */
        void abandon() {
            while (!pending.isEmpty()) {
                pending.removeLast().cancel(true);
            }
        }

        @Override
        public void close() {
            abandon();
            Pool left = POOLS.computeIfPresent(
                    step, (id, pool) -> pool.users() == 1 ? null : new Pool(pool.threads(), pool.users() - 1));
            if (left == null) {
                threads.shutdownNow();
            }
        }
    }
}
