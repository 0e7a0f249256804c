package dev.windrow.behaviour;

import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Short ways to make inputs and to look at results. */
final class Data {
    private Data() {}

    /** Rows written as {@code "a1 a2 b3"}: a letter for the key, then the value. */
    static Grouped<String, Integer> keyed(Context ctx, String rows) {
        return ctx.parallelize(rows.isEmpty() ? List.<String>of() : List.of(rows.split(" ")), 3)
                .groupBy(row -> row.substring(0, 1), row -> Integer.valueOf(row.substring(1)));
    }

    /** Runs the job and gives each key's values in the order that they came. */
    static <K, V> Map<K, List<V>> groupsOf(Keyed<K, V> keyed) {
        Map<K, List<V>> groups = new HashMap<>();
        for (Pair<K, V> pair : keyed.collect()) {
            groups.computeIfAbsent(pair.first(), unused -> new ArrayList<>()).add(pair.second());
        }
        return groups;
    }

    /** Runs the job and gives the rows of each partition. */
    static <T> List<List<T>> partitionsOf(Pipe<T> pipe) {
        return pipe.mapPartitions(rows -> List.of(listOf(rows)).iterator()).collect();
    }

    static <T> List<T> listOf(Iterator<T> values) {
        List<T> list = new ArrayList<>();
        values.forEachRemaining(list::add);
        return list;
    }

    static List<Long> numbers(long start, long end) {
        return LongStream.range(start, end).boxed().toList();
    }
}
