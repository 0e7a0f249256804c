package dev.windrow.behaviour.writing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.behaviour.EmbeddedOnly;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes of one {@code name=value} directory of a partitioned output. */
class OnePartitionTest extends WritingTest {
    @Test
    void aPartitionOnDiskIsAddedReplacedAndEmptied() throws IOException {
        addReplaceAndEmpty(out(Store.DISK));
    }

    @Test
    @EmbeddedOnly
    void aPartitionOfObjectsIsAddedReplacedAndEmptied() throws IOException {
        addReplaceAndEmpty(out(Store.OBJECTS));
    }

    private void addReplaceAndEmpty(Path out) throws IOException {
        writeTwoDays(out);
        sales(3, 5).write(out.resolve("day=2025-01-03"), SALES);
        sales(1, 1).overwrite(out.resolve("day=2025-01-01"), SALES);
        sales(3, 6).overwrite(out.resolve("day=2025-01-03"), SALES);
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 1, 2, 4, 3, 6));

        Path second = out.resolve("day=2025-01-02");
        assertThatThrownBy(() -> sales(2, 1).write(second, SALES)).hasMessageContaining("already exists");
        assertThatThrownBy(() -> sales(2, 9).union(sales(4, 1)).overwrite(second, SALES))
                .hasMessageContainingAll("2025-01-04", "day=2025-01-02");
        assertThat(salesByDay(second)).isEqualTo(Map.of(2, 4));

        ctx.<Sale>empty().overwrite(second, SALES);
        assertThat(salesByDay(second)).isEmpty();
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 1, 3, 6));

        writeTwoDays(out);
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3, 2, 4));
        assertThat(files(out))
                .containsExactly("_SUCCESS", "day=2025-01-01/part-00000.csv", "day=2025-01-02/part-00000.csv");
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void eachLevelCanBeReplaced(Store store) throws IOException {
        Path out = out(store);
        ctx.run(sales(1, 4)
                .union(sales(2, 4))
                .output(out, SALES)
                .partitionedBy("day", Sale::day)
                .partitionedBy("odd", sale -> sale.id() % 2));
        sales(1, 7).overwrite(out.resolve("day=2025-01-01/odd=1"), SALES);
        sales(5, 1).write(out.resolve("day=2025-01-05/odd=0"), SALES);
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 9, 2, 4, 5, 1));

        ctx.run(sales(1, 1)
                .output(out.resolve("day=2025-01-01"), SALES)
                .partitionedBy("odd", sale -> 0)
                .overwriting());
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 1, 2, 4, 5, 1));
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void aPartitionOfAnotherToolsOutputIsReplaced(Store store) throws IOException {
        Path out = out(store);
        put(out.resolve("_SUCCESS"), "");
        put(out.resolve("day=2025-01-01/part-00000.csv"), "id\n1\n");
        put(out.resolve("day=2025-01-02/part-00000.csv"), "id\n1\n2\n");
        sales(1, 5).overwrite(out.resolve("day=2025-01-01"), SALES);

        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 5, 2, 2));
    }

    /** These are the bytes that the first release left when it added a partition to an output of objects. */
    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void aPartitionWithAListOfItsOwnIsReadAndReplaced(Store store) throws IOException {
        Path out = out(store);
        put(out.resolve("_SUCCESS"), "windrow parts 1\nday=2025-01-01/part-00000-00000000000000aa.csv\n\n");
        put(out.resolve("day=2025-01-01/part-00000-00000000000000aa.csv"), "id\n1\n");
        put(out.resolve("day=2025-01-02/_SUCCESS"), "windrow parts 1\npart-00000-00000000000000bb.csv\n\n");
        put(out.resolve("day=2025-01-02/part-00000-00000000000000bb.csv"), "id\n1\n2\n");
        put(out.resolve("day=2025-01-03/part-00000-00000000000000cc.csv"), "id\n404\n");
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 1, 2, 2));

        sales(1, 6).overwrite(out.resolve("day=2025-01-01"), SALES);
        sales(2, 7).overwrite(out.resolve("day=2025-01-02"), SALES);
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 6, 2, 7));

        writeTwoDays(out);
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 3, 2, 4));
        assertThat(files(out)).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void twoPartitionsAreWrittenInOneRun(Store store) throws IOException {
        Path out = out(store);
        writeTwoDays(out);
        ctx.run(
                sales(1, 8).output(out.resolve("day=2025-01-01"), SALES).overwriting(),
                sales(3, 9).output(out.resolve("day=2025-01-03"), SALES));

        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 8, 2, 4, 3, 9));
    }

    @Test
    @EmbeddedOnly
    void aPathThatReadersWouldMissOrTakeTwiceIsRefused() throws IOException {
        Path out = out(Store.OBJECTS);
        ctx.run(sales(1, 2).output(out, SALES).partitionedBy("at", sale -> "06:30"));

        Map.of("at=06:30", "holds at=06%3A30", "at=", "empty value", "at=a.csv", "with a slash")
                .forEach((path, message) -> assertThatThrownBy(() -> sales(1, 1).overwrite(out.resolve(path), SALES))
                        .hasMessageContaining(message));
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 2));
    }
}
