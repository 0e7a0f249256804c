package dev.windrow.internal.spark.task;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.base.Threads;
import dev.windrow.internal.codec.serial.ClosureSerializer;
import dev.windrow.internal.compiler.StageCompiler;
import dev.windrow.internal.memory.Block;
import dev.windrow.internal.memory.BlockStore;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.spark.blocks.Scala;
import dev.windrow.internal.spark.task.StageRdd.Inputs;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.stage.TaskResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** One attempt at a partition of a stage. The worker has a thread of its own, while Spark's thread watches for a kill. */
final class TaskAttempt {
    private static final long WATCH_MILLIS = 50;

    private final Supplier<StageCopy> opener;
    private final ExecutorSetup setup;
    private final Inputs inputs;
    private final StagePartition assignment;
    private final TaskContext task;
    private @Nullable Worker worker;
    private boolean stopped;
    private boolean closing;
    private @Nullable Finished finished;
    private @Nullable Failure failure;

    /** An encoded {@link AttemptResult}, and the sealed blocks, which are freed when Spark's task ends. */
    @SuppressWarnings("ArrayRecordComponent")
    record Finished(byte[] outcome, BlockStore output) {}

    TaskAttempt(
            Supplier<StageCopy> opener,
            ExecutorSetup setup,
            Inputs inputs,
            StagePartition assignment,
            TaskContext task) {
        this.opener = opener;
        this.setup = setup;
        this.inputs = inputs;
        this.assignment = assignment;
        this.task = task;
    }

    Finished run() {
        Thread thread =
                new Thread(null, this::work, "windrow-worker-" + task.taskAttemptId(), Threads.WORKER_STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            while (thread.isAlive() && !task.isInterrupted()) {
                thread.join(WATCH_MILLIS);
            }
        } catch (InterruptedException e) {
            throw Scala.raise(e);
        } finally {
            stop(thread);
            Threads.awaitEnd(thread);
        }
        task.killTaskIfInterrupted();
        // Spark must see this one as it is, to compute the lost blocks again, even if a function caught it.
        if (task.fetchFailed().isDefined()) {
            throw Scala.raise(task.fetchFailed().get());
        }
        if (failure != null) {
            throw failure;
        }
        claimRoomForSending();
        return Objects.requireNonNull(finished);
    }

    /** Spark's shuffle copies each row several times more, on this thread, after the worker has closed. */
    private void claimRoomForSending() {
        LargeRows.Claim claim = new LargeRows.Claim(setup.budget());
        LargeRows.Claim previous = claim.enter();
        task.addTaskCompletionListener((TaskCompletionListener) ended -> {
            claim.leave(previous);
            claim.release();
        });
    }

    private synchronized void stop(Thread thread) {
        stopped = true;
        if (worker != null) {
            worker.cancel();
        }
        if (!closing) {
            thread.interrupt();
        }
    }

    private void work() {
        try {
            StageCopy copy = Scala.within(task, opener);
            ExecutorHost host = new ExecutorHost(copy, setup, inputs, assignment, task);
            task.addTaskCompletionListener(
                    (TaskCompletionListener) ended -> host.output().close());
            try (host) {
                finished = Scala.within(task, () -> runTasks(start(copy.stage(), host), host));
            }
        } catch (Throwable e) {
            failure = Failure.of(e);
        }
    }

    private synchronized Worker start(Stage stage, ExecutorHost host) {
        worker = StageCompiler.worker(stage, host);
        host.serve(worker);
        if (stopped) {
            worker.cancel();
        }
        return worker;
    }

    private Finished runTasks(Worker running, ExecutorHost host) {
        List<TaskResult> results = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        try {
            for (Task next : assignment.tasks().open()) {
                results.add(running.run(next));
                blocks.addAll(running.takeBlocks());
            }
        } catch (Throwable e) {
            try {
                close(running);
            } catch (Failure another) {
                e.addSuppressed(another);
            }
            throw e;
        }
        Map<String, Long> closingCounters = close(running);
        Set<String> classNames = host.codecs().classNames();
        classNames.removeAll(setup.classNames());
        byte[] sizes = AttemptResult.encode(host.output().seal(blocks));
        return new Finished(
                ClosureSerializer.write(new AttemptResult(results, closingCounters, sizes, classNames), host.codecs()),
                host.output());
    }

    private Map<String, Long> close(Worker running) {
        synchronized (this) {
            // A function's close() must be able to wait and to use channels.
            closing = true;
            Thread.interrupted();
        }
        return running.close();
    }
}
