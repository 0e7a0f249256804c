package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Hashing;
import dev.windrow.Pipe;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Splits, samples and shuffles that depend on a key and a salt alone. */
class ByKeyTest extends BehaviourTest {
    @Test
    void aSplitFollowsTheDocumentedBuckets() {
        List<Pipe<Long>> parts = ctx.range(6000).splitByKey(n -> n / 2, "trial", 80, 0, 20);

        assertThat(parts.get(0).collect())
                .isEqualTo(Data.numbers(0, 6000).stream()
                        .filter(n -> Hashing.bucket(n / 2, "trial", 100) < 80)
                        .toList());
        assertThat(parts.get(1).count()).isZero();
        assertThat(parts.get(2).count()).isBetween(1050L, 1350L);
        assertThat(parts.get(0).union(parts.get(2)).sortBy(n -> n).collect()).isEqualTo(Data.numbers(0, 6000));
    }

    @Test
    void samplesNestWithOneSaltAndAreIndependentWithTwo() {
        Pipe<Long> numbers = ctx.range(10_000);
        Pipe<Long> half = numbers.sampleByKey(n -> n, 0.5, "a");
        List<Long> tenth = numbers.sampleByKey(n -> n, 0.1, "a").collect();

        assertThat(tenth).hasSizeBetween(880, 1120);
        assertThat(half.sampleByKey(Long::intValue, 0.1, "a").collect()).isEqualTo(tenth);
        assertThat(half.sampleByKey(n -> n, 0.5, "b").count()).isBetween(2330L, 2670L);
        assertThat(numbers.sampleByKey(n -> n, 1, "a").count()).isEqualTo(10_000);
        assertThat(numbers.sampleByKey(n -> n, 0, "a").count()).isZero();
    }

    @Test
    void aShuffleIgnoresTheOrderOfItsInput() {
        // The order of the SHA-256 digests of "deck", a zero byte and each number.
        List<Long> expected = List.of(6L, 1L, 4L, 7L, 3L, 0L, 5L, 2L);

        assertThat(ctx.range(8).shuffleByKey(n -> n, "deck").collect()).isEqualTo(expected);
        assertThat(ctx.range(7, -1, -1, 3).shuffleByKey(n -> n, "deck").collect())
                .isEqualTo(expected);
        assertThat(ctx.range(8).shuffleByKey(n -> n, "other").collect()).isNotEqualTo(expected);
    }

    @Test
    void badWeightsAndSaltsAreRefusedAtTheCall() {
        assertThatIllegalArgumentException().isThrownBy(() -> ctx.range(1).splitByKey(n -> n, "a"));
        assertThatIllegalArgumentException().isThrownBy(() -> ctx.range(1).splitByKey(n -> n, "a", 2, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> ctx.range(1).sampleByKey(n -> n, 2, "a"));
        assertThatIllegalArgumentException().isThrownBy(() -> ctx.range(1).shuffleByKey(n -> n, "\0"));
    }
}
