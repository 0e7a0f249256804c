package dev.windrow.behaviour.table;

import static dev.windrow.table.BucketScheme.HIVE_V2;
import static dev.windrow.table.BucketScheme.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Codec;
import dev.windrow.Keyed;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every key that a table has is found. */
class TableKeysTest extends TableTest {
    record Kinds(
            byte tiny,
            char letter,
            Optional<Integer> maybe,
            float ratio,
            BigInteger big,
            BigDecimal exact,
            String text,
            byte[] bytes,
            TimeUnit unit,
            UUID id,
            LocalDate day,
            LocalDateTime local,
            Instant time) {
        static Kinds of(int n) {
            return new Kinds(
                    (byte) (n * 40),
                    "aZéＡ0 ".charAt(n),
                    n == 0 ? Optional.empty() : Optional.of(2 - n),
                    new float[] {0f, -0f, Float.NaN, 0.1f, -1, Float.NEGATIVE_INFINITY}[n],
                    BigInteger.valueOf(-1000).pow(n),
                    BigDecimal.valueOf(n - 2, n),
                    List.of("", "Ａ", "🌱", "é".repeat(3000), "é".repeat(3001), "a ")
                            .get(n),
                    new byte[] {(byte) (n * 50)},
                    TimeUnit.values()[n],
                    new UUID(2 - n, n),
                    LocalDate.of(1400 + n * 150, 10, 10),
                    LocalDateTime.ofEpochSecond(n - 3, n * 1000, ZoneOffset.UTC),
                    Instant.ofEpochSecond(n - 3, n * 1000));
        }
    }

    record Cell(int x, int y) {}

    @ParameterizedTest
    @EnumSource(names = {"SPARK", "HIVE_V2"})
    void lookupFindsAKeyOfAnyType(BucketScheme scheme) throws ReflectiveOperationException {
        List<Kinds> rows = IntStream.range(0, 6).mapToObj(Kinds::of).toList();
        for (RecordComponent key : Kinds.class.getRecordComponents()) {
            if (scheme == HIVE_V2 && List.of("ratio", "bytes").contains(key.getName())) {
                continue;
            }
            Table<Kinds> table = write(rows, Kinds.class, BucketSpec.of(scheme, 3, key.getName()));
            for (Kinds row : rows) {
                assertThat(table.lookup(key.getAccessor().invoke(row)))
                        .as(key.getName())
                        .extracting(Kinds::id)
                        .contains(row.id())
                        .hasSizeLessThanOrEqualTo(key.getType() == float.class ? 2 : 1);
            }
        }
    }

    @Test
    void aNumberIsFoundInWhateverClassItComes() {
        record Amount(BigDecimal exact, double real) {}
        Amount seven = new Amount(new BigDecimal("7"), 0.5);
        List<Amount> rows = List.of(seven, new Amount(new BigDecimal("7.5"), 2));

        Table<Amount> exact = write(rows, Amount.class, BucketSpec.of(SPARK, 2, "exact"));
        for (Object key : List.of(7, 7L, (byte) 7, BigInteger.valueOf(7), new BigDecimal("7.00"))) {
            assertThat(exact.lookup(key)).extracting(Amount::real).containsExactly(0.5);
        }
        assertThat(write(rows, Amount.class, BucketSpec.of(SPARK, 2, "real")).lookup(0.5f))
                .extracting(Amount::real)
                .containsExactly(0.5);
        assertThat(entries(SPARK, 2, 0, 9).lookup(BigInteger.TWO)).isEqualTo(entries(2, 3));
    }

    @Test
    void aRecordKeyGoesByItsNames() {
        record Turned(int y, int x) {}
        Table<Cell> table =
                write(List.of(new Cell(1, 2), new Cell(2, 1)), Cell.class, BucketSpec.of(SPARK, 4, "x", "y"));

        assertThat(table.lookup(new Turned(2, 1))).containsExactly(new Cell(1, 2));
    }

    @Test
    void aKeyWithACodecIsFoundGroupedAndJoined() {
        reopen(builder -> builder.codec(Cell.class, new Backwards()));
        List<Cell> rows =
                IntStream.range(0, 40).mapToObj(n -> new Cell(n % 5 - 2, n / 5)).toList();
        Table<Cell> all = write(rows, Cell.class, BucketSpec.of(SPARK, 2, "x", "y"));
        all.append(ctx.parallelize(rows.subList(0, 20)));
        Table<Cell> some = write(rows.subList(10, 30), Cell.class, all.spec());

        assertThat(all.lookup(rows.get(3))).hasSize(2);
        assertThat(all.keyed(Cell.class).count().collect()).hasSize(40);
        assertThat(all.keyed(Cell.class)
                        .join(some.keyed(Cell.class), Objects::equals)
                        .values()
                        .collect())
                .hasSize(30)
                .containsOnly(true);
    }

    private static final class Backwards implements Codec<Cell> {
        @Override
        public void write(Cell cell, DataOutput out) throws IOException {
            out.writeInt(cell.y());
            out.writeInt(cell.x());
        }

        @Override
        public Cell read(DataInput in) throws IOException {
            int y = in.readInt();
            return new Cell(in.readInt(), y);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "20240102_030405_00006_ab1cd_bucket-%05d",
                "20240102_030405_00006_ab1cd_bucket-%05d_7.parquet",
                "0%05d_0_20240102_030405_00006_ab1cd",
                "0%05d_0_5f1c0a52-77aa-4d0e-9c3b-0123456789ab_20240102_030405_00006_12345"
            })
    void prestoAndTrinoNameTheirBuckets(String pattern) throws IOException {
        BucketSpec spec = entries(HIVE_V2, 3, 0, 20).spec();
        Path theirs = copyOf(path());
        for (int bucket = 0; bucket < 3; bucket++) {
            Files.move(theirs.resolve("00000" + bucket + "_0"), theirs.resolve(pattern.formatted(bucket)));
        }
        Table<Entry> table = Table.open(ctx, theirs, Entry.class, spec);

        assertThat(table.rows().collect()).containsExactlyInAnyOrderElementsOf(entries(0, 20));
        assertThat(table.lookup(13L)).isEqualTo(entries(13, 14));
    }

    record Price(BigDecimal amount) {}

    @Test
    void aFilterOnKeysThatDifferInFormSeesWholeGroups() {
        List<Price> prices = List.of(new Price(new BigDecimal("2.5")), new Price(new BigDecimal("2.50")));
        Table<Price> table = Table.write(
                ctx.parallelize(prices), directory.resolve("prices"), Price.class, BucketSpec.of(SPARK, 2, "amount"));
        Keyed<BigDecimal, Long> counts = table.keyed(BigDecimal.class).count();
        int scale = counts.keys().collect().get(0).scale();

        assertThat(table.rows().collect()).containsExactlyElementsOf(prices);
        assertThat(counts.filterKeys(key -> key.scale() == scale).values().collect())
                .containsExactly(2L);
        assertThat(counts.filterKeys(key -> key.scale() != scale).values().collect())
                .isEmpty();
    }

    @Test
    void aNewTableWithTooManyBucketsIsRefusedBeforeAnythingIsWritten() {
        Path path = directory.resolve("prices");
        assertThatThrownBy(() -> Table.write(
                        ctx.parallelize(List.<Price>of()), path, Price.class, BucketSpec.of(SPARK, 20_001, "amount")))
                .hasMessageContaining("at most 20000 buckets");
        assertThat(path).doesNotExist();
    }
}
