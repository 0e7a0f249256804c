package dev.windrow.table;

import static dev.windrow.table.BucketScheme.HIVE_V1;
import static dev.windrow.table.BucketScheme.HIVE_V2;
import static dev.windrow.table.BucketScheme.HUDI;
import static dev.windrow.table.BucketScheme.ICEBERG;
import static dev.windrow.table.BucketScheme.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Partitioner;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BucketSchemeTest {
    private static final int MANY = 1_000_003;

    private record Key(int id, Optional<String> name) {}

    private static List<ColumnType> types(String... names) {
        return Arrays.stream(names).map(ColumnType::parse).toList();
    }

    private static int bucket(BucketScheme scheme, String type, Object value) {
        return scheme.bucket(types(type), Arrays.asList(value), MANY);
    }

    private static void assertRefused(BucketScheme scheme, String type, Object value, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> bucket(scheme, type, value))
                .withMessageContaining(message);
    }

    @ParameterizedTest
    @EnumSource
    void theColumnDecidesTheHashAndNotTheWidthOfTheValue(BucketScheme scheme) {
        for (String type : List.of("byte", "short", "int", "long", "decimal(9,2)", "decimal(30,2)")) {
            Partitioner partitioner = scheme.partitioner(types(type), MANY);
            assertThat(List.of((byte) -100, (short) -100, -100, BigInteger.valueOf(-100)))
                    .allMatch(key -> partitioner.getPartition(key) == bucket(scheme, type, -100L));
        }
        assertThat(bucket(scheme, "decimal(9,2)", new BigDecimal("1E+2")))
                .isEqualTo(bucket(scheme, "decimal(9,2)", new BigDecimal("100.00")))
                .isEqualTo(bucket(scheme, "decimal(9,2)", new BigDecimal("100.0000")));
        assertThat(bucket(scheme, "string", DayOfWeek.MONDAY)).isEqualTo(bucket(scheme, "string", "MONDAY"));
    }

    @Test
    void floatsAndDoublesStandForEachOtherWhereExact() {
        assertThat(bucket(SPARK, "float", 1.5)).isEqualTo(bucket(SPARK, "float", 1.5f));
        assertThat(bucket(SPARK, "float", Double.NaN)).isEqualTo(bucket(SPARK, "float", Float.NaN));
        assertThat(bucket(SPARK, "double", 1.5f)).isEqualTo(bucket(SPARK, "double", 1.5));
        assertRefused(SPARK, "float", 0.1, "does not fit");
    }

    @Test
    void aKeyOfSeveralColumnsIsARecordOrAList() {
        List<ColumnType> types = types("int", "string");
        Partitioner partitioner = SPARK.partitioner(types, MANY);
        assertThat(partitioner.getPartition(new Key(7, Optional.of("a"))))
                .isEqualTo(SPARK.bucket(types, List.of(7, "a"), MANY));
        assertThat(partitioner.getPartition(new Key(7, Optional.empty())))
                .isEqualTo(SPARK.bucket(types, Arrays.asList(7, null), MANY));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> partitioner.getPartition(7))
                .withMessageContaining("[int, string]");
    }

    @Test
    void partitionersAreEqualByValue() {
        assertThat(SPARK.partitioner(types("long"), 8))
                .isEqualTo(SPARK.partitioner(types("BIGINT"), 8))
                .isNotEqualTo(SPARK.partitioner(types("int"), 8))
                .isNotEqualTo(SPARK.partitioner(types("long"), 4))
                .isNotEqualTo(HIVE_V2.partitioner(types("long"), 8));
    }

    @Test
    void nothingIsRoundedOrCutToFit() {
        assertRefused(SPARK, "int", 1L << 31, "2147483648 does not fit a column of type int");
        assertRefused(SPARK, "byte", -129, "does not fit");
        assertRefused(SPARK, "long", BigInteger.ONE.shiftLeft(63), "does not fit");
        assertRefused(SPARK, "decimal(5,2)", new BigDecimal("3.755"), "does not fit");
        assertRefused(SPARK, "decimal(5,2)", new BigDecimal("1000"), "does not fit");
        assertRefused(SPARK, "decimal(5,2)", new BigDecimal("1E+999999999"), "does not fit");
        assertRefused(SPARK, "varchar(2)", "abc", "does not fit");
        assertRefused(SPARK, "date", LocalDate.MAX, "does not fit");
        assertRefused(SPARK, "timestamp", Instant.ofEpochSecond(0, 1), "truncatedTo");
        assertRefused(SPARK, "timestamp", Instant.ofEpochSecond(Instant.MAX.getEpochSecond()), "does not fit");
        assertRefused(SPARK, "long", "7", "takes a Long, not the String 7");
    }

    @Test
    void keysWithoutABucketAreRefused() {
        assertRefused(HIVE_V1, "timestamp", Instant.EPOCH, "time zone");
        assertRefused(HIVE_V2, "binary", new byte[1], "buffer");
        assertRefused(SPARK, "uuid", null, "no hash");
        assertRefused(ICEBERG, "double", 1.0, "no hash");
        assertRefused(ICEBERG, "long", null, "null");
        assertRefused(HUDI, "string", "", "null or empty");
        assertRefused(HUDI, "long", null, "null or empty");
        assertThatIllegalArgumentException().isThrownBy(() -> ICEBERG.partitioner(types("int", "int"), 4));
        assertThatIllegalArgumentException().isThrownBy(() -> SPARK.partitioner(types(), 4));
        assertThatIllegalArgumentException().isThrownBy(() -> SPARK.partitioner(types("int"), 0));
    }

    @Test
    void typeNamesAreReadAsPeopleWriteThem() {
        assertThat(types(" DECIMAL( 10, 2 ) ", "decimal(5)", "Varchar(20)", "tinyint", "timestamp_ntz"))
                .hasToString("[decimal(10,2), decimal(5,0), varchar(20), byte, timestamp_ntz]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "char(3)", "decimal", "decimal(39,0)", "decimal(2,3)", "varchar", "int(4)", "int int"})
    void otherTypeNamesAreRefused(String name) {
        assertThatIllegalArgumentException().isThrownBy(() -> ColumnType.parse(name));
    }
}
