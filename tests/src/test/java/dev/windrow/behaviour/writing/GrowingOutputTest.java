package dev.windrow.behaviour.writing;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Output;
import dev.windrow.Pipe;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.io.Csv;
import dev.windrow.io.Text;
import dev.windrow.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Appending to an output, and replacing some of its partitions. */
class GrowingOutputTest extends WritingTest {
    record Visit(String page, int month, long id) {}

    private static Output<Sale> byDay(Pipe<Sale> sales, Path out) {
        return sales.output(out, SALES).partitionedBy("day", Sale::day);
    }

    @Test
    void nightAfterNightOnDisk() throws IOException {
        nightAfterNight(out(Store.DISK));
    }

    @Test
    @EmbeddedOnly
    void nightAfterNightWhereNothingIsRenamed() throws IOException {
        nightAfterNight(out(Store.OBJECTS));
    }

    private void nightAfterNight(Path out) throws IOException {
        ctx.run(byDay(sales(1, 3).union(sales(2, 4)), out).replacingPartitions());
        ctx.run(byDay(sales(2, 1).union(sales(3, 2)), out).appending());
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3, 2, 5, 3, 2));

        ctx.run(byDay(sales(2, 6).union(sales(4, 1)), out).replacingPartitions());
        ctx.run(byDay(ctx.empty(), out).replacingPartitions());
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3, 2, 6, 3, 2, 4, 1));
        assertThat(files(out))
                .containsExactly(
                        "_SUCCESS",
                        "day=2025-01-01/part-00000.csv",
                        "day=2025-01-02/part-00000.csv",
                        "day=2025-01-03/part-00000.csv",
                        "day=2025-01-04/part-00000.csv");
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void namedPartitionsAndWholeOverwritesMixWithAppends(Store store) throws IOException {
        Path out = out(store);
        writeTwoDays(out);
        Path second = out.resolve("day=2025-01-02");
        ctx.run(byDay(sales(2, 1), out).appending());
        sales(2, 2).overwrite(second, SALES);
        ctx.run(byDay(sales(2, 1), out).appending());
        ctx.run(sales(2, 4).output(second, SALES).appending());
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3, 2, 7));
        assertThat(salesByDay(second)).isEqualTo(Map.of(2, 7));
        assertThatJobFails(() -> ctx.run(sales(1, 1).output(second, SALES).appending()))
                .hasMessageContaining("cannot go into the directory");

        ctx.<Sale>empty().overwrite(second, SALES);
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3));
        ctx.run(byDay(sales(2, 2), out).replacingPartitions());
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3, 2, 2));
        assertThat(files(second)).containsExactly("part-00000.csv");

        writeTwoDays(out);
        assertThat(files(out)).hasSize(3);
    }

    @Test
    void appendsAreReadInTheirOrderAndLeaveNoEmptyParts() throws IOException {
        Path out = out(Store.DISK);
        ctx.parallelize(List.of("a", "b"), 2).write(out, Text.lines());
        for (String line : List.of("c", "d", "e")) {
            ctx.run(ctx.parallelize(List.of(line), 3).output(out, Text.lines()).appending());
        }
        ctx.run(ctx.textFile(out).output(out, Text.lines()).compressed(".gz").appending());
        assertThat(String.join("", ctx.textFile(out).collect())).isEqualTo("abcdeabcde");
        assertThat(files(out)).filteredOn(name -> name.endsWith(".txt")).hasSize(5);
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void aRunIsCommittedOnceWhateverFollowsIt(Store store) throws IOException {
        Path out = out(store);
        String id = "sales/2025-01-01 100%\n";
        ctx.run(byDay(sales(1, 3), out).appending(id));
        String record = Files.readString(out.resolve("_SUCCESS"));
        ctx.run(byDay(sales(1, 5), out).appending(id));
        assertThat(out.resolve("_SUCCESS")).hasContent(record);

        ctx.run(byDay(ctx.empty(), out).appending("no rows"));
        ctx.run(byDay(ctx.read(out, SALES), out).overwriting());
        ctx.run(byDay(sales(1, 5), out).appending(id));
        ctx.run(byDay(sales(1, 5), out).appending("no rows"));
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3));

        for (int attempt = 0; attempt < 2; attempt++) {
            ctx.run(
                    sales(2, 1).output(out.resolve("day=2025-01-02"), SALES).appending("both"),
                    sales(3, 1).output(out.resolve("day=2025-01-03"), SALES).appending("both"));
        }
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3, 2, 1, 3, 1));
    }

    @Test
    void partitionsThatWereWrittenOneByOneBecomeOneOutput() throws IOException {
        Path out = out(Store.DISK);
        sales(1, 1).write(out.resolve("day=2025-01-01"), SALES);
        for (int attempt = 0; attempt < 2; attempt++) {
            ctx.run(sales(2, 2).output(out.resolve("day=2025-01-02"), SALES).appending("second"));
            ctx.run(byDay(sales(1, 3), out).replacingPartitions());
        }
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3, 2, 2));
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void aPartitionIsKnownByItsValueHoweverItIsSpelt(Store store) throws IOException {
        Path out = out(store);
        for (String directory :
                List.of("page=a%20b/month=06", "page=a b/month=006", "page=a b/month=60", "page=07/month=6")) {
            put(
                    out.resolve(directory + "/part-00000.csv"),
                    "page,month,id\n"
                            + directory
                                    .replaceAll("\\w+=", "")
                                    .replace("%20", " ")
                                    .replace('/', ',') + ",1\n");
        }
        Csv<Visit> visits = Csv.of(Visit.class);
        ctx.run(ctx.parallelize(List.of(new Visit("a b", 6, 2), new Visit("7", 6, 2)))
                .output(out, visits)
                .partitionedBy("page", Visit::page)
                .partitionedBy("month", Visit::month)
                .replacingPartitions());

        assertThat(ctx.read(out, visits).collect())
                .containsExactlyInAnyOrder(
                        new Visit("a b", 6, 2), new Visit("a b", 60, 1), new Visit("07", 6, 1), new Visit("7", 6, 2));
        assertThat(out.resolve("page=a b/month=006")).isDirectory();
        assertThatJobFails(() -> ctx.parallelize(List.of(new Visit("a b", 6, 3)))
                        .overwrite(out.resolve("page=a b/month=6"), visits))
                .hasMessageContaining("holds month=006");
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void anotherLayoutOrFormatIsRefusedAndChangesNothing(Store store) throws IOException {
        Path out = out(store);
        writeTwoDays(out);
        List<String> before = files(out);
        Map.of(
                        "partitioned by id", sales(1, 1).output(out, SALES).partitionedBy("id", Sale::id),
                        "partitioned by day, id", byDay(sales(5, 1), out).partitionedBy("id", Sale::id),
                        "not partitioned", sales(1, 1).output(out, SALES),
                        "end in .parquet",
                                sales(5, 1).output(out, Parquet.of(Sale.class)).partitionedBy("day", Sale::day))
                .forEach((message, output) -> assertThatJobFails(() -> ctx.run(output.appending()))
                        .hasMessageContainingAll("day=2025-01-0", message));
        assertThatJobFails(() -> sales(1, 1).write(out.resolve("id=0"), SALES))
                .hasMessageContaining("cannot have a partition id=0");
        assertThat(files(out)).isEqualTo(before);
    }

    @Test
    void theTypeOfAValueThatIsInNoComponentDecidesToo() throws IOException {
        Path out = out(Store.DISK);
        put(out.resolve("n=06/code=06/part-00000.txt"), "old\n");
        for (String code : List.of("6", "06")) {
            ctx.run(ctx.parallelize(List.of("code " + code))
                    .output(out, Text.lines())
                    .partitionedBy("n", line -> 6)
                    .partitionedBy("code", line -> line.substring(5))
                    .replacingPartitions());
        }
        assertThat(ctx.textFile(out).collect()).containsExactly("code 06", "code 6");
    }

    @Test
    void otherProgramsFilesAreReadAndNeverDeleted() throws IOException {
        Path out = out(Store.DISK);
        ctx.run(byDay(sales(1, 3).union(sales(2, 1)), out).appending());
        Path added = put(out.resolve("day=2025-01-01/part-00007.csv"), "id,day\n9,2025-01-01\n");
        put(out.resolve("day=2025-01-03/data_0.csv"), "id,day\n9,2025-01-03\n");
        Path notes = put(out.resolve("day=2025-01-02/_notes.md"), "mine");
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 4, 2, 1, 3, 1));

        ctx.run(byDay(sales(1, 1).union(sales(3, 1)), out).appending());
        assertThatJobFails(() ->
                        ctx.run(byDay(sales(1, 1).union(sales(2, 9)), out).replacingPartitions()))
                .hasMessageContaining("holds part-00007.csv");
        ctx.run(byDay(sales(2, 2), out).replacingPartitions());
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 5, 2, 2, 3, 2));
        assertThat(List.of(added, notes)).allMatch(Files::exists);
    }

    @Test
    void anOldDayMayBeDeletedByHandButNoPartGoesMissingOrStraysInUnnoticed() throws IOException {
        Path out = out(Store.DISK);
        ctx.run(byDay(sales(1, 3).union(sales(2, 1)), out).appending());
        Path first = out.resolve("day=2025-01-01");
        Path part = first.resolve(first.toFile().list()[0]);
        Path moved = Files.move(part, out.resolve("day=2025-01-02/part-00001-00000000000000aa.csv"));
        Path elsewhere = directory.resolve("elsewhere");
        Files.move(first, elsewhere);
        assertThatJobFails(() -> salesByDay(out)).hasMessageContaining("does not list");

        Files.delete(moved);
        assertThat(salesByDay(out)).isEqualTo(Map.of(2, 1));
        Files.move(elsewhere, first);
        assertThatJobFails(() -> salesByDay(out)).hasMessageContaining("lacks part-00000");

        Files.delete(first);
        ctx.run(byDay(sales(1, 2), out).appending());
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 2, 2, 1));
    }

    @Test
    void aRecordThatIsNewerOrDamagedIsRefused() throws IOException {
        Path out = out(Store.DISK);
        put(out.resolve("_SUCCESS"), "windrow parts 3\n\n");
        assertThatJobFails(() -> salesByDay(out)).hasMessageContaining("newer Windrow");
        put(out.resolve("_SUCCESS"), "windrow parts 2\npart 1\n\n");
        assertThatJobFails(() -> ctx.run(byDay(sales(1, 1), out).appending())).hasMessageContaining("is damaged");
    }

    @Test
    void optionsThatMakeNoSenseAreRefused() throws IOException {
        Path out = out(Store.DISK);
        Output<Sale> flat = sales(1, 1).output(out, SALES);
        assertThatIllegalArgumentException().isThrownBy(() -> flat.overwriting().appending());
        assertThatIllegalArgumentException().isThrownBy(() -> flat.appending().replacingPartitions());
        assertThatIllegalArgumentException().isThrownBy(() -> flat.appending(" "));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sales(1, 1).output(out + ".csv", SALES).appending())
                .withMessageContaining("names one file");
        assertThatJobFails(() -> ctx.run(flat.replacingPartitions())).hasMessageContaining("needs partitionedBy");
        assertThat(directory).isEmptyDirectory();

        put(out.resolve("thesis.docx"), "mine");
        assertThatJobFails(() -> ctx.run(flat.appending())).hasMessageContaining("holds thesis.docx");
        assertThat(files(out)).containsExactly("thesis.docx");
    }
}
