package dev.windrow.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.table.ColumnType.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The vectors were made by Spark 4.3.0, Hive 4.1.0, Iceberg 1.12.0 and Hudi 1.0.2, on Java 17. */
class BucketVectorsTest {
    @ParameterizedTest
    @EnumSource
    void agreesWithTheRealEngine(BucketScheme scheme) throws IOException {
        List<String> lines = vectors(scheme);
        assertThat(lines).hasSize(240);
        for (String line : lines) {
            JsonNode vector = JsonMapper.shared().readTree(line);
            List<ColumnType> types = new ArrayList<>();
            List<Object> values = new ArrayList<>();
            for (JsonNode name : vector.get("types")) {
                JsonNode value = vector.get("values").get(types.size());
                ColumnType type = ColumnType.parse(name.asString());
                types.add(type);
                values.add(value.isNull() ? null : parse(type, value.asString()));
            }
            if (vector.get("hash").isNull() || isUnstable(scheme, types)) {
                assertThatIllegalArgumentException().as(line).isThrownBy(() -> scheme.bucket(types, values, 8));
            } else {
                expectedBuckets(scheme, vector).forEach((n, expected) -> {
                    assertThat(scheme.bucket(types, values, n)).as(line).isEqualTo(expected);
                    assertThat(scheme.partitioner(types, n).getPartition(values))
                            .as(line)
                            .isEqualTo(expected);
                });
            }
        }
    }

    /** The largest count shows nearly every bit of the hash. */
    private static Map<Integer, Integer> expectedBuckets(BucketScheme scheme, JsonNode vector) {
        Map<Integer, Integer> buckets = new HashMap<>();
        vector.get("buckets").forEachEntry((n, bucket) -> buckets.put(Integer.valueOf(n), bucket.asInt()));
        int hash = vector.get("hash").asInt();
        int most = Integer.MAX_VALUE;
        buckets.put(most, Math.floorMod(scheme == BucketScheme.SPARK ? hash : hash & most, most));
        return buckets;
    }

    private static boolean isUnstable(BucketScheme scheme, List<ColumnType> types) {
        return types.stream()
                .anyMatch(type -> scheme == BucketScheme.HIVE_V1 && type.kind() == Kind.TIMESTAMP
                        || scheme == BucketScheme.HIVE_V2 && type.kind() == Kind.BINARY);
    }

    private static List<String> vectors(BucketScheme scheme) throws IOException {
        String file = "/vectors/" + scheme.name().toLowerCase(Locale.ROOT).replace('_', '-') + ".jsonl";
        try (InputStream in = BucketVectorsTest.class.getResourceAsStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        }
    }

    private static Object parse(ColumnType type, String text) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case BYTE -> Byte.valueOf(text);
            case SHORT -> Short.valueOf(text);
            case INT -> Integer.valueOf(text);
            case LONG -> Long.valueOf(text);
            case FLOAT -> Float.intBitsToFloat(HexFormat.fromHexDigits(text.substring(2)));
            case DOUBLE -> Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(text.substring(2)));
            case DECIMAL -> new BigDecimal(text);
            case STRING, VARCHAR -> text;
            case BINARY -> HexFormat.of().parseHex(text);
            case DATE -> LocalDate.ofEpochDay(Long.parseLong(text));
            case TIME -> LocalTime.ofNanoOfDay(1000 * Long.parseLong(text));
            case TIMESTAMP -> instant(text);
            case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(instant(text), ZoneOffset.UTC);
            case UUID -> UUID.fromString(text);
        };
    }

    private static Instant instant(String micros) {
        return Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS);
    }
}
