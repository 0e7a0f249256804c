package dev.windrow;

import dev.windrow.aggregate.Aggregator;
import dev.windrow.io.Format;
import dev.windrow.io.Sink;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one type, in order and in partitions. A pipe is lazy and immutable: each operation returns a new one, and
 * only an action runs anything. Rows may be null. Functions must be stateless, since threads and machines share them.
 *
 * <p>A <em>narrow</em> operation does not shuffle, holds one row at a time, and keeps order and partitions.
 */
public abstract class Pipe<T extends @Nullable Object> {
    /** Only Windrow extends this class. */
    protected Pipe() {}

    /** Replaces each row. Narrow. */
    public abstract <R extends @Nullable Object> Pipe<R> map(Fn<? super T, ? extends R> function);

    /** Replaces each row with any number of rows. Narrow. */
    public abstract <R extends @Nullable Object> Pipe<R> flatMap(
            Fn<? super T, ? extends Iterable<? extends R>> function);

    /** Replaces each row with those of a stream, which is never buffered and is closed afterwards. Narrow. */
    public abstract <R extends @Nullable Object> Pipe<R> flatMapStream(
            Fn<? super T, ? extends Stream<? extends R>> function);

    /** Keeps the rows that pass. Narrow. */
    public abstract Pipe<T> filter(Pred<? super T> predicate);

    /**
     * Calls the function once for each partition, even an empty one, with its rows in order. It does not shuffle and
     * holds a small batch. One thread runs each partition, so prefer {@link #parallelDo} for setting up resources.
     */
    public abstract <R extends @Nullable Object> Pipe<R> mapPartitions(
            Fn<? super Iterator<T>, ? extends Iterator<? extends R>> function);

    /** Runs a {@link DoFn} that the supplier makes anew for each worker. Narrow. */
    public abstract <R extends @Nullable Object> Pipe<R> parallelDo(Fn0<? extends DoFn<? super T, R>> supplier);

    /**
     * As {@link #map}, with up to {@code calls} calls under way at once in each JVM, for a function that waits on a
     * slow service. The limit may be up to 10,000, and each call has a thread. It does not shuffle, keeps order and
     * partitions, and holds twice that many rows for each partition that is running.
     */
    public abstract <R extends @Nullable Object> Pipe<R> mapConcurrently(
            int calls, Fn<? super T, ? extends R> function);

    /** As {@link #map}, but a row that the function throws an exception on is set aside. Narrow. */
    public abstract <R extends @Nullable Object> Tried<T, R> tryMap(Fn<? super T, ? extends R> function);

    /** These rows and then the other's, with the partitions of both. No shuffle, nothing held. */
    public abstract Pipe<T> union(Pipe<? extends T> other);

    /** One of each set of rows that are equal as keys are. It combines, shuffles and spills, and promises no order. */
    public abstract Pipe<T> distinct();

    /** The {@link #distinct} rows that the other pipe has too. It combines, shuffles and spills, and promises no order. */
    public abstract Pipe<T> intersect(Pipe<? extends T> other);

    /** The {@link #distinct} rows that the other pipe lacks. It combines, shuffles and spills, and promises no order. */
    public abstract Pipe<T> except(Pipe<? extends T> other);

    /**
     * One row for every pair of a row of this pipe and a row of the other. It is a join on one key: a small side is
     * copied, and otherwise both are shuffled and spill. It promises no order.
     */
    public abstract <U extends @Nullable Object, R extends @Nullable Object> Pipe<R> cross(
            Pipe<U> other, Fn2<? super T, ? super U, ? extends R> function);

    /** Keeps each row with this probability. The same seed and input give the same rows on every engine. Narrow. */
    public abstract Pipe<T> sample(double fraction, long seed);

    /**
     * Keeps all the rows of about a fraction of the keys: those whose {@link Hashing#bucket} out of a billion is below
     * that fraction of it. The choice depends on the key and salt alone, so samples of two pipes still join, and a
     * smaller sample lies inside a larger. It keeps the order and shuffles nothing.
     */
    public abstract Pipe<T> sampleByKey(Fn<? super T, ?> keyFunction, double fraction, String salt);

    /**
     * Splits the rows into one pipe for each weight, with all the rows of a key in the same one. The weights share out
     * the values of {@link Hashing#bucket} in order: with 80 and 20, buckets 0 to 79 out of 100 are the first pipe.
     * It keeps the order and shuffles nothing.
     */
    public abstract List<Pipe<T>> splitByKey(Fn<? super T, ?> keyFunction, String salt, int... weights);

    /**
     * Puts the rows in an order that looks random and depends on the keys and salt alone: that of the number which
     * {@link Hashing#bucket} takes a remainder of. Rows with equal keys stay together, in their order. It is a sort,
     * so it shuffles every row and spills what does not fit.
     */
    public abstract Pipe<T> shuffleByKey(Fn<? super T, ?> keyFunction, String salt);

    /**
     * Sorts by the first ordering, with ties broken by the next. It is stable, shuffles and spills, and keeps the
     * number of partitions, which it fills evenly. As in a grouping, those of earlier shuffles do not add up in a union.
     * Followed by a small {@link #limit}, it keeps only a bounded heap.
     */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final Pipe<T> sort(Ordering<? super T> first, Ordering<? super T>... then) {
        return sorted(CoreFactory.chain(first, then));
    }

    /** As {@link #sort}, by the natural order of a key. */
    public abstract Pipe<T> sortBy(Fn<? super T, ?> keyFunction);

    /** The first rows, in order and in one partition. It stops reading early, does not shuffle, and spills what it keeps. */
    public abstract Pipe<T> limit(long count);

    /** Deals the rows out to so many partitions. It shuffles and spills, and promises no order but the same every time. */
    public abstract Pipe<T> repartition(int partitions);

    /** Merges neighbouring partitions down to at most so many. No shuffle, nothing held, same order, no fewer threads. */
    public abstract Pipe<T> coalesce(int partitions);

    /** Pairs each row with its index from 0. It does not shuffle, but keeps the rows, spilling, while it counts them. */
    public abstract Pipe<Pair<T, Long>> zipWithIndex();

    /** The same rows, kept by the first action that needs them for all later ones. They are encoded, and spill. */
    public abstract Pipe<T> cache();

    /** Frees what {@link #cache} kept, if this pipe is its result. Later actions compute the rows again. */
    public abstract Pipe<T> uncache();

    /** The same rows, with the last step called by this name in errors, plans and reports. */
    public abstract Pipe<T> named(String name);

    /** Gives each row a key. Nothing moves until an operation needs a key's values together. */
    public abstract <K extends @Nullable Object> Grouped<K, T> groupBy(Fn<? super T, ? extends K> keyFunction);

    /** Gives each row a key and a value. Nothing moves until an operation needs a key's values together. */
    public abstract <K extends @Nullable Object, V extends @Nullable Object> Grouped<K, V> groupBy(
            Fn<? super T, ? extends K> keyFunction, Fn<? super T, ? extends V> valueFunction);

    /** Runs the job and returns all rows in order, in a new list that must fit the heap. */
    public abstract List<T> collect();

    /** Runs the job and counts the rows. It holds none. */
    public abstract long count();

    /** Runs as much of the job as it takes to return the first rows in order. */
    public abstract List<T> take(int count);

    /** As {@link #show(int)}, for 20 rows. */
    public void show() {
        show(20);
    }

    /**
     * Runs as much of the job as it takes to print the first rows to standard output, as a table with a column for
     * each component of a record. Long values are cut short, and control characters are spelled out.
     */
    public abstract void show(int count);

    /** Runs as much of the job as it takes to return the first row. A null row is an error. */
    public abstract Optional<T> first();

    /** Runs the job and combines all rows with an associative function, holding one for each task. A null result is an error. */
    public abstract Optional<T> reduce(Fn2<? super T, ? super T, ? extends T> function);

    /** Runs the job and aggregates all rows, holding one accumulator for each task. An exact distinct count or quantile shuffles, so that it can spill. */
    public abstract <R extends @Nullable Object> R aggregate(Aggregator<? super T, R> aggregator);

    /** Runs the job as the stream is read, giving the rows in order in bounded memory. Close it unless it is read to its end. */
    public abstract Stream<T> stream();

    /**
     * Runs the job and writes the rows in order, all or nothing, in bounded memory. A path that ends in the format's
     * extension is one file; any other is a directory with a part for each partition. An existing target is an error.
     */
    public abstract void write(String path, Format<? super T> format);

    /** As {@link #write(String, Format)}. */
    public abstract void write(Path path, Format<? super T> format);

    /** As {@link #write(String, Format)}, but replaces a file or an earlier job's directory once the job has succeeded. */
    public abstract void overwrite(String path, Format<? super T> format);

    /** As {@link #overwrite(String, Format)}. */
    public abstract void overwrite(Path path, Format<? super T> format);

    /** The same as {@link #write(String, Format)}, put off until {@link Context#run}. */
    public abstract Output<T> output(String path, Format<? super T> format);

    /** As {@link #output(String, Format)}. */
    public abstract Output<T> output(Path path, Format<? super T> format);

    /** Runs the job and gives the rows to a sink of your own, which commits them in order. It does not shuffle. */
    public abstract void write(Sink<? super T> sink);

    /** The same as {@link #write(Sink)}, put off until {@link Context#run}. The options of files do not apply to it. */
    public abstract Output<T> output(Sink<? super T> sink);

    /** The number of partitions. It may list files, and runs no job. */
    public abstract int numPartitions();

    /** The stages that would run, their steps, and why each shuffle is there. It may list files, and runs no job. */
    public abstract String explain();

    /** What {@link #sort} does, once its orderings are one. */
    protected abstract Pipe<T> sorted(Ordering<? super T> ordering);
}
