package dev.windrow.internal.engine.embedded;

import dev.windrow.internal.base.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A session's threads. Starting one takes longer than a small stage does, so each waits a moment for more work before
 * it ends. A JDK pool would not do: its threads are not yet free when their work says that it is done.
 */
final class Crew {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Deque<Member> idle = new ArrayDeque<>();
    private int started;

    /** Has a thread of its own run {@code work}, which must not throw, and release a permit once it is free again. */
    void start(Runnable work, Semaphore done) {
        Order order = new Order(work, done, Thread.currentThread().getContextClassLoader());
        Member member;
        synchronized (this) {
            member = idle.pollLast();
            if (member == null) {
                member = new Member("windrow-worker-" + started++);
            }
        }
        member.orders.add(order);
        if (member.thread.getState() == Thread.State.NEW) {
            member.thread.start();
        }
    }

    /** Ends the threads that have no work, and waits for them. */
    void dismiss() {
        List<Member> leaving;
        synchronized (this) {
            leaving = List.copyOf(idle);
            idle.clear();
        }
        leaving.forEach(member -> member.orders.add(Order.LEAVE));
        leaving.forEach(member -> Threads.awaitEnd(member.thread));
    }

    private record Order(
            @Nullable Runnable work,
            Semaphore done,
            @Nullable ClassLoader loader) {
        static final Order LEAVE = new Order(null, new Semaphore(0), null);
    }

    private final class Member implements Runnable {
        private final Thread thread;
        private final BlockingQueue<Order> orders = new LinkedBlockingQueue<>();

        Member(String name) {
            // It serves whoever calls next, so it inherits no thread-local values of this caller.
            thread = new Thread(null, this, name, Threads.WORKER_STACK_BYTES, false);
            thread.setDaemon(true);
        }

        @Override
        public void run() {
            // No variable holds an order while the thread waits, since its work holds a whole stage.
            while (obey(next())) {}
        }

        private boolean obey(Order order) {
            Runnable work = order.work();
            if (work == null) {
                return false;
            }
            try {
                thread.setContextClassLoader(order.loader());
                work.run();
                synchronized (Crew.this) {
                    idle.addLast(this);
                }
                return true;
            } finally {
                order.done().release();
            }
        }

        private Order next() {
            while (true) {
                try {
                    Order order = orders.poll(IDLE_NANOS, TimeUnit.NANOSECONDS);
                    if (order != null) {
                        return order;
                    }
                    synchronized (Crew.this) {
                        if (idle.remove(this)) {
                            return Order.LEAVE;
                        }
                    }
                } catch (InterruptedException | OutOfMemoryError e) {
                    // Either concerns some other work. Ending here would leave the next order unanswered.
                }
            }
        }
    }
}
