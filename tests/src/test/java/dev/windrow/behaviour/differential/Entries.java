package dev.windrow.behaviour.differential;

import dev.windrow.Keyed;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Keyed data and the groups that a naive interpreter gives for it, by the number of their key.
 *
 * @param ordered whether the rules promise this order of each key's values
 */
record Entries(Keyed<Object, Long> keyed, Map<Long, List<Long>> expected, boolean ordered) {
    Entries {
        expected = new TreeMap<>(expected);
        expected.values().removeIf(List::isEmpty);
    }

    Entries then(Keyed<Object, Long> next, boolean nextOrdered, BiFunction<Long, List<Long>, Stream<Long>> change) {
        Map<Long, List<Long>> changed = new TreeMap<>();
        expected.forEach(
                (id, values) -> changed.put(id, change.apply(id, values).toList()));
        return new Entries(next, changed, nextOrdered);
    }

    Entries inOrder() {
        return ordered
                ? this
                : then(
                        keyed.regroup().sortBy(value -> value),
                        true,
                        (id, values) -> values.stream().sorted());
    }

    List<Long> of(long id) {
        return expected.getOrDefault(id, List.of());
    }

    long size() {
        return expected.values().stream().mapToLong(List::size).sum();
    }
}
