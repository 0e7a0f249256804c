package dev.windrow.behaviour.writing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.io.Csv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An output on a disk is a plain directory, whatever its record lists. */
@EmbeddedOnly
class ChangedByHandTest extends BehaviourTest {
    record Sale(int day, long id) {}

    /** Reads lambdas however small the input is. */
    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private Path out() {
        return directory.resolve("out");
    }

    private Pipe<Sale> read() {
        return ctx.read(out(), Csv.of(Sale.class));
    }

    private Path writeByName(int day) {
        Path place = out().resolve("day=" + day);
        ctx.parallelize(List.of(new Sale(day, 1))).repartition(1).overwrite(place, Csv.of(Sale.class));
        return place.resolve("part-00000.csv");
    }

    @Test
    void aDayWrittenByNameIsSkippedUnopened() throws IOException {
        writeByName(1);
        Path damaged = writeByName(2);
        Files.writeString(damaged, Files.readString(damaged).replace("2,1", "2,x"));

        assertThat(read().filter(sale -> sale.day() == 1).collect()).containsExactly(new Sale(1, 1));
    }

    @Test
    void theNameOfARenamedDayRulesNothingOut() throws IOException {
        writeByName(1);
        Files.move(writeByName(2).getParent(), out().resolve("day=3"));

        assertThat(read().filter(sale -> sale.day() == 2).collect()).containsExactly(new Sale(2, 1));
    }

    @Test
    void filesMayBeAddedRemovedRenamedAndRewritten() throws IOException {
        ctx.run(ctx.range(4)
                .map(day -> new Sale(day.intValue(), 1))
                .output(out(), Csv.of(Sale.class))
                .partitionedBy("day", Sale::day));
        Files.writeString(out().resolve("day=0/more.csv"), "day,id\n9,2\n");
        Files.delete(out().resolve("day=1/part-00000.csv"));
        Files.move(out().resolve("day=2/part-00000.csv"), out().resolve("day=0/moved.csv"));
        Files.writeString(out().resolve("day=3/part-00000.csv"), "day,id\n3,1\n9,3\n");
        List<Sale> later = List.of(new Sale(9, 2), new Sale(2, 1), new Sale(3, 1), new Sale(9, 3));

        assertThat(read().filter(sale -> sale.day() > 0).collect()).isEqualTo(later);
        assertThat(read().filter(sale -> sale.day() == 9).count()).isEqualTo(2);
        Files.writeString(out().resolve("_SUCCESS"), "");
        assertThat(read().count()).isEqualTo(5);
        Files.delete(out().resolve("_SUCCESS"));
        assertThat(read().count()).isEqualTo(5);
    }
}
