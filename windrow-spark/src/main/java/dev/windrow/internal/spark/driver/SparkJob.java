package dev.windrow.internal.spark.driver;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.engine.Session.Watcher;
import dev.windrow.internal.spark.blocks.Scala;
import dev.windrow.internal.spark.task.TaskFailure;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import scala.Function0;
import scala.Function2;
import scala.collection.immutable.Seq;
import scala.concurrent.ExecutionContext;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** One job of Spark's, which the caller waits for and any thread may stop. */
final class SparkJob {
    /** Marks the job's tasks in the scheduler. */
    private static final String TAG = "windrow.job";

    /** A task that ignores its kill, or whose machine has hung, must not hold the caller for ever. */
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    private final Cluster cluster;
    private final Thread caller = Thread.currentThread();
    private final String id = UUID.randomUUID().toString();
    private final CompletableFuture<Optional<Failure>> verdict = new CompletableFuture<>();

    private Runnable tick = () -> {};

    SparkJob(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Has the caller run this now and then while it waits. What it throws stops the job. */
    void whileWaiting(Runnable action) {
        tick = action;
    }

    /** Writes a shuffle. */
    void write(ShuffleDependency<?, ?, ?> shuffle) {
        await(() -> cluster.spark.submitMapStage(shuffle));
    }

    /** Gives the last value of each partition, or no bytes if it has none. The handler runs on one of Spark's threads. */
    void lastValues(RDD<byte[]> rdd, BiConsumer<Integer, byte[]> handler) {
        Seq<Object> all =
                Scala.seq(IntStream.range(0, rdd.getNumPartitions()).boxed().toList());
        Function2<Integer, byte[], BoxedUnit> each = (index, value) -> {
            handler.accept(index, value);
            return BoxedUnit.UNIT;
        };
        Function0<BoxedUnit> end = () -> BoxedUnit.UNIT;
        await(() -> (SimpleFutureAction<?>) Scala.call(cluster.spark, "submitJob", rdd, new Last(), all, each, end));
    }

    boolean needsThisThread() {
        return caller.equals(Thread.currentThread());
    }

    /** The first failure wins. */
    void fail(Failure failure) {
        verdict.complete(Optional.of(failure));
    }

    private void await(Supplier<SimpleFutureAction<?>> submission) {
        if (Thread.currentThread().isInterrupted()) {
            throw Watcher.interrupted(new InterruptedException());
        }
        SimpleFutureAction<?> action = submit(submission);
        action.onComplete(
                result -> verdict.complete(
                        result.isSuccess()
                                ? Optional.empty()
                                : Optional.of(explain(result.failed().get()))),
                ExecutionContext.fromExecutor(Runnable::run));
        boolean interrupted = false;
        try {
            awaitVerdict();
        } catch (InterruptedException e) {
            interrupted = true;
            fail(Watcher.interrupted(e));
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        } catch (RuntimeException | Error e) {
            fail(Failure.of(e));
        }
        if (!action.isCompleted()) {
            action.cancel();
        }
        if (awaitTasks(action) || interrupted) {
            Thread.currentThread().interrupt();
        }
        Optional<Failure> failure = verdict.join();
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    private void awaitVerdict() throws InterruptedException, ExecutionException {
        while (!verdict.isDone()) {
            try {
                verdict.get(Watcher.PERIOD_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                tick.run();
            }
        }
    }

    private SimpleFutureAction<?> submit(Supplier<SimpleFutureAction<?>> submission) {
        cluster.spark.setLocalProperty(TAG, id);
        try {
            return submission.get();
        } finally {
            cluster.spark.setLocalProperty(TAG, null);
        }
    }

    /** Waits for the attempts that Spark is killing, which may still be writing files. Tells if it was interrupted. */
    private boolean awaitTasks(SimpleFutureAction<?> action) {
        boolean interrupted = false;
        long start = System.nanoTime();
        while ((!action.isCompleted() || hasRunningTasks()) && System.nanoTime() - start < STOP_TIMEOUT.toNanos()) {
            try {
                Thread.sleep(5);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        return interrupted;
    }

    private boolean hasRunningTasks() {
        return cluster.spark.taskScheduler() instanceof TaskSchedulerImpl scheduler
                && scheduler.taskIdToTaskSetManager().values().stream()
                        .map(manager -> manager.taskSet().properties())
                        .anyMatch(properties -> properties != null && id.equals(properties.getProperty(TAG)));
    }

    private Failure explain(Throwable thrown) {
        if (thrown.getCause() instanceof TaskFailure failure) {
            return failure.open(cluster.loader);
        }
        String reason = String.valueOf(thrown.getMessage()).lines().findFirst().orElse("");
        return new Failure("Spark could not finish the stage. " + reason, thrown);
    }

    private static final class Last extends AbstractFunction1<scala.collection.Iterator<byte[]>, byte[]>
            implements Serializable {
        @Override
        public byte[] apply(scala.collection.Iterator<byte[]> values) {
            byte[] last = new byte[0];
            while (values.hasNext()) {
                last = values.next();
            }
            return last;
        }
    }
}
