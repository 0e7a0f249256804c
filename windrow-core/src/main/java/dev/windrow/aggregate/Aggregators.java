package dev.windrow.aggregate;

import dev.windrow.Fn;
import dev.windrow.Fn0;
import dev.windrow.Fn2;
import dev.windrow.Fn3;
import dev.windrow.Fn4;
import dev.windrow.Fn5;
import dev.windrow.Fn6;
import dev.windrow.Fn7;
import dev.windrow.Fn8;
import dev.windrow.Ordering;
import dev.windrow.Pred;
import dev.windrow.ToDoubleFn;
import dev.windrow.ToLongFn;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * The usual aggregators. Unless one says otherwise, it holds a few words for each key and combines before the shuffle.
 * Results do not depend on the engine, the threads or the memory, apart from the rounding of doubles.
 *
 * <p>A null where a number is expected stops the job; {@link #filtering} leaves such values out. A key always has
 * values, but a pipe or a filter may have none, so each aggregator says what it gives then.
 */
public final class Aggregators {
    private Aggregators() {}

    /** The number of values, nulls included. */
    public static <T extends @Nullable Object> Aggregator<T, Long> count() {
        return AggregatorFactory.count();
    }

    /** The number of values that pass a test. */
    public static <T extends @Nullable Object> Aggregator<T, Long> count(Pred<? super T> test) {
        return filtering(test, count());
    }

    /** Whether any value passes a test; false for none. */
    public static <T extends @Nullable Object> Aggregator<T, Boolean> exists(Pred<? super T> test) {
        return Aggregators.<T>count(test).andThen(passed -> passed > 0);
    }

    /** Whether every value passes a test; true for none. */
    public static <T extends @Nullable Object> Aggregator<T, Boolean> forall(Pred<? super T> test) {
        AggregatorFactory.present(test, "test");
        return Aggregators.<T>count(value -> !test.test(value)).andThen(failed -> failed == 0);
    }

    /** The exact sum; 0 for no values. It is an error only if the final sum does not fit a {@code long}. */
    public static <T extends @Nullable Object> Aggregator<T, Long> sumLong(ToLongFn<? super T> numberFn) {
        return AggregatorFactory.sumLong(numberFn);
    }

    /**
     * The sum, with rounding errors carried along; 0 for no values. Infinities and NaN add as in Java, but it is an
     * error if the final sum of finite numbers does not fit a {@code double}.
     */
    public static <T extends @Nullable Object> Aggregator<T, Double> sumDouble(ToDoubleFn<? super T> numberFn) {
        return AggregatorFactory.sumDouble(numberFn);
    }

    /** The exact sum, at the largest scale of its terms; 0 for no values. */
    public static <T extends @Nullable Object> Aggregator<T, BigDecimal> sumDecimal(
            Fn<? super T, BigDecimal> numberFn) {
        return AggregatorFactory.sumDecimal(numberFn);
    }

    /** The sum under a semigroup; an error for no values. */
    public static <T extends @Nullable Object> Aggregator<T, T> sum(Semigroup<T> semigroup) {
        return AggregatorFactory.sum(semigroup);
    }

    /**
     * The mean; NaN for no values. Whole numbers up to {@code long} are summed exactly, and others as by
     * {@link #sumDouble}. It never overflows.
     */
    public static <T extends @Nullable Object> Aggregator<T, Double> average(Fn<? super T, ? extends Number> numberFn) {
        return AggregatorFactory.average(numberFn);
    }

    /** The exact sum divided by the count, rounded half-even to 34 digits; an error for no values. */
    public static <T extends @Nullable Object> Aggregator<T, BigDecimal> averageDecimal(
            Fn<? super T, BigDecimal> numberFn) {
        return zip(Aggregators.<T>sumDecimal(numberFn), count(), AggregatorFactory::decimalAverage);
    }

    /** The sample variance, which divides by n - 1 as SQL does; NaN for fewer than two values. */
    public static <T extends @Nullable Object> Aggregator<T, Double> variance(ToDoubleFn<? super T> numberFn) {
        return AggregatorFactory.variance(numberFn);
    }

    /** The population variance, which divides by n; NaN for no values. */
    public static <T extends @Nullable Object> Aggregator<T, Double> populationVariance(
            ToDoubleFn<? super T> numberFn) {
        return AggregatorFactory.populationVariance(numberFn);
    }

    /** The square root of {@link #variance}. */
    public static <T extends @Nullable Object> Aggregator<T, Double> standardDeviation(ToDoubleFn<? super T> numberFn) {
        return Aggregators.<T>variance(numberFn).andThen(Math::sqrt);
    }

    /** The least result of a function in the natural order, where null is least; an error for no values. */
    public static <T extends @Nullable Object, R extends @Nullable Object> Aggregator<T, R> min(
            Fn<? super T, ? extends R> valueFn) {
        return mapping(valueFn, Aggregators.<R>min(Ordering.natural()));
    }

    /** The greatest result of a function in the natural order; an error for no values. */
    public static <T extends @Nullable Object, R extends @Nullable Object> Aggregator<T, R> max(
            Fn<? super T, ? extends R> valueFn) {
        return mapping(valueFn, Aggregators.<R>max(Ordering.natural()));
    }

    /** The least value, and the earliest of those that tie; an error for no values. */
    public static <T extends @Nullable Object> Aggregator<T, T> min(Ordering<? super T> order) {
        return AggregatorFactory.min(order);
    }

    /** The greatest value, and the earliest of those that tie; an error for no values. */
    public static <T extends @Nullable Object> Aggregator<T, T> max(Ordering<? super T> order) {
        return AggregatorFactory.max(order);
    }

    /** The earliest value with the least key; an error for no values. */
    public static <T extends @Nullable Object> Aggregator<T, T> minBy(Fn<? super T, ?> keyFn) {
        return min(Ordering.<T>by(keyFn));
    }

    /** The earliest value with the greatest key; an error for no values. */
    public static <T extends @Nullable Object> Aggregator<T, T> maxBy(Fn<? super T, ?> keyFn) {
        return max(Ordering.<T>by(keyFn));
    }

    /** The {@code k} least values, least first, ties in input order. Holds at most {@code k} values for each key. */
    public static <T extends @Nullable Object> Aggregator<T, List<T>> smallest(int k, Ordering<? super T> order) {
        return AggregatorFactory.smallest(k, order);
    }

    /** The {@code k} greatest values, greatest first, ties in input order. Holds at most {@code k} for each key. */
    public static <T extends @Nullable Object> Aggregator<T, List<T>> largest(int k, Ordering<? super T> order) {
        return smallest(k, AggregatorFactory.present(order, "order").reversed());
    }

    /** All values in input order. They must fit the heap, and 1 GiB when encoded. */
    public static <T extends @Nullable Object> Aggregator<T, List<T>> toList() {
        return AggregatorFactory.toList();
    }

    /**
     * The first of each group of values that are equal as keys are, in input order. They must fit the heap, and 1 GiB
     * when encoded.
     */
    public static <T extends @Nullable Object> Aggregator<T, Set<T>> toSet() {
        return AggregatorFactory.toSet();
    }

    /**
     * The exact number of different results of a function, compared as keys are, so null counts as one. They spill
     * if they do not fit the heap.
     */
    public static <T extends @Nullable Object> Aggregator<T, Long> countDistinct(Fn<? super T, ?> keyFn) {
        return AggregatorFactory.countDistinct(keyFn);
    }

    /**
     * An estimate of {@link #countDistinct} in at most 16 KiB for each key. It is exact up to 1,024, and beyond has a
     * standard error of 0.81%, so that 99 estimates in 100 are within 2.1%.
     */
    public static <T extends @Nullable Object> Aggregator<T, Long> approximateDistinct(Fn<? super T, ?> keyFn) {
        return AggregatorFactory.approximateDistinct(keyFn);
    }

    /** The middle number, or the mean of the middle two; NaN for no values. It is one of {@link #quantiles}. */
    public static <T extends @Nullable Object> Aggregator<T, Double> median(Fn<? super T, ? extends Number> numberFn) {
        return Aggregators.<T>quantiles(numberFn, 0.5).andThen(quantiles -> quantiles.get(0));
    }

    /**
     * For each fraction from 0 to 1, the number that far through the sorted numbers, interpolated between its two
     * neighbours as by SQL's {@code percentile_cont}; NaN for no values. Numbers are taken as doubles, with NaN last.
     * All of them are shuffled, in eight bytes each, and they spill if they do not fit the heap.
     */
    public static <T extends @Nullable Object> Aggregator<T, List<Double>> quantiles(
            Fn<? super T, ? extends Number> numberFn, double... fractions) {
        return AggregatorFactory.quantiles(numberFn, fractions);
    }

    /** One of {@link #approximateQuantiles}; 0.5 is the median. */
    public static <T extends @Nullable Object> Aggregator<T, Double> approximateQuantile(
            ToDoubleFn<? super T> numberFn, double fraction) {
        return Aggregators.<T>approximateQuantiles(numberFn, fraction).andThen(quantiles -> quantiles.get(0));
    }

    /**
     * For each fraction from 0 to 1, the least number with at least that share of the numbers at or below it; NaN for
     * no values. A result is always one of the numbers. It is exact for 0 and 1, and for up to 2,048 different numbers,
     * and else lies below the true quantile by less than 0.4% of its size. Holds up to 64 KiB for each key, or up to
     * 16 KiB for each power of two that the numbers occupy if there are more than eight.
     */
    public static <T extends @Nullable Object> Aggregator<T, List<Double>> approximateQuantiles(
            ToDoubleFn<? super T> numberFn, double... fractions) {
        return AggregatorFactory.approximateQuantiles(numberFn, fractions);
    }

    /**
     * A signature of the set of values, which compare as keys do. Holds four bytes for each hash function; 128 of them
     * estimate a similarity with a standard error of at most 0.045.
     */
    public static <T extends @Nullable Object> Aggregator<T, MinHash> minHash(int hashes, long seed) {
        return AggregatorFactory.minHash(hashes, seed);
    }

    /**
     * {@code k} values drawn without replacement, or all if there are fewer, in no promised order. Each value is equally
     * likely, keys are sampled independently, and the same seed and input give the same sample. A draw depends on a
     * value's position, so this does not combine before the shuffle. Holds {@code k} values.
     */
    public static <T extends @Nullable Object> Aggregator<T, List<T>> sample(int k, long seed) {
        return AggregatorFactory.sample(k, seed);
    }

    /**
     * Runs any JDK collector over the values in order. Its container never leaves the thread, so this does not combine
     * before the shuffle. The JDK's collectors cannot travel: for a job with keys that may run on a cluster, use
     * {@link #collecting(Fn0)}.
     */
    public static <T extends @Nullable Object, R extends @Nullable Object> Aggregator<T, R> collecting(
            Collector<? super T, ?, R> collector) {
        return AggregatorFactory.collecting(collector);
    }

    /** As {@link #collecting(Collector)}, with the collector made where it runs: {@code () -> Collectors.joining()}. */
    public static <T extends @Nullable Object, R extends @Nullable Object> Aggregator<T, R> collecting(
            Fn0<Collector<? super T, ?, R>> collectorFn) {
        return AggregatorFactory.collecting(collectorFn);
    }

    /** Aggregates the results of a function. */
    public static <T extends @Nullable Object, U extends @Nullable Object, R extends @Nullable Object>
            Aggregator<T, R> mapping(Fn<? super T, ? extends U> valueFn, Aggregator<U, R> aggregator) {
        return AggregatorFactory.mapping(valueFn, aggregator);
    }

    /** Aggregates the values that pass a test. A key with none stays, with the aggregator's result for no values. */
    public static <T extends @Nullable Object, R extends @Nullable Object> Aggregator<T, R> filtering(
            Pred<? super T> test, Aggregator<? super T, R> aggregator) {
        return AggregatorFactory.filtering(test, aggregator);
    }

    /** Runs two aggregators in one pass and combines their results, as in {@code zip(a, b, Summary::new)}. */
    public static <
                    T extends @Nullable Object,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    R extends @Nullable Object>
            Aggregator<T, R> zip(
                    Aggregator<? super T, A> first,
                    Aggregator<? super T, B> second,
                    Fn2<? super A, ? super B, ? extends R> combine) {
        AggregatorFactory.present(combine, "combine");
        return AggregatorFactory.zip(
                Arrays.asList(first, second), results -> combine.apply(results.get(0), results.get(1)));
    }

    /** Runs three aggregators in one pass and combines their results. */
    public static <
                    T extends @Nullable Object,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    R extends @Nullable Object>
            Aggregator<T, R> zip(
                    Aggregator<? super T, A> first,
                    Aggregator<? super T, B> second,
                    Aggregator<? super T, C> third,
                    Fn3<? super A, ? super B, ? super C, ? extends R> combine) {
        AggregatorFactory.present(combine, "combine");
        return AggregatorFactory.zip(
                Arrays.asList(first, second, third),
                results -> combine.apply(results.get(0), results.get(1), results.get(2)));
    }

    /** Runs four aggregators in one pass and combines their results. */
    public static <
                    T extends @Nullable Object,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    R extends @Nullable Object>
            Aggregator<T, R> zip(
                    Aggregator<? super T, A> first,
                    Aggregator<? super T, B> second,
                    Aggregator<? super T, C> third,
                    Aggregator<? super T, D> fourth,
                    Fn4<? super A, ? super B, ? super C, ? super D, ? extends R> combine) {
        AggregatorFactory.present(combine, "combine");
        return AggregatorFactory.zip(
                Arrays.asList(first, second, third, fourth),
                results -> combine.apply(results.get(0), results.get(1), results.get(2), results.get(3)));
    }

    /** Runs five aggregators in one pass and combines their results. */
    public static <
                    T extends @Nullable Object,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    R extends @Nullable Object>
            Aggregator<T, R> zip(
                    Aggregator<? super T, A> first,
                    Aggregator<? super T, B> second,
                    Aggregator<? super T, C> third,
                    Aggregator<? super T, D> fourth,
                    Aggregator<? super T, E> fifth,
                    Fn5<? super A, ? super B, ? super C, ? super D, ? super E, ? extends R> combine) {
        AggregatorFactory.present(combine, "combine");
        return AggregatorFactory.zip(
                Arrays.asList(first, second, third, fourth, fifth),
                results ->
                        combine.apply(results.get(0), results.get(1), results.get(2), results.get(3), results.get(4)));
    }

    /** Runs six aggregators in one pass and combines their results. */
    public static <
                    T extends @Nullable Object,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    F extends @Nullable Object,
                    R extends @Nullable Object>
            Aggregator<T, R> zip(
                    Aggregator<? super T, A> first,
                    Aggregator<? super T, B> second,
                    Aggregator<? super T, C> third,
                    Aggregator<? super T, D> fourth,
                    Aggregator<? super T, E> fifth,
                    Aggregator<? super T, F> sixth,
                    Fn6<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, ? extends R> combine) {
        AggregatorFactory.present(combine, "combine");
        return AggregatorFactory.zip(
                Arrays.asList(first, second, third, fourth, fifth, sixth),
                results -> combine.apply(
                        results.get(0),
                        results.get(1),
                        results.get(2),
                        results.get(3),
                        results.get(4),
                        results.get(5)));
    }

    /** Runs seven aggregators in one pass and combines their results. */
    public static <
                    T extends @Nullable Object,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    F extends @Nullable Object,
                    G extends @Nullable Object,
                    R extends @Nullable Object>
            Aggregator<T, R> zip(
                    Aggregator<? super T, A> first,
                    Aggregator<? super T, B> second,
                    Aggregator<? super T, C> third,
                    Aggregator<? super T, D> fourth,
                    Aggregator<? super T, E> fifth,
                    Aggregator<? super T, F> sixth,
                    Aggregator<? super T, G> seventh,
                    Fn7<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, ? super G, ? extends R>
                            combine) {
        AggregatorFactory.present(combine, "combine");
        return AggregatorFactory.zip(
                Arrays.asList(first, second, third, fourth, fifth, sixth, seventh),
                results -> combine.apply(
                        results.get(0),
                        results.get(1),
                        results.get(2),
                        results.get(3),
                        results.get(4),
                        results.get(5),
                        results.get(6)));
    }

    /** Runs eight aggregators in one pass and combines their results. */
    public static <
                    T extends @Nullable Object,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    F extends @Nullable Object,
                    G extends @Nullable Object,
                    H extends @Nullable Object,
                    R extends @Nullable Object>
            Aggregator<T, R> zip(
                    Aggregator<? super T, A> first,
                    Aggregator<? super T, B> second,
                    Aggregator<? super T, C> third,
                    Aggregator<? super T, D> fourth,
                    Aggregator<? super T, E> fifth,
                    Aggregator<? super T, F> sixth,
                    Aggregator<? super T, G> seventh,
                    Aggregator<? super T, H> eighth,
                    Fn8<
                                    ? super A,
                                    ? super B,
                                    ? super C,
                                    ? super D,
                                    ? super E,
                                    ? super F,
                                    ? super G,
                                    ? super H,
                                    ? extends R>
                            combine) {
        AggregatorFactory.present(combine, "combine");
        return AggregatorFactory.zip(
                Arrays.asList(first, second, third, fourth, fifth, sixth, seventh, eighth),
                results -> combine.apply(
                        results.get(0),
                        results.get(1),
                        results.get(2),
                        results.get(3),
                        results.get(4),
                        results.get(5),
                        results.get(6),
                        results.get(7)));
    }
}
