package dev.windrow.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Hive's own code puts every row of our tables in the bucket that its file is named for. */
class HiveAgreesTest {
    record Row(Long id, int small, String text, String code, LocalDate day, BigDecimal price) {}

    private static final Map<String, String> HIVE_TYPES = Map.of(
            "id",
            "bigint",
            "small",
            "int",
            "text",
            "string",
            "code",
            "varchar(9)",
            "day",
            "date",
            "price",
            "decimal(10,2)");

    @TempDir
    Path directory;

    private static Object hiveValue(Row row, String column) {
        return switch (column) {
            case "id" -> row.id();
            case "small" -> row.small();
            case "text" -> row.text();
            case "code" -> new HiveVarchar(row.code(), 9);
            case "day" -> Date.ofEpochDay((int) row.day().toEpochDay());
            default -> HiveDecimal.create(row.price());
        };
    }

    private static int hiveBucket(Row row, BucketSpec spec) {
        Object[] key =
                spec.columns().stream().map(column -> hiveValue(row, column)).toArray();
        ObjectInspector[] types = spec.columns().stream()
                .map(column -> PrimitiveObjectInspectorFactory.getPrimitiveJavaObjectInspector(
                        TypeInfoFactory.getPrimitiveTypeInfo(HIVE_TYPES.get(column))))
                .toArray(ObjectInspector[]::new);
        int hash = spec.scheme() == BucketScheme.HIVE_V1
                ? ObjectInspectorUtils.getBucketHashCodeOld(key, types)
                : ObjectInspectorUtils.getBucketHashCode(key, types);
        return ObjectInspectorUtils.getBucketNumber(hash, spec.buckets());
    }

    @ParameterizedTest
    @EnumSource(names = {"HIVE_V1", "HIVE_V2"})
    void everyRowLiesWhereHiveLooksForIt(BucketScheme scheme) {
        Random random = new Random(6);
        List<Row> rows = IntStream.range(0, 200)
                .mapToObj(n -> new Row(
                        n % 20 == 0 ? null : random.nextLong(),
                        random.nextInt(),
                        n % 30 == 0 ? null : n + "é🌱".repeat(n % 3),
                        "ç" + n,
                        LocalDate.ofEpochDay(random.nextInt(-9999, 99_999)),
                        BigDecimal.valueOf(random.nextInt(-999, 999) * 50L, 2)))
                .toList();
        try (Context ctx = Context.create()) {
            for (String key : List.of("id", "small", "text", "code", "day", "price", "text,id,day")) {
                BucketSpec plain = BucketSpec.of(scheme, 7, key.split(",", -1))
                        .withType("price", ColumnType.parse("decimal(10,2)"));
                BucketSpec spec = key.equals("code") ? plain.withType(key, ColumnType.parse("varchar(9)")) : plain;
                Path table = directory.resolve(key);
                Table.write(ctx.parallelize(rows), table, Row.class, spec);

                for (int bucket = 0; bucket < spec.buckets(); bucket++) {
                    int number = bucket;
                    assertThat(ctx.read(table.resolve("00000" + bucket + "_0"), Parquet.of(Row.class))
                                    .collect())
                            .as(key)
                            .containsExactlyInAnyOrderElementsOf(rows.stream()
                                    .filter(row -> hiveBucket(row, spec) == number)
                                    .toList());
                }
            }
        }
    }
}
