package dev.windrow.behaviour.table;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static dev.windrow.table.BucketScheme.HIVE_V1;
import static dev.windrow.table.BucketScheme.HIVE_V2;
import static dev.windrow.table.BucketScheme.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pair;
import dev.windrow.RunReport;
import dev.windrow.behaviour.Engines;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the planner makes of a table's layout. */
class TableJoinsTest extends TableTest {
    private static final String MERGED = "merges the sorted buckets";

    private static Grouped<Long, Entry> keyed(Table<Entry> table) {
        return table.keyed(Long.class);
    }

    private void assertEightMatches(Keyed<Long, ?> join, int shuffles, String explanation) {
        assertThat(join.keys().collect()).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L);
        assertThat(ctx.lastRun().shuffles()).isEqualTo(shuffles);
        assertThat(join.explain()).contains(explanation);
    }

    @Test
    void countsThatDivideAreMergedAndOthersMoveOneSide() {
        Grouped<Long, Entry> two = keyed(entries(SPARK, 2, 1, 9));
        Grouped<Long, Entry> four = keyed(entries(SPARK, 4, 1, 9));

        assertEightMatches(two.join(two), 0, MERGED);
        assertEightMatches(two.join(four), 0, MERGED);
        assertEightMatches(four.join(two), 0, "reads 4 buckets as 2");
        assertEightMatches(four.join(two).join(four).count(), 0, MERGED);
        assertEightMatches(two.join(keyed(entries(SPARK, 3, 1, 9))), 1, "no multiple");
        assertThat(two.join(four).explain()).doesNotContain("shuffle");
    }

    @Test
    void anotherSchemeOrKeyTypeMovesOneSide() {
        record Narrow(int id) {}
        Grouped<Long, Entry> spark = keyed(entries(SPARK, 4, 1, 9));
        Table<Narrow> ints = write(
                IntStream.range(1, 9).mapToObj(Narrow::new).toList(), Narrow.class, BucketSpec.of(SPARK, 4, "id"));

        assertEightMatches(keyed(entries(HIVE_V1, 4, 1, 9)).join(spark), 1, "hashes differently");
        assertEightMatches(spark.join(ints.keyed(Long.class)), 1, "buckets of [int]");
    }

    @Test
    void onlyTheOtherSideMovesAndAKeyThatCannotBeInTheTableMatchesNothing() {
        record Narrow(int id) {}
        Table<Narrow> table = write(
                IntStream.range(0, 100).mapToObj(Narrow::new).toList(), Narrow.class, BucketSpec.of(SPARK, 2, "id"));
        Grouped<Object, Object> other = ctx.parallelize(
                        Arrays.<Object>asList(7L, (short) 8, 1L << 32 | 7, "7", 7.0, null, Pair.of(1, 2)), 50)
                .groupBy(key -> key);

        Keyed<Object, Boolean> matched = other.leftJoin(table.keyed(Object.class), (key, row) -> row.isPresent());

        assertThat(matched.filter((key, found) -> found).keys().collect()).containsExactlyInAnyOrder(7L, (short) 8);
        assertThat(ctx.lastRun().stages())
                .filteredOn(RunReport.Stage::shuffles)
                .singleElement()
                .extracting(RunReport.Stage::rowsIn)
                .isEqualTo(7L);
        assertThat(matched.values().count()).isEqualTo(7);
        assertThat(matched.partitioner()).isEqualTo(table.keyed(Object.class).partitioner());
    }

    @ParameterizedTest
    @CsvSource({"32768, false", "67108864, false", "67108864, true"})
    void everyOperationAgreesWithTheSameRowsShuffled(long memory, boolean checked) {
        assumeTrue(!checked || Engines.isEmbedded(), "checked mode is for the embedded engine");
        reopen(builder -> builder.memory(memory).checked(checked));
        Random random = new Random(memory);
        Supplier<List<Entry>> some = () -> Stream.generate(() ->
                        new Entry(random.nextInt(20) == 0 ? null : random.nextLong(-40, 40), "t" + random.nextInt(9)))
                .limit(70)
                .toList();
        Table<Entry> left = write(some.get(), Entry.class, BucketSpec.of(HIVE_V2, 6, "id"));
        left.append(ctx.parallelize(some.get()));
        Table<Entry> right = write(some.get(), Entry.class, BucketSpec.of(HIVE_V2, 3, "id"));
        List<BiFunction<Grouped<Long, Entry>, Grouped<Long, Entry>, Keyed<Long, ?>>> operations = List.of(
                Keyed::join,
                Keyed::leftJoin,
                Keyed::rightJoin,
                Keyed::outerJoin,
                Keyed::semiJoin,
                Keyed::antiJoin,
                (a, b) -> a.cogroup(
                        b,
                        (key, these, those) -> List.of(
                                        these.hasNext() + " " + those.iterator().hasNext())
                                .iterator()),
                (a, b) -> a.filter((key, row) -> !row.text().equals("t1"))
                        .mapValues(Entry::text)
                        .outerJoin(b.filterKeys(Objects::nonNull)),
                (a, b) -> b.union(b)
                        .mapValues(row -> row.text().hashCode())
                        .reduce(Integer::sum)
                        .join(a.count()),
                (a, b) -> a.sortBy(Entry::text).toList(),
                (a, b) -> a.flatMapValues(row -> List.of(1, 2)).join(b));

        for (BiFunction<Grouped<Long, Entry>, Grouped<Long, Entry>, Keyed<Long, ?>> operation : operations) {
            List<Object> expected = List.copyOf(operation
                    .apply(left.rows().groupBy(Entry::id), right.rows().groupBy(Entry::id))
                    .collect());
            assertThat(List.<Object>copyOf(
                            operation.apply(keyed(left), keyed(right)).collect()))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(ctx.lastRun().shuffles()).isZero();
        }
    }

    @Test
    void groupingStreamsAndSpillsNothing() {
        Table<Entry> table = Table.write(
                ctx.range(20_000).map(n -> new Entry(n % 2, "row " + n)),
                newPath(),
                Entry.class,
                BucketSpec.of(HIVE_V1, 2, "id"));
        assertThat(ctx.lastRun().advice()).noneMatch(sentence -> sentence.contains("hot key"));
        reopen(builder -> builder.memory(TINY_MEMORY));
        Keyed<Long, Integer> lengths = keyed(Table.open(ctx, path(), Entry.class, table.spec()))
                .mapValues(Entry::text)
                .foldLeft(() -> 0, (count, text) -> count + 1);

        assertThat(lengths.toMap()).isEqualTo(Map.of(0L, 10_000, 1L, 10_000));
        assertThat(ctx.lastRun().shuffles() + ctx.lastRun().spilledBytes()).isZero();
        assertThat(lengths.explain()).contains("streams the sorted buckets");
    }

    @Test
    void aReusedHolderIsCopiedOnItsWayIntoAMerge() {
        Table<Entry> table =
                write(List.of(new Entry(1L, "a"), new Entry(1L, "bb")), Entry.class, BucketSpec.of(SPARK, 1, "id"));
        int[] holder = {0};
        Keyed<Long, int[]> lengths = keyed(table).mapValues(row -> {
            holder[0] = row.text().length();
            return holder;
        });

        assertThat(lengths.toList().lookup(1L).get(0)).containsExactly(new int[] {1}, new int[] {2});
    }

    @Test
    void textIsMergedInTheOrderOfItsBytes() {
        record Word(String word) {}
        BucketSpec spec = BucketSpec.of(SPARK, 1, "word");
        Table<Word> both = write(List.of(new Word("🌱"), new Word("Ａ")), Word.class, spec);
        Table<Word> one = write(List.of(new Word("🌱")), Word.class, spec);

        assertThat(both.keyed(String.class).join(one.keyed(String.class)).keys().collect())
                .containsExactly("🌱");
    }

    @Test
    void aKeyOfSeveralColumnsIsARecordOrAList() {
        record Row(String shop, Integer till, int amount) {}
        record Till(String shop, Long till) {}
        record Swapped(Object till, Object shop) {}
        List<Row> rows = IntStream.range(0, 60)
                .mapToObj(n -> new Row("shop " + n % 3, n % 4 == 0 ? null : n % 4, n))
                .toList();
        Table<Row> table = write(rows, Row.class, BucketSpec.of(SPARK, 4, "shop", "till"));
        Keyed<Till, Till> wanted = ctx.parallelize(List.of(new Till("shop 0", null), new Till("shop 1", 1L)))
                .groupBy(till -> till);

        assertThat(table.keyed(Till.class)
                        .join(table.keyed(Till.class))
                        .values()
                        .count())
                .isEqualTo(12 * 5 * 5);
        assertThat(table.keyed(Till.class).semiJoin(wanted).values().count()).isEqualTo(10);
        assertThat(table.keyed(List.class).count().values().collect())
                .hasSize(12)
                .containsOnly(5L);
        assertThat(table.lookup(new Till("shop 1", 1L))).extracting(Row::amount).containsExactly(1, 13, 25, 37, 49);
        assertThat(table.lookup(Arrays.asList("shop 0", null))).hasSize(5);
        assertThatIllegalArgumentException().isThrownBy(() -> table.keyed(Swapped.class));
    }

    @Test
    void aLookupReadsOneBucketAndSkipsRowGroups() throws IOException {
        Table<Entry> table = Table.write(
                ctx.range(280_000).map(n -> new Entry(n, "")), newPath(), Entry.class, BucketSpec.of(HIVE_V1, 2, "id"));
        // This spoils the first row group of the even keys, and all of the odd ones.
        byte[] even = Files.readAllBytes(path().resolve("000000_0"));
        Arrays.fill(even, 4, 100, (byte) -1);
        Files.write(path().resolve("000000_0"), even);
        Files.write(path().resolve("000001_0"), new byte[(int) Files.size(path().resolve("000001_0"))]);

        assertThat(table.lookup(279_998)).containsExactly(new Entry(279_998L, ""));
        assertThat(table.lookup(300_000L)).isEmpty();
        assertThatThrownBy(() -> table.lookup(2L)).hasMessageContaining("000000_0");
        assertThatJobFails(table::verify);
    }
}
