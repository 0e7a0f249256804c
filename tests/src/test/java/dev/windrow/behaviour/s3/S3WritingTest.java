package dev.windrow.behaviour.s3;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Output;
import dev.windrow.Pipe;
import dev.windrow.io.Csv;
import dev.windrow.parquet.Parquet;
import dev.windrow.servers.Proxy;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class S3WritingTest extends OnS3 {
    record Sale(int day, long id) {}

    record Blob(long id, byte[] bytes) {}

    private Pipe<Sale> sales(long id, Integer... days) {
        return ctx.parallelize(List.of(days)).map(day -> new Sale(day, id));
    }

    private List<Sale> read(String name) {
        return ctx.read(path(name), Parquet.of(Sale.class)).collect();
    }

    private Output<Sale> byDay(Pipe<Sale> sales) {
        return sales.output(path("out"), Parquet.of(Sale.class)).partitionedBy("day", Sale::day);
    }

    /** Enough for three parts of an upload. */
    private Pipe<Blob> blobs() {
        return ctx.range(0, 400).map(id -> {
            byte[] noise = new byte[100_000];
            new Random(id).nextBytes(noise);
            return new Blob(id, noise);
        });
    }

    private boolean isFinal(Proxy.Request request, String method, String name) {
        return request.is(method, "/" + prefix + name) && request.headers().containsKey("If-None-Match");
    }

    @Test
    void filesDirectoriesAndTablesReadBack() {
        sales(1, 1, 2).write(path("one.csv.gz"), Csv.of(Sale.class));
        sales(1, 1, 2).write(path("parts"), Parquet.of(Sale.class));
        sales(2, 3).overwrite(path("parts"), Parquet.of(Sale.class));
        Table.write(sales(1, 1, 2), path("table"), Sale.class, BucketSpec.of(BucketScheme.SPARK, 2, "day"))
                .append(sales(2, 2));

        assertThat(ctx.read(path("one.csv.gz"), Csv.of(Sale.class)).collect())
                .containsExactly(new Sale(1, 1), new Sale(2, 1));
        assertThat(read("parts")).containsExactly(new Sale(3, 2));
        assertThat(Table.open(ctx, path("table"), Sale.class).lookup(2))
                .containsExactlyInAnyOrder(new Sale(2, 1), new Sale(2, 2));
        assertThat(keys()).noneMatch(key -> key.contains(".windrow"));
        assertThat(keys()).filteredOn(key -> key.startsWith("parts/")).hasSize(2);
        assertThatJobFails(() -> sales(3, 1).write(path("one.csv.gz"), Csv.of(Sale.class)))
                .hasMessageContaining("already exists");
    }

    @Test
    void replacingADaySparesThoseThatBeginAlike() {
        ctx.run(byDay(sales(1, 1, 10)));
        sales(2, 1).overwrite(path("out/day=1"), Parquet.of(Sale.class));

        assertThat(read("out")).containsExactlyInAnyOrder(new Sale(1, 2), new Sale(10, 1));
        assertThat(keys()).hasSize(3);
    }

    @Test
    void aLargeFileSurvivesEveryTroubleOfItsUpload() {
        List<AtomicInteger> faults = List.of(
                proxy.on(1, request -> request.is("POST", "big.parquet?uploads"), exchange -> exchange.passCutting(0)),
                proxy.on(1, request -> request.is("PUT", "partNumber=1"), exchange -> exchange.cutRequest(200_000)),
                proxy.on(2, request -> request.is("PUT", "partNumber=2"), exchange -> exchange.refuse(503, "SlowDown")),
                proxy.on(
                        1,
                        request -> isFinal(request, "POST", "big.parquet"),
                        exchange -> exchange.refuse(409, "ConditionalRequestConflict")),
                proxy.on(1, request -> isFinal(request, "POST", "big.parquet"), exchange -> exchange.passCutting(0)));

        blobs().write(path("big.parquet"), Parquet.of(Blob.class));

        assertThat(faults).allMatch(left -> left.get() == 0);
        assertThat(proxy.requests())
                .filteredOn(request -> request.is("PUT", "big.parquet?partNumber=3"))
                .hasSize(2);
        assertThat(ctx.read(path("big.parquet"), Parquet.of(Blob.class))
                        .map(blob -> Arrays.hashCode(blob.bytes()))
                        .collect())
                .isEqualTo(blobs().map(blob -> Arrays.hashCode(blob.bytes())).collect());
        assertThat(keys()).containsExactly("big.parquet");
    }

    @Test
    void aFailedUploadLeavesNothing() {
        proxy.always(request -> request.is("PUT", "partNumber=2"), exchange -> exchange.refuse(400, "InvalidRequest"));

        assertThatJobFails(() -> blobs().write(path("big.parquet"), Parquet.of(Blob.class)))
                .hasMessageContaining("InvalidRequest");
        assertThat(keys()).isEmpty();
    }

    @Test
    void aCommitWhoseReplyIsLostIsDoneOnce() {
        AtomicInteger creation =
                proxy.on(1, request -> isFinal(request, "PUT", "t/_windrow.json"), exchange -> exchange.passCutting(0));
        Table<Sale> table = Table.write(sales(1, 1), path("t"), Sale.class, BucketSpec.of(BucketScheme.SPARK, 1, "id"));
        AtomicInteger append =
                proxy.on(1, request -> request.is("PUT", "t/_windrow.json"), exchange -> exchange.passCutting(0));
        table.append(sales(2, 1));

        assertThat(List.of(creation, append)).allMatch(left -> left.get() == 0);
        assertThat(table.rows().collect()).containsExactlyInAnyOrder(new Sale(1, 1), new Sale(1, 2));
    }

    @Test
    void filesThatABulkDeletePassesOverAreDeletedSingly() {
        sales(1, 1).write(path("out"), Parquet.of(Sale.class));
        String old =
                keys().stream().filter(key -> key.contains("part-")).findFirst().orElseThrow();
        AtomicInteger left = proxy.on(
                1,
                request -> request.is("POST", "?delete") && isCommittedWithout(old),
                exchange -> exchange.answer(
                        200,
                        "<DeleteResult><Error><Key>" + prefix + old
                                + "</Key><Code>InternalError</Code></Error></DeleteResult>"));

        sales(2, 1).overwrite(path("out"), Parquet.of(Sale.class));

        assertThat(left).hasValue(0);
        assertThat(keys()).doesNotContain(old).hasSize(2);
    }

    private boolean isCommittedWithout(String key) {
        return !get("out/_SUCCESS").contains(key.substring("out/".length()));
    }

    @Test
    void aStoreThatIgnoresConditionsIsNotWritten() {
        put("in.txt", "row");
        proxy.always(request -> request.method().equals("PUT"), exchange -> exchange.answer(200, ""));

        assertThatJobFails(() ->
                        ctx.textFile(path("in.txt")).map(line -> new Sale(1, 1)).write(path("out"), Csv.of(Sale.class)))
                .hasMessageContaining("does not honour If-None-Match");
    }
}
