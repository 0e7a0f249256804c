package dev.windrow.behaviour.aggregate;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Ordering;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.BehaviourTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class OrderingTest extends BehaviourTest {
    private record Point(int x, String name) {}

    @Test
    void anOrderingIsAComparatorInTheNaturalOrder() {
        List<Point> points = Arrays.asList(
                null, new Point(-1, "z"), new Point(2, null), new Point(2, "\uFF21"), new Point(2, "\uD83C\uDF31"));
        List<Point> backwards = new ArrayList<>(points);
        Collections.reverse(backwards);
        assertThat(backwards.stream().sorted(Ordering.natural())).isEqualTo(points);
        assertThat(points.stream().sorted(Ordering.<Point>natural().reversed())).isEqualTo(backwards);
        assertThat(Ordering.natural().compare(-0.0, 0.0)).isZero();
    }

    @Test
    void comparatorsAreTakenAsLambdasReferencesAndObjects() {
        Pipe<String> words = ctx.parallelize(List.of("bb", "C", "a", "B", "b"), 2);
        assertThat(words.sort(Ordering.of((left, right) -> left.length() - right.length()))
                        .collect())
                .containsExactly("C", "a", "B", "b", "bb");
        assertThat(words.sort(Ordering.of(String::compareToIgnoreCase)).collect())
                .containsExactly("a", "B", "b", "bb", "C");
        assertThat(words.sort(Ordering.of(String.CASE_INSENSITIVE_ORDER).reversed())
                        .collect())
                .containsExactly("C", "bb", "B", "b", "a");
        assertThat(words.sort(Ordering.byDescending(String::length), Ordering.of(Comparator.reverseOrder()))
                        .collect())
                .containsExactly("bb", "b", "a", "C", "B");
    }

    @Test
    void whatAComparatorThrowsIsTheCause() {
        Ordering<Long> broken = Ordering.of((left, right) -> {
            throw new IOException("no order");
        });
        assertThatJobFails(() -> ctx.range(9).aggregate(Aggregators.smallest(2, broken)))
                .hasCauseInstanceOf(IOException.class);
    }
}
