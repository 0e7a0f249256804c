package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.GroupOperation;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one group function on one worker, either pushing its results on or offering them to the next function. */
public final class GroupRunner {
    private final GroupOperation.Result result;
    private final Body body;
    private final CallSite site;
    private final Worker worker;
    private final Coder coder;
    private @Nullable ValueBuffer buffer;

    /** A compiled group operation. The values are never empty, and it may keep or change them. */
    @FunctionalInterface
    public interface Body {
        @Nullable
        Object apply(@Nullable Object key, Iterator<@Nullable Object> values) throws Exception;
    }

    public GroupRunner(GroupOperation.Placed placed, Body body, Worker worker) {
        this.result = placed.operation().result();
        this.body = body;
        this.site = placed.site();
        this.worker = worker;
        this.coder = worker.newCoder();
    }

    /** Streams each group of a unit through the runners in turn. */
    public static UnitReader reader(
            Groups.Reader grouper, GroupRunner[] runners, RowSink out, CallSite site, Worker worker) {
        return input -> {
            try {
                Groups groups = grouper.read(input);
                while (groups.nextKey()) {
                    run(runners, groups.key(), groups.values(), out, worker);
                }
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            } finally {
                grouper.clear();
            }
        };
    }

    /** Streams each list of a key's values through the runners in turn. */
    public static RowSink ofLists(GroupRunner[] runners, RowSink out, Worker worker) {
        return (key, list) ->
                run(runners, key, Casts.<List<@Nullable Object>>as(list).iterator(), out, worker);
    }

    private static void run(
            GroupRunner[] runners, @Nullable Object key, Iterator<@Nullable Object> group, RowSink out, Worker worker) {
        if (runners.length == 0) {
            pushAll(key, group, out, worker);
            return;
        }
        Iterator<@Nullable Object> values = group;
        int last = runners.length - 1;
        int pulled = 0;
        // A key whose values are all gone is not shown to the functions after that.
        while (pulled < last && values.hasNext()) {
            values = runners[pulled++].pull(key, values);
        }
        if (values.hasNext()) {
            runners[last].push(key, values, out);
        }
    }

    private void push(@Nullable Object key, Iterator<@Nullable Object> values, RowSink out) {
        try {
            Object returned = body.apply(key, values);
            switch (result) {
                case ONE_VALUE -> out.accept(key, returned);
                case ITERATOR -> pushAll(key, (Iterator<?>) present(returned), out, worker);
                case STREAM -> {
                    try (Stream<?> stream = (Stream<?>) present(returned)) {
                        stream.sequential().forEach(value -> {
                            worker.checkCancelled();
                            out.accept(key, value);
                        });
                    }
                }
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    private static void pushAll(@Nullable Object key, Iterator<?> results, RowSink out, Worker worker) {
        while (results.hasNext()) {
            worker.checkCancelled();
            out.accept(key, results.next());
        }
    }

    /** The results as values that the next function may keep. */
    private Iterator<@Nullable Object> pull(@Nullable Object key, Iterator<@Nullable Object> values) {
        if (result == GroupOperation.Result.STREAM) {
            // A stream cannot be pulled without buffering a whole flatMap on the heap, so it goes where it can spill.
            ValueBuffer kept = buffer == null ? new ValueBuffer(worker) : buffer;
            buffer = kept;
            kept.clear();
            push(key, values, (unused, value) -> kept.add(value, coder.heapBytes(value)));
            return kept.iterator();
        }
        try {
            Object returned = body.apply(key, values);
            return new Guarded(
                    result == GroupOperation.Result.ONE_VALUE
                            ? Collections.singleton(returned).iterator()
                            : (Iterator<?>) present(returned));
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    private static Object present(@Nullable Object returned) {
        if (returned == null) {
            throw new Failure("The function returned null. Return an empty result for no values.");
        }
        return returned;
    }

    private final class Guarded implements Iterator<@Nullable Object> {
        private final Iterator<?> results;

        Guarded(Iterator<?> results) {
            this.results = results;
        }

        @Override
        public boolean hasNext() {
            try {
                return results.hasNext();
            } catch (Throwable e) {
                throw fail(e);
            }
        }

        @Override
        public @Nullable Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException("The key has no more values. They can be read only once.");
            }
            try {
                worker.checkCancelled();
                return coder.copy(results.next());
            } catch (Throwable e) {
                throw fail(e);
            }
        }

        private Failure fail(Throwable thrown) {
            return worker.lose(Failure.of(thrown).at(site));
        }
    }
}
