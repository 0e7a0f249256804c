package dev.windrow.behaviour.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Output;
import dev.windrow.behaviour.EmbeddedOnly;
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
