package dev.windrow.interop.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.schema.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark and Windrow take turns to change a table. After each step both must read what a model in memory holds. */
class HistoryTest {
    private static final int STEPS = Integer.getInteger("history.steps", 15);
    private static final long FIRST_SEED = Long.getLong("history.seed", 0);
    private static final LocalDate DAY = LocalDate.of(2025, 1, 30);

    @TempDir
    static Path warehouse;

    private static SparkSession spark;
    private static Context ctx;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.warehouse.dir", warehouse.resolve("unused").toString())
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.datetime.java8API.enabled", true)
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.sql.adaptive.enabled", false)
                .config("spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
                .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
                .config("spark.sql.catalog.lake.type", "hadoop")
                .config("spark.sql.catalog.lake.cache-enabled", false)
                .config("spark.sql.catalog.lake.warehouse", warehouse.toString())
                .getOrCreate();
        ctx = Context.create();
    }

    @AfterAll
    static void stop() {
        ctx.close();
        spark.stop();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void bothReadWhatTheModelHolds(int number) {
        History history = new History(FIRST_SEED + number);
        for (int step = 0; step < STEPS; step++) {
            history.step(step % 2 == 0);
            history.check();
        }
    }

    record Stop(String city, Integer floor) {}

    record Every(
            boolean flag,
            int small,
            float single,
            double real,
            BigDecimal amount,
            BigInteger huge,
            byte[] bytes,
            UUID uuid,
            LocalDateTime local,
            Instant instant,
            Stop stop,
            List<Stop> stops,
            Map<String, Long> counts) {}

    @Test
    void everyTypeSurvivesSparksRewrite() {
        Every row = new Every(
                true,
                -1,
                1.5f,
                Double.NaN,
                new BigDecimal("-3.750000000000000000"),
                BigInteger.TEN.pow(30),
                new byte[] {0, -1},
                new UUID(-1, 2),
                DAY.atTime(1, 2),
                Instant.ofEpochSecond(-5, 1000),
                new Stop("Oslo", null),
                List.of(new Stop(null, 2)),
                Map.of("k", 1L));
        IcebergTable<Every> table = IcebergTable.create(
                ctx, warehouse.resolve("db/every"), Every.class, "hour(instant)", "bucket(3, amount)", "stop.city");
        table.append(ctx.parallelize(List.of(row)));
        spark.sql(
                "insert into lake.db.every select * from lake.db.every where amount = -3.75 and instant < '1970-01-01' and stop.city = 'Oslo' and isnan(real)");

        assertThat(table.rows().collect())
                .hasSize(2)
                .allSatisfy(read -> assertThat(read)
                        .usingRecursiveComparison()
                        .withEqualsForType(Double::equals, Double.class)
                        .isEqualTo(row));
        assertThat(spark.sql("select * from lake.db.every.partitions").count()).isEqualTo(1);
    }

    /** One table. Its first two columns are always the key and a day. */
    private static final class History {
        private final Random random;
        private final String name;
        private final IcebergTable<Row> table;
        private final List<String> log = new ArrayList<>();
        private final List<String> columns = new ArrayList<>(List.of("id", "day", "n", "price", "note"));
        private final List<String> partitions = new ArrayList<>(List.of("day(day)"));
        private final Map<Long, List<Object>> model = new TreeMap<>();
        private final List<String> deck = new ArrayList<>();
        private long nextId;

        History(long seed) {
            random = new Random(seed);
            name = "lake.db.t" + seed;
            String mode = seed % 3 == 2 ? "copy-on-write" : "merge-on-read";
            sql(
                    "create table %s (id bigint not null, day date, n int, price decimal(20,2), note string) using iceberg partitioned by (days(day))"
                            + " tblproperties ('format-version'='%d', 'write.delete.mode'='%s', 'write.merge.mode'='%3$s', 'write.delete.granularity'='partition')",
                    name, 2 + seed % 2, mode);
            table = IcebergTable.open(ctx, warehouse.resolve("db/t" + seed), Row.class);
            append(true);
            append(false);
        }

        private void sql(String template, Object... arguments) {
            String statement = String.format(Locale.ROOT, template, arguments);
            log.add(statement);
            spark.sql(statement).collect();
        }

        /** Steps are dealt from a shuffled deck, so that even a short history has every kind. */
        void step(boolean bySpark) {
            if (deck.isEmpty()) {
                deck.addAll(List.of(
                        "append", "append", "upsert", "upsert", "upsert", "delete", "delete", "delete", "compact",
                        "replace", "redo", "columns", "columns", "spec", "expire"));
                Collections.shuffle(deck, random);
            }
            String kind = deck.remove(0);
            log.add(kind + (bySpark ? " by Spark" : " by Windrow"));
            switch (kind) {
                case "append" -> append(bySpark);
                case "upsert" -> upsert(bySpark);
                case "delete" -> delete(bySpark);
                case "compact" -> compact(bySpark);
                case "replace" -> replace();
                case "redo" -> redo(bySpark);
                case "columns" -> changeColumns();
                case "spec" -> changeSpec();
                default -> table.expireSnapshots(Instant.now());
            }
        }

        private List<List<Object>> put(LongStream ids) {
            return ids.mapToObj(id -> {
                        List<Object> row = new ArrayList<>(List.of(
                                id,
                                DAY.plusDays(random.nextInt(3)),
                                (long) random.nextInt(9),
                                BigDecimal.valueOf(random.nextInt(999) - 500, 2)));
                        while (row.size() < columns.size()) {
                            row.add(random.nextInt(4) == 0 ? null : "é" + random.nextInt(99));
                        }
                        model.put(id, row);
                        return row;
                    })
                    .toList();
        }

        private LongStream newIds() {
            nextId += 12;
            return LongStream.range(nextId - 12, nextId);
        }

        private String values(List<List<Object>> rows) {
            return rows.stream()
                    .map(row -> row.stream()
                            .map(value -> value instanceof String
                                    ? "'" + value + "'"
                                    : value instanceof LocalDate
                                            ? "date '" + value + "'"
                                            : value == null ? "cast(null as string)" : value.toString())
                            .collect(Collectors.joining(", ", "(", ")")))
                    .collect(Collectors.joining(
                            ", ", "select * from values ", " as v(" + String.join(", ", columns) + ")"));
        }

        private Pipe<Row> pipe(List<List<Object>> rows) {
            return ctx.parallelize(rows.stream()
                    .map(values -> {
                        Row row = Row.empty();
                        for (int i = 0; i < values.size(); i++) {
                            row = row.with(columns.get(i), values.get(i));
                        }
                        return row;
                    })
                    .toList());
        }

        private void append(boolean bySpark) {
            List<List<Object>> rows = put(newIds());
            if (bySpark) {
                sql("insert into %s %s", name, values(rows));
            } else {
                table.append(pipe(rows));
            }
        }

        private void upsert(boolean bySpark) {
            nextId += 2;
            List<List<Object>> rows = put(random.longs(8, 0, nextId).distinct().boxed().toList().stream()
                    .mapToLong(id -> id));
            if (bySpark) {
                sql(
                        "merge into %s t using (%s) s on t.id = s.id when matched then update set * when not matched then insert *",
                        name, values(rows));
            } else {
                table.upsert(pipe(rows), "id");
            }
        }

        private void delete(boolean bySpark) {
            long remainder = random.nextInt(7);
            model.keySet().removeIf(id -> id % 7 == remainder);
            if (bySpark) {
                sql("delete from %s where id %% 7 = %d", name, remainder);
            } else {
                table.deleteWhere(row -> row.getLong("id") % 7 == remainder);
            }
        }

        private void compact(boolean bySpark) {
            if (bySpark) {
                sql("call lake.system.rewrite_data_files(table => '%s', options => map('rewrite-all', 'true'))", name);
            } else {
                table.compact();
            }
        }

        private void replace() {
            Set<Long> old = new HashSet<>(model.keySet());
            List<List<Object>> rows = put(newIds().limit(2));
            Set<Object> replaced = rows.stream().map(this::partition).collect(Collectors.toSet());
            model.entrySet()
                    .removeIf(row -> old.contains(row.getKey()) && replaced.contains(partition(row.getValue())));
            table.replacePartitions(pipe(rows));
        }

        private void redo(boolean bySpark) {
            LocalDate day = DAY.plusDays(random.nextInt(3));
            model.values().removeIf(row -> row.get(1).equals(day));
            List<List<Object>> rows = put(newIds().limit(3));
            rows.forEach(row -> row.set(1, day));
            if (bySpark) {
                sql("delete from %s where day = date '%s'", name, day);
                sql("insert into %s %s", name, values(rows));
            } else {
                table.overwrite(pipe(rows), row -> row.getLocalDate("day").equals(day));
            }
        }

        private Object partition(List<Object> row) {
            return partitions.stream()
                    .map(term -> term.startsWith("day") ? row.get(1) : (Long) row.get(0) / 10)
                    .toList();
        }

        private void changeSpec() {
            String term = random.nextBoolean() ? "day(day)" : "truncate(10, id)";
            if (partitions.equals(List.of(term))) {
                term = term.startsWith("day") ? "truncate(10, id)" : "day(day)";
            }
            boolean dropped = partitions.remove(term);
            if (!dropped) {
                partitions.add(term);
            }
            sql("alter table %s %s partition field %s", name, dropped ? "drop" : "add", term);
        }

        private void changeColumns() {
            int last = columns.size() - 1;
            String fresh = "c" + log.size();
            switch (random.nextInt(4)) {
                case 0 -> sql("alter table %s alter column n type bigint", name);
                case 1 -> sql("alter table %s rename column %s to %s", name, columns.set(last, fresh), fresh);
                case 2 -> {
                    sql("alter table %s drop column %s", name, columns.get(last));
                    sql("alter table %s add column %s string", name, columns.get(last));
                    model.values().forEach(row -> row.set(last, null));
                }
                default -> {
                    sql("alter table %s add column %s string", name, fresh);
                    columns.add(fresh);
                    model.values().forEach(row -> row.add(null));
                }
            }
        }

        void check() {
            List<String> expected =
                    model.values().stream().map(Object::toString).toList();
            String history = String.join("\n", log);
            assertThat(table.rows().map(row -> row.values().toString()).collect())
                    .as("Windrow, after %n%s", history)
                    .containsExactlyInAnyOrderElementsOf(expected);
            // The filter keeps every row, unless a file's bounds are wrong.
            assertThat(spark
                            .sql("select * from " + name + " where id >= 0 and price between -5 and 5 and day >= date '"
                                    + DAY + "'")
                            .collectAsList()
                            .stream()
                            .map(row -> "[" + row.mkString(", ") + "]"))
                    .as("Spark, after %n%s", history)
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }
}
