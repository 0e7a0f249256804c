package dev.windrow.behaviour.differential;

import dev.windrow.Ordering;
import dev.windrow.Pipe;
import java.util.List;
import java.util.stream.Stream;

/**
 * A pipe and the rows that a naive interpreter gives for it.
 *
 * @param ordered whether the rules promise this order
 */
record Rows(Pipe<Long> pipe, List<Long> expected, boolean ordered) {
    Rows then(Pipe<Long> next, Stream<Long> rows) {
        return new Rows(next, rows.toList(), ordered);
    }

    Rows inOrder() {
        return ordered
                ? this
                : new Rows(
                        pipe.sort(Ordering.natural()),
                        expected.stream().sorted().toList(),
                        true);
    }
}
