package dev.windrow.internal.engine.embedded;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Threads;
import dev.windrow.internal.engine.StageResult;
import dev.windrow.internal.engine.Watcher;
import dev.windrow.internal.memory.Block;
import dev.windrow.internal.operator.task.Headway;
import dev.windrow.internal.operator.task.Host;
import dev.windrow.internal.operator.task.Stage;
import dev.windrow.internal.operator.task.Task;
import dev.windrow.internal.operator.task.TaskResult;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One running stage. Threads take its tasks in order, and the first failure stops them all. */
final class StageRun {
    private final List<Task> tasks;
    private final Host host;
    private final List<Runner> runners = new ArrayList<>();
    private final AtomicInteger nextTask = new AtomicInteger();
    private final TaskResult[] results;
    private final List<List<Block>> blocks;
    private final Map<String, Long> closingCounters = new ConcurrentHashMap<>();
    private volatile @Nullable Failure failure;

    StageRun(Stage stage, List<Task> tasks, Host host, int threads) {
        this.tasks = tasks;
        this.host = host;
        this.results = new TaskResult[tasks.size()];
        this.blocks = new ArrayList<>(Collections.nCopies(tasks.size(), List.of()));
        for (int i = 0; i < Math.min(threads, tasks.size()); i++) {
            runners.add(new Runner(new Worker(stage, host), "windrow-worker-" + i));
        }
    }

    StageResult execute(Watcher watcher) {
        host.budget().addWorkers(runners.size());
        try {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedException();
            }
            runners.forEach(runner -> runner.thread.start());
            for (Runner runner : runners) {
                await(runner.thread, watcher);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(new Failure("The job was cancelled, because the thread that ran it was interrupted.", e));
        } catch (RuntimeException | Error e) {
            fail(Failure.of(e));
        } finally {
            boolean interrupted = Thread.interrupted();
            runners.forEach(runner -> Threads.awaitEnd(runner.thread));
            host.budget().addWorkers(-runners.size());
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        Failure first = failure;
        if (first != null) {
            throw first;
        }
        List<Block> ordered = new ArrayList<>();
        blocks.forEach(ordered::addAll);
        return new StageResult(List.of(results), host.output().seal(ordered), closingCounters);
    }

    private void await(Thread thread, Watcher watcher) throws InterruptedException {
        for (thread.join(Watcher.PERIOD_MILLIS); thread.isAlive(); thread.join(Watcher.PERIOD_MILLIS)) {
            Headway total = Headway.NONE;
            for (Runner runner : runners) {
                total = total.plus(runner.worker.headway());
            }
            watcher.tell(total);
        }
    }

    /** Stops the workers, unless an earlier failure already has. */
    synchronized void fail(Failure cause) {
        if (failure == null) {
            failure = cause;
            runners.forEach(Runner::stop);
        }
    }

    private final class Runner {
        private final Worker worker;
        private final Thread thread;
        private boolean closing;

        Runner(Worker worker, String name) {
            this.worker = worker;
            this.thread = new Thread(null, this::work, name, Threads.WORKER_STACK_BYTES);
            thread.setDaemon(true);
        }

        private void work() {
            try {
                for (int task = nextTask.getAndIncrement();
                        task < results.length && failure == null;
                        task = nextTask.getAndIncrement()) {
                    results[task] = worker.run(tasks.get(task));
                    blocks.set(task, worker.takeBlocks());
                }
            } catch (Throwable e) {
                fail(Failure.of(e));
            } finally {
                close();
            }
        }

        private void close() {
            synchronized (StageRun.this) {
                // A function's close() must be able to wait and to use channels.
                closing = true;
                Thread.interrupted();
            }
            try {
                worker.close().forEach((name, count) -> closingCounters.merge(name, count, Long::sum));
            } catch (Throwable e) {
                Failure earlier = failure;
                fail(Failure.of(e));
                if (earlier != null) {
                    earlier.addSuppressed(e);
                }
            }
        }

        void stop() {
            worker.cancel();
            if (!closing) {
                thread.interrupt();
            }
        }
    }
}
