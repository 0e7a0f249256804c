package dev.windrow.behaviour.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Counter;
import dev.windrow.Pipe;
import dev.windrow.RunReport;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job needs that runs every night, is run again, and changes over time. */
class IcebergNightlyTest extends OnIceberg {
    @Test
    void theFirstNightIsLikeTheOthers() {
        Path location = directory.resolve("table");
        for (int night = 0; night < 2; night++) {
            IcebergTable.openOrCreate(ctx, location, Item.class, "day").append(items(night, night + 1));
            IcebergTable.openOrCreate(ctx, catalog, "db.t", Item.class, "day").append(items(night, night + 1));
        }
        assertThat(ids(IcebergTable.open(ctx, location, Item.class))).containsExactly(0L, 1L);
        assertThat(ids(open(Item.class))).containsExactly(0L, 1L);
        assertThat(raw().spec().isPartitioned()).isTrue();
        assertThatThrownBy(() -> IcebergTable.openOrCreate(ctx, directory, Item.class))
                .hasMessageContaining("holds other data");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aDayIsRedoneWithOtherRowsOrWithNone(int version) {
        IcebergTable<Item> table = version == 1 ? create(1, "day") : create(version, "month(day)");
        table.overwrite(items(0, 6), item -> true);
        table.overwrite(items(9, 10), item -> item.day().equals(DAY));
        assertThat(ids(table)).containsExactly(1L, 2L, 4L, 5L, 9L);

        int files = files(directory, ".parquet").size();
        assertThatThrownBy(
                        () -> table.overwrite(items(12, 14), item -> item.day().equals(DAY)))
                .hasMessageContaining("row " + item(13) + " does not pass");
        assertThat(files(directory, ".parquet")).hasSize(files);

        table.overwrite(ctx.empty(), item -> item.day().equals(DAY));
        assertThat(ids(table)).containsExactly(1L, 2L, 4L, 5L);
    }

    @Test
    void newRowsMustPassAsTheyAreStored() {
        create(2);
        Pipe<Row> text = pipe(Row.empty().with("id", 1L).with("day", "2025-01-01"));
        assertThatThrownBy(() -> open(Row.class).overwrite(text, row -> "2025-01-01".equals(row.get("day"))))
                .hasMessageContaining("does not pass");
    }

    @Test
    void aWriteIsOneActionHoweverManyJobsItRuns() throws IOException {
        IcebergTable<Item> table = create(3);
        table.append(items(0, 3));
        Counter seen = ctx.counter("seen");
        Path csv = Files.writeString(directory.resolve("in.csv"), "id,name,day\n1,a,\nx,b,\n7,c,\n");
        Pipe<Item> rows = ctx.read(
                        csv, Csv.of(Item.class), FileOptions.defaults().rejectsTo(directory.resolve("bad.csv")))
                .filter(item -> {
                    seen.add(1);
                    return true;
                });

        table.upsert(rows, "id");
        RunReport report = ctx.lastRun();
        assertThat(seen.value()).isEqualTo(2);
        assertThat(report.rejectedRows()).isEqualTo(1);
        assertThat(report.filesWritten()).isEqualTo(1);
        assertThat(report.action()).startsWith("IcebergTable.upsert at IcebergNightlyTest.java");
        assertThat(report.stages().stream().map(RunReport.Stage::number))
                .hasSizeGreaterThan(1)
                .isEqualTo(
                        IntStream.rangeClosed(1, report.stages().size()).boxed().toList());
        for (RunReport.Stage stage : report.stages()) {
            stage.inputs()
                    .forEach(input ->
                            assertThat(String.join("\n", stage.steps())).contains("from stage " + input));
        }

        assertThatThrownBy(() -> table.upsert(rows, "day")).hasMessageContaining("is in 2 rows");
        assertThat(ctx.lastRun().failure().orElseThrow()).contains("is in 2 rows");
        assertThat(ctx.lastRun().filesWritten()).isZero();

        table.append(rows, "once");
        table.append(rows, "once");
        assertThat(seen.value()).isZero();
    }

    @Test
    void aCounterAddsUpOverTheJobsOfAWrite() {
        IcebergTable<Item> table = create(2);
        table.append(items(0, 3));
        Counter calls = ctx.counter("calls");
        Pipe<Item> rows = items(3, 5).filter(item -> {
            calls.add(100);
            return true;
        });

        table.overwrite(rows, item -> {
            calls.add(1);
            return true;
        });

        // The predicate is asked about the two new rows and the three old ones.
        assertThat(calls.value()).isEqualTo(205);
    }

    @Test
    void aTableAtAPathGetsAColumnAndIsRolledBack() throws IOException {
        record Noted(long id, String name, LocalDate day, String note) {}
        Path location = directory.resolve("table");
        IcebergTable.create(ctx, location, Item.class).append(items(0, 1));
        IcebergTable<Noted> table = IcebergTable.open(ctx, location, Noted.class);
        Noted noted = new Noted(1, null, DAY, "new");
        long before = table.snapshotId();

        assertThatThrownBy(() -> table.append(pipe(noted))).hasMessageContaining("unwrap().updateSchema()");
        table.unwrap().updateSchema().addColumn("note", Types.StringType.get()).commit();
        table.overwrite(pipe(noted));
        assertThat(table.rows().collect()).containsExactly(noted);

        table.unwrap().manageSnapshots().rollbackTo(before).commit();
        assertThat(table.rows().collect()).containsExactly(new Noted(0, "n0", DAY, null));
        assertThatThrownBy(() -> table.asOf(before).unwrap()).hasMessageContaining("can only be read");

        Table moved = IcebergTable.open(ctx, Files.move(location, directory.resolve("moved")), Item.class)
                .unwrap();
        assertThat(moved.snapshots()).hasSize(2);
        assertThatThrownBy(() -> moved.updateProperties().set("a", "b").commit())
                .hasMessageContaining("copied or moved");
    }
}
