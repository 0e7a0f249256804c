package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.parquet.Parquet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statistics that mislead, as real writers have made them, lose no row. */
class SkippingStatisticsTest {
    record Real(double x) {}

    record Whole(Long x) {}

    record Primitive(long x) {}

    record Text(String x) {}

    record Money(BigDecimal x) {}

    record Local(LocalDateTime x) {}

    record Two(long x, String y) {}

    @TempDir
    Path dir;

    private final SkippingCheck check = new SkippingCheck();

    @AfterEach
    void close() {
        check.close();
    }

    private Path duck(String type, String values) {
        return ParquetFiles.fromDuckDb(
                dir.resolve("duck.parquet"), "SELECT unnest([" + values + "]::" + type + "[]) x", "");
    }

    private static ColumnChunk first(FileMetaData footer) {
        return footer.getRow_groups().get(0).getColumns().get(0);
    }

    /** Changes a file's footer. The change may add bytes in front of it. */
    private static Path edit(Path file, Change change) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int start = bytes.length
                - 8
                - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, bytes.length));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start);
        change.apply(footer, out);
        int before = out.size();
        Util.writeFileMetaData(footer, out);
        out.write(number(out.size() - before), 0, Integer.BYTES);
        out.write(bytes, bytes.length - 4, 4);
        return Files.write(file, out.toByteArray());
    }

    private interface Change {
        void apply(FileMetaData footer, ByteArrayOutputStream before) throws IOException;
    }

    private static Path with(Path file, Statistics statistics) throws IOException {
        return edit(file, (footer, before) -> first(footer).getMeta_data().setStatistics(statistics));
    }

    private static byte[] number(long bits) {
        return ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(bits)
                .array();
    }

    private static Statistics bounds(byte[] min, byte[] max) {
        return new Statistics().setMin_value(min).setMax_value(max).setNull_count(0);
    }

    private static Statistics reals(double min, double max) {
        return bounds(number(Double.doubleToLongBits(min)), number(Double.doubleToLongBits(max)));
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private <T> void skips(Path file, Class<T> type, Pred<T> filter) {
        assertThat(check.same(file, Parquet.of(type), filter)).isEqualTo("1 of 1 row groups");
    }

    private <T> void finds(Path file, Class<T> type, Pred<T> filter) {
        check.same(file, Parquet.of(type), filter);
        assertThat(check.on.read(file, Parquet.of(type)).filter(filter).collect())
                .isNotEmpty();
    }

    @Test
    void aLookupSkipsAsAFilterOnItsKeyWould() {
        Path file = ParquetFiles.fromDuckDb(
                dir.resolve("keys.parquet"), "SELECT unnest([5, 5, 7]::bigint[]) x, unnest(['é', NULL, 'b']) y", "");
        Pipe<Two> rows = check.on.read(file, Parquet.of(Two.class));

        assertThat(rows.groupBy(Two::x, Two::y).lookup(5L)).containsExactly("é", null);
        assertThat(rows.groupBy(Two::x).count().lookup(5L)).containsExactly(2L);
        assertThat(rows.groupBy(Two::y, Two::x).lookup("é")).containsExactly(5L);
        assertThat(rows.groupBy(Two::y, Two::x).lookup(null)).containsExactly(5L);
        assertThat(rows.groupBy(row -> (Object) row.x(), Two::y).lookup(7)).containsExactly("b");
        assertThat(rows.groupBy(row -> (Object) (int) (long) row.x(), Two::y).lookup(7L))
                .containsExactly("b");
        assertThat(rows.groupBy(row -> (Object) row).lookup("b")).isEmpty();
        assertThat(rows.groupBy(Two::x).lookup(9L)).isEmpty();
        assertThat(check.on.lastRun().toString()).contains("skipped 1 of 1 row groups");
    }

    @Test
    void boundsMayHideNaNAndAZerosSign() throws IOException {
        Path file = with(duck("double", "'3', 'NaN', '3'"), reals(3, 3));
        skips(file, Real.class, r -> r.x() > 10);
        finds(file, Real.class, r -> r.x() != 3);
        finds(file, Real.class, r -> !(r.x() <= 10));
        finds(file, Real.class, r -> Double.compare(r.x(), 10) > 0);
        finds(with(file, reals(Double.NaN, Double.NaN)), Real.class, r -> r.x() < 4);
        finds(with(duck("double", "'-0.0', '1'"), reals(0.0, 1)), Real.class, r -> Double.compare(r.x(), 0.0) < 0);
        finds(with(duck("double", "-1, 0"), reals(-1, -0.0)), Real.class, r -> Double.compare(r.x(), -0.0) > 0);
    }

    @Test
    void nullsAreKeptWhereTheFilterKeepsThemOrThrows() throws IOException {
        Path file = duck("bigint", "5, NULL");
        skips(file, Whole.class, r -> r.x() != null && r.x() != 5);
        finds(file, Whole.class, r -> r.x() == null || r.x() != 5);
        assertThat(check.same(file, Parquet.of(Whole.class), r -> r.x() != 5)).isEmpty();
        assertThat(check.same(file, Parquet.of(Primitive.class), r -> r.x() != 5))
                .isEmpty();
        finds(
                with(file, new Statistics().setMin_value(number(5)).setMax_value(number(5))),
                Whole.class,
                r -> r.x() == null);
    }

    @Test
    void boundsInAnUnknownOrderAreIgnored() throws IOException {
        Path file = duck("varchar", "'aé', 'az', 'b'");
        finds(with(file, new Statistics().setMin(utf8("aé")).setMax(utf8("b"))), Text.class, r -> "az".equals(r.x()));
        with(file, bounds(utf8("aé"), utf8("b")));
        finds(edit(file, (footer, before) -> footer.unsetColumn_orders()), Text.class, r -> "az".equals(r.x()));
        finds(with(duck("bigint", "1, 9"), bounds(number(9), number(1))), Primitive.class, r -> r.x() < 5);
    }

    @Test
    void textIsComparedAsJavaDoesAndMayBeCut() throws IOException {
        Path file = duck("varchar", "'\uFFFD', '🌱'");
        finds(file, Text.class, r -> r.x().compareTo("\uE000") < 0);
        finds(file, Text.class, r -> r.x().compareTo("🌲") > 0);
        skips(file, Text.class, r -> r.x().compareTo("z") < 0);
        Path cut = with(duck("varchar", "'apple', 'apricot'"), bounds(utf8("ap"), utf8("aq")));
        finds(cut, Text.class, r -> r.x().startsWith("apr"));
        finds(cut, Text.class, r -> !r.x().equals("ap"));
        skips(cut, Text.class, r -> r.x().startsWith("b"));
    }

    @Test
    void numbersAreComparedByTheirValues() {
        Path unsigned = duck("uinteger", "1, 3000000000");
        finds(unsigned, Primitive.class, r -> r.x() > 2);
        skips(unsigned, Primitive.class, r -> r.x() < 0);
        Path decimals = duck("decimal(30,2)", "-1, 0");
        finds(decimals, Money.class, r -> r.x().compareTo(BigDecimal.ZERO) < 0);
        skips(decimals, Real.class, r -> r.x() > 0.5);
        finds(duck("float", "0.1"), Real.class, r -> r.x() > 0.1);
        finds(duck("varchar", "'10', '5', '9'"), Primitive.class, r -> r.x() == 5);
        finds(duck("varchar", "'', '5'"), Whole.class, r -> r.x() == null);
    }

    @Test
    void localTimesGoBackWithTheClocks() {
        Path file = duck("timestamptz", "'2024-10-27 00:50:00+00', '2024-10-27 01:05:00+00', '2024-10-27 02:00:00+00'");
        Parquet<Local> oslo = Parquet.of(Local.class).timeZone(ZoneId.of("Europe/Oslo"));
        LocalDateTime early = LocalDateTime.of(2024, 10, 27, 2, 10);
        assertThat(check.same(file, oslo, r -> r.x().isBefore(early))).isEmpty();
        LocalDateTime summer = early.minusMonths(3);
        assertThat(check.same(file, oslo, r -> r.x().isBefore(summer))).isNotEmpty();
    }

    @Test
    void dictionariesAndBloomFiltersRuleOutWhatLiesBetweenTheBounds() {
        Path file = ParquetFiles.fromDuckDb(
                dir.resolve("even.parquet"),
                "SELECT i % 30000 * 2 x, 'shop ' || i % 5 * 2 y FROM range(90000) t(i)",
                "DICTIONARY_SIZE_LIMIT 40000");
        skips(file, Two.class, r -> r.x() == 4001);
        finds(file, Two.class, r -> r.x() == 4002);
        skips(file, Two.class, r -> r.y().endsWith("3"));
        finds(file, Two.class, r -> r.y().equals("shop 4"));
    }

    @Test
    void aPageThatIsMarkedAllNullButCountsNoneIsRead() throws IOException {
        Path file = dir.resolve("ours.parquet");
        check.off.parallelize(List.of(new Whole(7L)), 1).write(file, Parquet.of(Whole.class));
        edit(file, (footer, before) -> {
            int start = before.size();
            List<ByteBuffer> none = List.of(ByteBuffer.allocate(0));
            Util.writeColumnIndex(
                    new ColumnIndex(List.of(true), none, none, BoundaryOrder.UNORDERED).setNull_counts(List.of(0L)),
                    before);
            first(footer).setColumn_index_offset(start).setColumn_index_length(before.size() - start);
        });
        finds(file, Whole.class, r -> r.x() == 7);
    }

    @Test
    void eachFileHasItsOwnColumnsWhichMustSuitEvenIfAllIsSkipped() {
        ParquetFiles.fromDuckDb(dir.resolve("a.parquet"), "SELECT 1 x, 'a' y, 9 z", "");
        ParquetFiles.fromDuckDb(dir.resolve("b.parquet"), "SELECT 1 z, 'b' y, 9 x", "");
        finds(dir, Two.class, r -> r.x() == 9);
        ParquetFiles.fromDuckDb(dir.resolve("c.parquet"), "SELECT 1 x, [2] y", "");
        assertThatThrownBy(() -> check.on
                        .read(dir, Parquet.of(Two.class))
                        .filter(r -> r.x() == 9)
                        .map(Two::x)
                        .collect())
                .hasMessageContaining("The column y has the type");
        assertThatThrownBy(() -> check.on.read(dir, Parquet.of(Two.class)).count())
                .hasMessageContaining("The column y has the type");
    }
}
