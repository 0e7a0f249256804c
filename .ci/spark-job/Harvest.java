import dev.windrow.Context;
import dev.windrow.Counter;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.avro.Avro;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.spark.SparkEngine;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.types.Types;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;

/** Uses all that depends on Spark's version or on its copy of a library. Plain Java gives the right answers. */
public class Harvest {
    static final int ROWS = 20_000;
    static final LocalDate MONDAY = LocalDate.of(2026, 6, 1);
    static int tare;

    record Bale(long id, LocalDate day, String field, long grams) {
        static Bale of(long id) {
            return new Bale(id, MONDAY.plusDays(id % 2), "pré " + id % 101, id * 7919 % 1000);
        }
    }

    public static void main(String[] args) throws Exception {
        Path directory = Path.of(args[0]);
        try (Context ctx = Context.create()) {
            JavaSparkContext spark = new JavaSparkContext(SparkContext.getOrCreate());
            Pipe<Bale> bales = ctx.range(0, ROWS, 1, 2).map(Bale::of);
            List<Bale> all = LongStream.range(0, ROWS).mapToObj(Bale::of).toList();

            lostExecutor(ctx, bales, all, directory.resolve("died"));
            formats(ctx, bales, all, directory);
            table(bales, all, directory.resolve("table"));
            iceberg(ctx, bales, all, directory.resolve("iceberg"));
            rdds(ctx, spark, bales, all);
            failures(bales);
            System.out.println("right on Spark " + spark.version());
        }
    }

    /** An executor dies while the shuffle is read, so what it wrote must be computed again. */
    static void lostExecutor(Context ctx, Pipe<Bale> bales, List<Bale> all, Path marker) {
        Counter read = ctx.counter("read");
        List<String> totals = bales.map(bale -> {
                    read.add(1);
                    return bale;
                })
                .groupBy(Bale::field, Bale::grams)
                .reduce(Long::sum)
                .map((field, grams) -> {
                    if (TaskContext.get() != null && marker.toFile().createNewFile()) {
                        Runtime.getRuntime().halt(137);
                    }
                    return field + " " + grams;
                })
                .collect();
        Stream<String> expected =
                all.stream().collect(Collectors.toMap(Bale::field, Bale::grams, Long::sum)).entrySet().stream()
                        .map(total -> total.getKey() + " " + total.getValue());
        check("the death of an executor", true, Files.exists(marker));
        check("the totals", expected.sorted().toList(), totals.stream().sorted().toList());
        check("the counter", (long) ROWS, ctx.lastRun().counters().get("read"));
    }

    static void formats(Context ctx, Pipe<Bale> bales, List<Bale> all, Path directory) {
        Map<String, Format<Bale>> files = new LinkedHashMap<>();
        for (Parquet.Compression codec :
                List.of(Parquet.Compression.SNAPPY, Parquet.Compression.ZSTD, Parquet.Compression.LZ4)) {
            files.put(codec + ".parquet", Parquet.of(Bale.class).compression(codec));
        }
        for (String codec : List.of("snappy", "zstandard", "xz")) {
            files.put(codec + ".avro", Avro.of(Bale.class).codec(codec));
        }
        files.put("bales.jsonl.gz", JsonLines.of(Bale.class));
        files.put("bales.csv.bz2", Csv.of(Bale.class));
        files.forEach((name, format) -> {
            bales.write(directory.resolve(name), format);
            check(name, all, ctx.read(directory.resolve(name), format).collect());
        });
    }

    static void table(Pipe<Bale> bales, List<Bale> all, Path path) {
        Table<Bale> table = Table.write(bales, path, Bale.class, BucketSpec.of(BucketScheme.SPARK, 2, "id"));
        check("the table", all, byId(table.rows()));
    }

    /** Version 3 keeps its deletes in bitmaps, and Spark has its own copy of that library too. */
    static void iceberg(Context ctx, Pipe<Bale> bales, List<Bale> all, Path path) {
        IcebergTable<Bale> table =
                IcebergTable.create(ctx, path.toString(), Bale.class, Map.of("format-version", "3"), "day(day)");
        table.append(bales);
        table.upsert(bales.filter(bale -> bale.id() % 10 == 0).map(Harvest::reweighed), "id");
        table.deleteWhere(bale -> bale.id() >= ROWS - 100);
        List<Bale> expected = all.stream()
                .limit(ROWS - 100)
                .map(bale -> bale.id() % 10 == 0 ? reweighed(bale) : bale)
                .toList();
        check(
                "the Iceberg table",
                expected,
                byId(IcebergTable.open(ctx, path, Bale.class).rows()));
        check(
                "the schema that Avro 1.11 lacks",
                "{\"type\":\"long\",\"logicalType\":\"timestamp-nanos\",\"adjust-to-utc\":true}",
                AvroSchemaUtil.convert(Types.TimestampNanoType.withZone()).toString());
    }

    /** With a cache, a broadcast, an accumulator and the driver's own fetching. */
    static void rdds(Context ctx, JavaSparkContext spark, Pipe<Bale> bales, List<Bale> all) {
        LongAccumulator seen = spark.sc().longAccumulator();
        Pipe<Long> wanted = SparkEngine.fromRdd(ctx, spark.parallelize(List.of(3L, 5L, 8L, -1L), 4))
                .map(id -> {
                    seen.add(1);
                    return id;
                });
        Pipe<Long> grams = bales.groupBy(Bale::id)
                .hashJoin(wanted.groupBy(id -> id), (bale, id) -> bale.grams())
                .values()
                .cache();
        List<Long> expected =
                Stream.of(3, 5, 8).map(id -> all.get(id).grams()).sorted().toList();
        check(
                "the RDD",
                expected,
                SparkEngine.toRdd(grams).collect().stream().sorted().toList());
        try (Stream<Long> stream = grams.stream()) {
            check("the stream", expected, stream.sorted().toList());
        }
        check("the accumulator", 4L, seen.value());
    }

    /** What went wrong on an executor must reach the caller through Spark's own exceptions. */
    static void failures(Pipe<Bale> bales) {
        Throwable thrown = failureOf(bales.map(bale -> {
            throw new IOException("no hay today");
        }));
        check("the cause", "java.io.IOException: no hay today", String.valueOf(thrown.getCause()));

        tare = 3;
        String message = failureOf(bales.map(bale -> bale.grams() - tare)).getMessage();
        check("the static field in " + message, true, message.contains("Harvest.tare"));
    }

    static WindrowException failureOf(Pipe<Long> numbers) {
        try {
            throw new AssertionError(
                    "a job that should fail gave " + numbers.distinct().count() + " rows");
        } catch (WindrowException e) {
            return e;
        }
    }

    static Bale reweighed(Bale bale) {
        return new Bale(bale.id(), MONDAY.plusDays(1), bale.field(), bale.grams() + 1);
    }

    static List<Bale> byId(Pipe<Bale> bales) {
        return bales.collect().stream().sorted(Comparator.comparing(Bale::id)).toList();
    }

    static void check(String what, Object expected, Object found) {
        if (!expected.equals(found)) {
            throw new AssertionError("%s: expected %.300s but found %.300s".formatted(what, expected, found));
        }
    }
}
