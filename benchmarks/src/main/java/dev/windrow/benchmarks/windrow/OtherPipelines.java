package dev.windrow.benchmarks.windrow;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Grouped;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.io.Csv;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/**
 * Fifty pipelines that have nothing to do with the jobs: ten forms over five kinds of row. They leave the JIT compiler
 * with the mixed type profiles of a long-lived application, which a fresh JVM that runs one job never has.
 */
public final class OtherPipelines {
    private static final int ROWS = 200_000;

    private record Reading(int sensor, double value) {}

    private record Message(String sender, String text) {}

    private record Shipment(LocalDate day, int weight, boolean late) {}

    private record Cell(short row, long column, BigDecimal price) {}

    private record Edge(long from, long to) {}

    private final Context ctx;
    private final Path scratch;

    private OtherPipelines(Context ctx, Path scratch) {
        this.ctx = ctx;
        this.scratch = scratch;
    }

    public static void run(Path scratch) {
        try (Context ctx = Context.create()) {
            new OtherPipelines(ctx, scratch).runAll();
        }
    }

    private void runAll() {
        runForms(Reading.class, i -> new Reading((int) (i % 977), i / 7.0), Reading::sensor, Reading::value);
        runForms(Message.class, i -> new Message("sender" + i % 5003, "text " + i), Message::sender, Message::text);
        runForms(
                Shipment.class,
                i -> new Shipment(LocalDate.ofEpochDay(i % 3001), (int) (i % 89), i % 3 == 0),
                Shipment::day,
                Shipment::weight);
        runForms(
                Cell.class,
                i -> new Cell((short) (i % 101), i % 211, BigDecimal.valueOf(i, 2)),
                cell -> Pair.of(cell.row(), cell.column()),
                Cell::price);
        runForms(Edge.class, i -> new Edge(i * 31 % 50_021, i), Edge::from, Edge::to);
    }

    private <T extends Record, K, V extends Comparable<V>> void runForms(
            Class<T> type, Fn<Long, T> make, Fn<T, K> key, Fn<T, V> value) {
        Path file = scratch.resolve(type.getSimpleName() + ".csv");
        ctx.range(ROWS).map(make).write(file, Csv.of(type));
        Pipe<T> rows = ctx.read(file, Csv.of(type));
        Grouped<K, T> groups = rows.groupBy(key);

        rows.map(value).filter(each -> each.hashCode() % 3 != 0).count();
        ctx.textFile(file)
                .flatMap(line -> List.of(line.split(",", -1)))
                .distinct()
                .count();
        groups.count().collect();
        rows.groupBy(key, value).reduce((a, b) -> a.compareTo(b) > 0 ? a : b).collect();
        groups.aggregate(Aggregators.average(row -> row.hashCode())).collect();
        groups.join(groups.count()).values().count();
        groups.toList().mapValues(List::size).collect();
        groups.sortBy(value)
                .splitWhen((previous, next) -> next.hashCode() % 5 == 0)
                .values()
                .count();
        rows.sortBy(value).overwrite(file, Csv.of(type));
    }
}
