package dev.windrow.behaviour.s3;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Output;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.io.Csv;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Writers that take no turns, and that conditional writes alone keep apart. */
@EmbeddedOnly
class S3GrowthTest extends OnS3 {
    record Sale(int day, long id) {}

    /** Reads lambdas however small the input is. */
    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private Output<Sale> byDay(Sale sale) {
        return ctx.parallelize(List.of(sale))
                .output(path("out"), Parquet.of(Sale.class))
                .partitionedBy("day", Sale::day);
    }

    private List<Sale> read() {
        return ctx.read(path("out"), Parquet.of(Sale.class)).collect();
    }

    private static void together(Runnable... jobs) {
        Stream.of(jobs)
                .map(job -> CompletableFuture.runAsync(job, work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Test
    void racingWritersOfAnOutputAllCountOnce() {
        Runnable once = () -> ctx.run(byDay(new Sale(1, 1)).appending("night"));
        together(
                once,
                once,
                () -> ctx.run(byDay(new Sale(1, 2)).appending()),
                () -> ctx.run(byDay(new Sale(2, 3)).replacingPartitions()));

        assertThat(read()).containsExactlyInAnyOrder(new Sale(1, 1), new Sale(1, 2), new Sale(2, 3));
        assertThat(keys()).hasSize(4);
    }

    private void writeByName(Sale sale) {
        ctx.parallelize(List.of(sale)).overwrite(path("out/day=" + sale.day()), Parquet.of(Sale.class));
    }

    @Test
    void daysWrittenByNameShareOneRecordAndAreSkipped() {
        together(() -> writeByName(new Sale(1, 1)), () -> writeByName(new Sale(2, 2)));
        writeByName(new Sale(3, 3));
        writeByName(new Sale(2, 4));
        proxy.reset();

        assertThat(ctx.read(path("out"), Parquet.of(Sale.class))
                        .filter(sale -> sale.day() == 2)
                        .collect())
                .containsExactly(new Sale(2, 4));
        assertThat(proxy.requests()).noneMatch(request -> request.target().matches(".*day(=|%3D)3.*"));
        assertThat(read()).containsExactly(new Sale(1, 1), new Sale(2, 4), new Sale(3, 3));
    }

    @Test
    void aFirstDayThatFailsFoundsNothing() {
        assertThatJobFails(
                        () -> ctx.parallelize(List.of(new Sale(2, 1))).write(path("out/day=1"), Parquet.of(Sale.class)))
                .hasMessageContaining("day");

        assertThat(keys()).isEmpty();
    }

    @Test
    void filesThatOtherProgramsAddAreReadAndKept() {
        ctx.parallelize(List.of(new Sale(1, 1))).write(path("out/day=1"), Csv.of(Sale.class));
        put("out/day=1/data_0.csv", "day,id\n1,2\n");
        put("out/day=2/data_0.csv", "day,id\n2,3\n");
        put("out/day=3/part-00000-0123456789abcdef.csv", "day,id\n3,4\n");

        assertThatJobFails(
                        () -> ctx.parallelize(List.of(new Sale(1, 5))).overwrite(path("out/day=1"), Csv.of(Sale.class)))
                .hasMessageContaining("data_0.csv");
        assertThat(ctx.read(path("out"), Csv.of(Sale.class)).collect())
                .containsExactlyInAnyOrder(new Sale(1, 1), new Sale(1, 2), new Sale(2, 3));
    }

    @Test
    void racingWritersOfATableAllCountOnce() {
        Table<Sale> table = Table.openOrCreate(
                ctx,
                path("table"),
                Sale.class,
                BucketSpec.of(BucketScheme.HIVE_V2, 1, "id").partitionedBy("day"));
        Runnable once = () -> table.append(ctx.parallelize(List.of(new Sale(1, 1))), "night");
        together(
                once,
                once,
                () -> table.append(ctx.parallelize(List.of(new Sale(1, 2)))),
                () -> table.replacePartitions(ctx.parallelize(List.of(new Sale(2, 3)))));

        assertThat(table.rows().collect()).containsExactlyInAnyOrder(new Sale(1, 1), new Sale(1, 2), new Sale(2, 3));
        assertThat(keys()).hasSize(4);
    }

    @Test
    void anAppendThatGetsNoAnswerAndIsOvertakenTriesAgain() {
        ctx.run(byDay(new Sale(1, 1)).appending());
        AtomicInteger left = proxy.on(1, request -> request.is("PUT", prefix + "out/_SUCCESS"), exchange -> {
            ctx.run(byDay(new Sale(2, 2)).appending());
            exchange.refuse(500, "InternalError");
        });

        ctx.run(byDay(new Sale(3, 3)).appending());

        assertThat(left).hasValueLessThan(1);
        assertThat(read()).containsExactly(new Sale(1, 1), new Sale(2, 2), new Sale(3, 3));
    }

    @Test
    void aReplacementWhoseReplyIsLostSucceeds() {
        ctx.run(byDay(new Sale(1, 1)).appending());
        AtomicInteger left =
                proxy.on(1, request -> request.is("PUT", prefix + "out/_SUCCESS"), exchange -> exchange.passCutting(0));

        ctx.run(byDay(new Sale(1, 2)).replacingPartitions());

        assertThat(left).hasValue(0);
        assertThat(read()).containsExactly(new Sale(1, 2));
        assertThat(keys()).hasSize(2);
    }
}
