package dev.windrow.benchmarks.services;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Scans Iceberg tables beside the same Parquet files, and times the jobs that {@code SparkIcebergSpeed} then does on Spark. */
public final class IcebergSpeed {
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final String BUCKETS = "bucket(16, id)";
    private static final Map<String, String> SNAPPY = Map.of("write.parquet.compression-codec", "snappy");

    record Price(long id, int quantity) {}

    private final Context ctx;
    private final Path directory;
    private int tables;

    private IcebergSpeed(Context ctx, Path directory) {
        this.ctx = ctx;
        this.directory = directory;
    }

    /** Takes an empty directory, in which it leaves the input for Spark, and the number of rows. */
    public static void main(String[] arguments) throws Exception {
        try (Context ctx = Context.create()) {
            new IcebergSpeed(ctx, Path.of(arguments[0]))
                    .run(arguments.length == 1 ? 10_000_000 : Long.parseLong(arguments[1]));
        }
    }

    private void run(long rows) throws Exception {
        Parquet<Sale> format = Parquet.of(Sale.class).decimals(9, 2);
        ctx.range(rows).map(Sale::numbered).write(directory.resolve("sales.parquet"), format);
        ctx.range(0, rows, 100).map(Sale::numbered).write(directory.resolve("changes.parquet"), format);
        Pipe<Sale> sales = ctx.read(directory.resolve("sales.parquet"), format);
        Pipe<Sale> changes = ctx.read(directory.resolve("changes.parquet"), format);

        IcebergTable<Sale> table = create(SNAPPY);
        table.append(sales);
        System.out.println("| job | Iceberg | Parquet | ratio |");
        Race.run("scan", () -> digest(table.rows()), () -> digest(sales));
        table.deleteWhere(sale -> sale.customer() % 20 == 0);
        Race.run("scan, 5% deleted", () -> digest(table.rows()) > 0, () -> digest(sales) > 0);

        System.out.println("| job | Windrow |");
        time("append", () -> create(Map.of()).append(sales));
        IcebergTable<Sale> changed = create(Map.of());
        changed.append(sales);
        time("upsert 1%", () -> changed.upsert(changes, "id"));

        IcebergTable<Sale> left = create(Map.of(), BUCKETS);
        left.append(sales);
        IcebergTable<Price> right = IcebergTable.create(ctx, directory.resolve("prices"), Price.class, BUCKETS);
        right.append(sales.map(sale -> new Price(sale.id(), sale.quantity())));
        time(
                "bucketed join",
                () -> left.keyed(Long.class, "id")
                        .join(right.keyed(Long.class, "id"), (sale, price) -> sale.customer() * price.quantity())
                        .values()
                        .aggregate(Aggregators.sumLong(product -> product)));
    }

    private IcebergTable<Sale> create(Map<String, String> properties, String... partitionBy) {
        List<Schema.Field> fields = new ArrayList<>(Schema.of(Sale.class).fields());
        fields.replaceAll(field -> field.name().equals("price") ? Schema.Field.decimal("price", 9, 2) : field);
        return IcebergTable.create(
                ctx,
                directory.resolve("table" + tables++).toString(),
                Sale.class,
                Schema.of(fields),
                properties,
                partitionBy);
    }

    private static long digest(Pipe<Sale> sales) {
        return sales.aggregate(Aggregators.sumLong(Sale::digest));
    }

    private static void time(String job, Runnable run) {
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            run.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.printf(Locale.ROOT, "| %s | %.2f |%n", job, best / 1e9);
    }
}
