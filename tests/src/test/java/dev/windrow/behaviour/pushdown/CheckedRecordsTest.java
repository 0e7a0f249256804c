package dev.windrow.behaviour.pushdown;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import dev.windrow.parquet.Parquet;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A constructor that only checks its arguments costs a scan just the columns and rows that the checks concern. */
class CheckedRecordsTest extends BehaviourTest {
    private record Stored(long id, String shop, int quantity, String code, String note) {}

    private record Order(long id, String shop, int quantity, String code, String note) {
        Order {
            Objects.requireNonNull(shop, "no shop");
            if (quantity < 1 || quantity > 99) {
                throw new IllegalArgumentException("Bad quantity for " + code);
            }
        }
    }

    private record Assigned(long id, String shop, String note) {
        Assigned(long id, String shop, String note) {
            this.id = id;
            this.shop = Objects.requireNonNull(shop);
            this.note = note;
        }
    }

    private record Swapped(String code, String note) {
        Swapped(String code, String note) {
            this.code = note;
            this.note = code;
        }
    }

    private record Clamped(long id, String note) {
        Clamped {
            id = Math.min(id, 5);
        }
    }

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    /** A thousand rows, of which the one with the id 650 has this shop and quantity. */
    private Pipe<Stored> rows(String shop, int quantity) {
        return ctx.range(0, 1000, 1, 1)
                .map(id ->
                        new Stored(id, id == 650 ? shop : "s" + id % 3, id == 650 ? quantity : 2, "c" + id, "n" + id));
    }

    private Path parquet(String shop, int quantity) {
        Path file = directory.resolve(shop + quantity + ".parquet");
        rows(shop, quantity).write(file, Parquet.of(Stored.class).rowGroupRows(100));
        return file;
    }

    @Test
    void whatTheChecksDoNotConcernIsSkipped() {
        Path file = parquet("s0", 2);
        Pipe<Long> ids = ctx.read(file, Parquet.of(Order.class))
                .filter(order -> order.id() < 3)
                .sortBy(order -> -order.id())
                .map(Order::id);

        assertThat(ids.collect()).containsExactly(2L, 1L, 0L);
        assertThat(ctx.lastRun().toString()).contains("(columns: id, shop, quantity, code)", "100 rows in");
        assertThat(ctx.read(file, Parquet.of(Assigned.class)).map(Assigned::id).explain())
                .contains("(columns: id, shop)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aRowThatTheConstructorRefusesStopsEveryJob(String format) {
        Path csv = directory.resolve("orders.csv");
        rows("s0", 100).write(csv, Csv.of(Stored.class));
        Pipe<Order> orders = format.equals("csv")
                ? ctx.read(csv, Csv.of(Order.class))
                : ctx.read(parquet("s0", 100), Parquet.of(Order.class));
        List<Consumer<Pipe<Order>>> jobs = List.of(
                Pipe::count,
                all -> all.aggregate(Aggregators.sumLong(Order::id)),
                all -> all.filter(order -> order.id() < 3).collect(),
                all -> all.groupBy(Order::note).count().collect(),
                all -> all.sortBy(Order::id).take(1),
                all -> all.write(directory.resolve("copy.parquet"), Parquet.of(Order.class)),
                all -> all.groupBy(Order::id)
                        .join(ctx.range(2).groupBy(id -> id))
                        .collect());

        for (Consumer<Pipe<Order>> job : Engines.isEmbedded() ? jobs : jobs.subList(1, 3)) {
            assertThatJobFails(() -> job.accept(orders)).hasMessageContaining("Bad quantity for c650");
        }
    }

    @Test
    void aRefusedRowIsRejectedEvenIfAFilterWouldDropIt() {
        Path file = parquet(null, 2);
        Path rejects = directory.resolve("rejects.csv");

        assertThatJobFails(() -> ctx.read(file, Parquet.of(Order.class))
                        .filter(order -> order.id() < 3)
                        .count())
                .hasMessageContaining("no shop");
        assertThat(ctx.read(
                                file,
                                Parquet.of(Order.class),
                                FileOptions.defaults().rejectsTo(rejects))
                        .filter(order -> order.id() < 3)
                        .count())
                .isEqualTo(3);
        assertThat(ctx.textFile(rejects).collect().toString()).contains("no shop");
    }

    @Test
    void aFunctionThatBuildsOneIsReadWithItsChecks() {
        Pipe<Stored> stored = ctx.read(parquet("s0", 0), Parquet.of(Stored.class));
        Pipe<Long> ids = stored.map(row -> new Order(row.id(), row.shop(), row.quantity(), row.code(), row.note()))
                .map(Order::id)
                .filter(id -> id < 3);

        assertThat(ids.explain()).doesNotContain("opaque");
        assertThatJobFails(ids::count).hasRootCauseMessage("Bad quantity for c650");
    }

    @Test
    void aConstructorThatChangesAValueIsCalled() {
        Path file = parquet("s0", 2);

        assertThat(ctx.read(file, Parquet.of(Swapped.class))
                        .filter(row -> row.code().equals("n7"))
                        .map(Swapped::code)
                        .collect())
                .containsExactly("n7");
        assertThat(ctx.read(file, Parquet.of(Clamped.class))
                        .filter(row -> row.id() == 5)
                        .count())
                .isEqualTo(995);
    }
}
