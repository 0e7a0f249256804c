package dev.windrow.behaviour.table;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static dev.windrow.table.BucketScheme.HIVE_V1;
import static dev.windrow.table.BucketScheme.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Grouped;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Files that do not keep the promise of their table are an error, and never a missing match. */
class DamagedTablesTest extends TableTest {
    record Word(String word) {}

    /** A table of one file for each list, which holds just those rows in that order. */
    @SafeVarargs
    private <T> Path handMade(Class<T> type, List<T>... buckets) throws IOException {
        Path table = Files.createDirectory(newPath());
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            ctx.parallelize(buckets[bucket]).write(table.resolve(bucket + "_0.parquet"), Parquet.of(type));
        }
        return table;
    }

    @Test
    void aFileOutOfOrderIsFoundEvenAfterTheOtherSideHasEnded() throws IOException {
        BucketSpec spec = BucketSpec.of(SPARK, 1, "word");
        Grouped<String, Word> sought =
                write(List.of(new Word("Ａ")), Word.class, spec).keyed(String.class);
        // This is the order of String.compareTo.
        Path path = handMade(Word.class, List.of(new Word("🌱"), new Word("Ａ")));
        Table<Word> table = Table.open(ctx, path, Word.class, spec);

        assertThatThrownBy(sought.join(table.keyed(String.class))::collect)
                .hasMessageContainingAll("0_0.parquet", "not sorted by word");
        assertThatThrownBy(() -> table.lookup("Ａ")).hasMessageContaining("not sorted");
        assertThatThrownBy(table::verify).hasMessageContaining("not sorted");

        assertThat(sought.join(Table.open(ctx, path, Word.class, spec.unsorted())
                                .keyed(String.class))
                        .collect())
                .hasSize(1);
        assertThat(ctx.lastRun().shuffles()).isZero();
    }

    @Test
    void aMisplacedRowBeyondTheSampleIsFoundAsItIsRead() throws IOException {
        List<Entry> even = new ArrayList<>(
                entries(0, 1000).stream().filter(row -> row.id() % 2 == 0).toList());
        even.add(new Entry(1001L, "odd"));
        Table<Entry> table = Table.open(
                ctx, handMade(Entry.class, even, entries(1, 2)), Entry.class, BucketSpec.of(HIVE_V1, 2, "id"));

        assertThatThrownBy(table.rows()::count)
                .hasMessageContainingAll("0_0.parquet", "key 1001", "HIVE_V1 with 2 buckets");
        assertThatThrownBy(table.keyed(Long.class).count()::collect).hasMessageContaining("key 1001");
    }

    @Test
    void theFilesMustBeThoseOfTheManifest() throws IOException {
        Table<Entry> table = entries(HIVE_V1, 2, 0, 10);

        Path stray = Files.copy(path().resolve("000001_0"), path().resolve("000001_0_copy_1"));
        assertThatThrownBy(table.rows()::count)
                .hasMessageContainingAll("000001_0_copy_1", "not in the table's manifest");
        Files.delete(stray);
        Files.writeString(path().resolve("000001_0"), "cut");
        assertThatThrownBy(table::verify).hasMessageContaining("000001_0 has 3 bytes");
        Files.delete(path().resolve("000001_0"));
        assertThatThrownBy(() -> table.lookup(1)).hasMessageContaining("000001_0 is missing");
    }

    @Test
    void aManifestThatIsDamagedOrNewerOrContradictedIsRefused() throws IOException {
        entries(SPARK, 2, 0, 10);
        Path manifest = path().resolve("_windrow.json");
        String text = Files.readString(manifest);
        assertThatThrownBy(() -> Table.open(ctx, path(), Entry.class, BucketSpec.of(SPARK, 4, "id")))
                .hasMessageContaining("says SPARK with 2 buckets");

        Files.writeString(manifest, text.replace("\"version\" : 1", "\"version\" : 3"));
        assertThatThrownBy(() -> Table.open(ctx, path(), Entry.class)).hasMessageContaining("newer Windrow");
        for (String damaged : List.of(
                "",
                text.substring(0, text.length() / 2),
                text.replace("SPARK", "FLINK"),
                text.replace("\"bucket\" : 1", "\"bucket\" : 2"))) {
            Files.writeString(manifest, damaged);
            assertThatJobFails(() -> Table.open(ctx, path(), Entry.class))
                    .hasMessageContainingAll("_windrow.json", "damaged");
        }
        Files.writeString(manifest, text.replaceFirst("\\{", "{\"later\": [{\"x\": null}],"));
        assertThat(Table.open(ctx, path(), Entry.class).rows().count()).isEqualTo(10);
    }
}
