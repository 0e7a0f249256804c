package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Keyed;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class NullJoinTest extends BehaviourTest {
    /** A key alone stands for a null value. */
    private Keyed<Character, @Nullable String> side(String... rows) {
        return ctx.parallelize(List.of(rows))
                .groupBy(row -> row.charAt(0), row -> row.length() == 1 ? null : row.substring(1));
    }

    @Test
    void nullStandsForANullValueAndForNoMatch() {
        Keyed<Character, @Nullable String> left = side("1a", "2b", "3", "4d");
        Keyed<Character, @Nullable String> right = side("1x", "2", "3z", "5w");

        assertThat(left.leftJoinOrNull(right, (a, b) -> a + " " + b).values().collect())
                .containsExactlyInAnyOrder("a x", "b null", "null z", "d null");
        assertThat(left.rightJoinOrNull(right, (a, b) -> a + " " + b).values().collect())
                .containsExactlyInAnyOrder("a x", "b null", "null z", "null w");
        assertThat(left.outerJoinOrNull(right, (a, b) -> a + " " + b).values().collect())
                .containsExactlyInAnyOrder("a x", "b null", "null z", "d null", "null w");
    }

    @Test
    void theErrorNamesTheFormsThatWork() {
        Keyed<Character, @Nullable String> left = side("1a", "2b");
        Keyed<Character, @Nullable String> right = side("1");

        assertThatThrownBy(() -> left.leftJoin(right).collect())
                .hasMessageContainingAll("leftJoinOrNull", "mapValues(Optional::ofNullable)");
        assertThat(left.leftJoin(right.mapValues(Optional::ofNullable), (a, b) -> a + b.isPresent())
                        .values()
                        .collect())
                .containsExactlyInAnyOrder("atrue", "bfalse");
    }
}
