package dev.windrow.benchmarks.services;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Schema;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/**
 * Scans Iceberg tables beside their own Parquet files, and times the jobs that {@code SparkIcebergSpeed} does on Spark.
 * Each JVM leaves a file with a line for each job: its name, its best time and its answer.
 */
public final class IcebergSpeed {
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final String BUCKETS = "bucket(16, id)";
    private static final Parquet<Sale> SALES = Parquet.of(Sale.class).decimals(9, 2);

    record Shipment(long id, int parcels) {}

    private final Context ctx;
    private final Path directory;
    private final List<String> times = new ArrayList<>();

    private IcebergSpeed(Context ctx, Path directory) {
        this.ctx = ctx;
        this.directory = directory;
    }

    /** Takes a directory, and then {@code prepare [ROWS]}, {@code scan}, {@code time NAME} or {@code report}. */
    public static void main(String[] arguments) throws Exception {
        try (Context ctx = Context.create()) {
            IcebergSpeed speed = new IcebergSpeed(ctx, Path.of(arguments[0]));
            switch (arguments[1]) {
                case "prepare" -> speed.prepare(arguments.length == 2 ? 10_000_000 : Long.parseLong(arguments[2]));
                case "scan" -> speed.scan();
                case "time" -> speed.timeJobs(arguments[2]);
                default -> speed.report();
            }
        }
    }

    /** The changes are spread over the whole table, and one in eleven is a new row. */
    private void prepare(long rows) {
        ctx.range(rows).map(Sale::numbered).write(directory.resolve("sales.parquet"), SALES);
        ctx.range(0, rows + rows / 10, 110)
                .map(id -> Sale.numbered(id).withQuantity(20))
                .write(directory.resolve("changes.parquet"), SALES);
        create("lake/sales", BUCKETS).append(read("sales.parquet"));
        IcebergTable.create(ctx, directory.resolve("lake/shipments"), Shipment.class, BUCKETS)
                .append(ctx.range(rows).map(id -> new Shipment(id, 1 + (int) (id % 7))));
    }

    private void scan() throws Exception {
        IcebergTable<Sale> table = create("scanned");
        table.append(read("sales.parquet"));
        Path copies = Files.createDirectory(directory.resolve("plain"));
        try (DirectoryStream<Path> data = Files.newDirectoryStream(directory.resolve("scanned/data"), "*.parquet")) {
            for (Path file : data) {
                Files.copy(file, copies.resolve(file.getFileName()));
            }
        }
        Pipe<Sale> files = read("plain");
        System.out.println("| job | Iceberg | Parquet | ratio |");
        Race.run("scan", () -> digest(table.rows()), () -> digest(files));
        table.deleteWhere(sale -> sale.customer() % 20 == 0);
        long deleted = digest(files.filter(sale -> sale.customer() % 20 == 0));
        Race.run("scan, 5% deleted", () -> digest(table.rows()), () -> digest(files) - deleted);
    }

    private void timeJobs(String name) throws IOException {
        List<IcebergTable<Sale>> tables = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            tables.add(create(name + round));
        }
        LongSupplier contents = () -> digest(tables.get(0).rows());
        time("append", round -> tables.get(round).append(read("sales.parquet")), contents);
        time("upsert 1%", round -> tables.get(round).upsert(read("changes.parquet"), "id"), contents);

        IcebergTable<Sale> sales = IcebergTable.open(ctx, directory.resolve("lake/sales"), Sale.class);
        IcebergTable<Shipment> shipments = IcebergTable.open(ctx, directory.resolve("lake/shipments"), Shipment.class);
        long[] total = {0};
        time(
                "bucketed join",
                round -> total[0] = sales.keyed(Long.class, "id")
                        .join(shipments.keyed(Long.class, "id"), (sale, sent) -> sale.customer() * sent.parcels())
                        .values()
                        .aggregate(Aggregators.sumLong(product -> product)),
                () -> total[0]);
        Files.write(directory.resolve(name + ".times"), times);
    }

    private void time(String job, IntConsumer run, LongSupplier answer) {
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            run.accept(round);
            long nanos = System.nanoTime() - start;
            System.err.printf(Locale.ROOT, "Windrow, %s: %.2f s%n", job, nanos / 1e9);
            best = Math.min(best, nanos);
        }
        times.add(job + "," + best / 1e9 + "," + answer.getAsLong());
    }

    private void report() throws IOException {
        List<String[]> spark = timesOf("spark");
        List<String[]> windrow = timesOf("windrow");
        List<String[]> small = timesOf("small");
        System.out.println("| job | Windrow | Spark | ratio | Windrow, cold in 256 MB |");
        for (int job = 0; job < spark.size(); job++) {
            List<String> answers = List.of(windrow.get(job)[2], spark.get(job)[2], small.get(job)[2]);
            if (answers.stream().distinct().count() > 1) {
                throw new IllegalStateException("The answers to " + spark.get(job)[0] + " differ: " + answers);
            }
            double ours = Double.parseDouble(windrow.get(job)[1]);
            double theirs = Double.parseDouble(spark.get(job)[1]);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f | %.2f | %.2f | %.2f |%n",
                    spark.get(job)[0],
                    ours,
                    theirs,
                    ours / theirs,
                    Double.parseDouble(small.get(job)[1]));
        }
    }

    private List<String[]> timesOf(String name) throws IOException {
        return Files.readAllLines(directory.resolve(name + ".times")).stream()
                .map(line -> line.split(",", -1))
                .toList();
    }

    private Pipe<Sale> read(String path) {
        return ctx.read(directory + "/" + path, SALES);
    }

    private IcebergTable<Sale> create(String path, String... partitionBy) {
        List<Schema.Field> fields = new ArrayList<>(Schema.of(Sale.class).fields());
        fields.replaceAll(field -> field.name().equals("price") ? Schema.Field.decimal("price", 9, 2) : field);
        return IcebergTable.create(
                ctx, directory.resolve(path).toString(), Sale.class, Schema.of(fields), Map.of(), partitionBy);
    }

    private static long digest(Pipe<Sale> sales) {
        return sales.aggregate(Aggregators.sumLong(Sale::digest));
    }
}
