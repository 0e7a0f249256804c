package dev.windrow.behaviour.aggregate;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.aggregate.Semigroups;
import dev.windrow.behaviour.BehaviourTest;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NumericAggregatorsTest extends BehaviourTest {
    private record Sale(int items, long cents, double weight, BigDecimal price, Integer rating) {}

    private record Summary(
            long count,
            long items,
            double cents,
            double weight,
            BigDecimal price,
            int most,
            Sale lightest,
            boolean rated) {}

    private static final List<Sale> SALES = List.of(
            new Sale(1, 10, 0.5, new BigDecimal("0.10"), 4),
            new Sale(5, 20, 0.25, new BigDecimal("0.2"), null),
            new Sale(3, 60, 0.25, new BigDecimal("0.700"), 2));

    private <T, R> R over(List<T> values, Aggregator<? super T, R> aggregator) {
        return ctx.parallelize(values, 3).aggregate(aggregator);
    }

    @Test
    void eightAtOnceOverComponentsOfAnyWidth() {
        Summary summary = ctx.parallelize(SALES, 2)
                .aggregate(Aggregators.zip(
                        Aggregators.count(),
                        Aggregators.sumLong(Sale::items),
                        Aggregators.average(sale -> sale.cents()),
                        Aggregators.sumDouble(sale -> sale.weight()),
                        Aggregators.sumDecimal(Sale::price),
                        Aggregators.max(Sale::items),
                        Aggregators.minBy(Sale::weight),
                        Aggregators.forall(sale -> sale.rating() != null),
                        Summary::new));
        assertThat(summary).isEqualTo(new Summary(3, 9, 30, 1, new BigDecimal("1.000"), 5, SALES.get(1), false));
    }

    @Test
    void averagesAndVariances() {
        assertThat(over(SALES, Aggregators.average(Sale::price))).isCloseTo(1 / 3.0, within(1e-15));
        assertThat(over(SALES, Aggregators.averageDecimal(Sale::price))).isEqualTo("0." + "3".repeat(34));
        assertThat(over(SALES, Aggregators.variance(Sale::items))).isEqualTo(4);
        assertThat(over(SALES, Aggregators.standardDeviation(Sale::items))).isEqualTo(2);
        assertThat(over(SALES, Aggregators.populationVariance(Sale::items))).isEqualTo(8 / 3.0);
        assertThat(over(List.of(Long.MAX_VALUE, Long.MAX_VALUE), Aggregators.average(x -> x)))
                .isEqualTo(0x1p63);
        assertThat(over(List.of((1L << 60) + 1, -(1L << 60)), Aggregators.average(x -> x)))
                .isEqualTo(0.5);
    }

    @Test
    void aSumThatDoesNotFitStopsTheJob() {
        assertThatJobFails(() -> over(List.of(Long.MAX_VALUE, 1L), Aggregators.sumLong(x -> x)))
                .hasMessageContainingAll("9223372036854775808", "sumDecimal", "NumericAggregatorsTest.java:");
        assertThatThrownBy(() -> over(List.of(1e308, 1e308), Aggregators.sumDouble(x -> x)))
                .hasMessageContaining("overflows a double");
        assertThatThrownBy(() -> over(List.of("1", "1E+99999999"), Aggregators.sumDecimal(BigDecimal::new)))
                .hasMessageContaining("digits apart");
        assertThatThrownBy(() -> over(List.of(Integer.MAX_VALUE, 1), Aggregators.sum(Semigroups.integers())))
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void aNullNumberStopsTheJobUnlessFilteredOut() {
        for (Aggregator<Sale, ?> aggregator : List.<Aggregator<Sale, ?>>of(
                Aggregators.sumLong(Sale::rating),
                Aggregators.sumDouble(Sale::rating),
                Aggregators.sumDecimal(sale -> null),
                Aggregators.average(Sale::rating),
                Aggregators.variance(Sale::rating),
                Aggregators.approximateQuantile(Sale::rating, 0.5))) {
            assertThatJobFails(() -> over(SALES, aggregator)).hasMessageContainingAll("null", "Aggregators.filtering");
        }
        Map<Double, Double> ratings = ctx.parallelize(SALES, 3)
                .groupBy(Sale::weight)
                .aggregate(Aggregators.filtering(sale -> sale.rating() != null, Aggregators.average(Sale::rating)))
                .toMap();
        assertThat(ratings).isEqualTo(Map.of(0.5, 4.0, 0.25, 2.0));
    }

    @Test
    void anEmptyPipeHasDefinedResults() {
        Pipe<Long> none = ctx.range(10).filter(x -> x < 0);
        assertThat(none.aggregate(Aggregators.count())).isZero();
        assertThat(none.aggregate(Aggregators.sumLong(x -> x))).isZero();
        assertThat(none.aggregate(Aggregators.sumDouble(x -> x))).isZero();
        assertThat(none.aggregate(Aggregators.sumDecimal(x -> BigDecimal.ONE))).isZero();
        assertThat(none.aggregate(Aggregators.average(x -> x))).isNaN();
        assertThat(none.aggregate(Aggregators.variance(x -> x))).isNaN();
        assertThat(none.aggregate(Aggregators.approximateQuantile(x -> x, 0.5))).isNaN();
        assertThat(none.aggregate(Aggregators.approximateDistinct(x -> x))).isZero();
        assertThat(none.aggregate(Aggregators.exists(x -> true))).isFalse();
        assertThat(none.aggregate(Aggregators.forall(x -> false))).isTrue();
        assertThat(none.aggregate(Aggregators.<Long>toSet())).isEmpty();
        assertThat(none.aggregate(Aggregators.<Long>sample(3, 1))).isEmpty();
        assertThatThrownBy(() -> none.aggregate(Aggregators.min(x -> x)))
                .hasMessageContaining("no values to take the min");
        assertThatThrownBy(() -> ctx.<Long>empty().aggregate(Aggregators.maxBy(x -> x)))
                .hasMessageContaining("no values");
        assertThatThrownBy(() -> none.aggregate(Aggregators.averageDecimal(x -> BigDecimal.ONE)))
                .hasMessageContaining("no values");
    }

    @Test
    void extremesFollowTheNaturalOrder() {
        assertThat(over(List.of(1.0, Double.NaN, -2.0), Aggregators.<Double, Double>min(x -> x)))
                .isEqualTo(-2.0);
        assertThat(over(List.of(1.0, Double.NaN, -2.0), Aggregators.<Double, Double>max(x -> x)))
                .isNaN();
        assertThat(over(List.of("\uD83C\uDF31", "\uFF21"), Aggregators.<String>max(Ordering.natural())))
                .isEqualTo("\uD83C\uDF31");
        assertThat(over(SALES, Aggregators.<Sale, Integer>min(Sale::rating))).isNull();
        assertThat(over(SALES, Aggregators.<Sale, Integer>max(Sale::rating))).isEqualTo(4);
    }

    @Test
    void badArgumentsFailAtTheCall() {
        assertThatIllegalArgumentException().isThrownBy(() -> Aggregators.sumLong(null));
        assertThatIllegalArgumentException().isThrownBy(() -> Aggregators.zip(Aggregators.count(), null, Pair::of));
        assertThatIllegalArgumentException().isThrownBy(() -> Aggregators.sample(-1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Aggregators.largest(-1, Ordering.natural()));
        assertThatIllegalArgumentException().isThrownBy(() -> Aggregators.<Long>approximateQuantile(x -> x, 50));
        assertThatIllegalArgumentException().isThrownBy(() -> Aggregators.minHash(0, 0));
    }
}
