package dev.windrow.behaviour.lifting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What was read of a function for one action must not be used for a later one that it does not hold for. */
@EmbeddedOnly
class RepeatedActionsTest extends BehaviourTest {
    private Pipe<Row> rows;

    private record Row(long id) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    @BeforeEach
    void writeRows() {
        Path file = directory.resolve("rows.parquet");
        ctx.range(0, 10, 1).map(Row::new).write(file, Parquet.of(Row.class));
        rows = ctx.read(file, Parquet.of(Row.class));
    }

    @Test
    void eachActionGoesByItsOwnCaptures() {
        for (long limit : List.of(3L, 3L, 7L, 3L)) {
            assertThat(rows.filter(row -> row.id() < limit).count()).isEqualTo(limit);
        }
        for (String text : List.of("2.5", "2.50")) {
            BigDecimal price = new BigDecimal(text);
            assertThat(rows.map(row -> price).collect()).containsOnly(price);
        }
    }

    @Test
    void aCapturedSetIsReadAgain() {
        Set<Long> wanted = new HashSet<>();
        Pipe<Row> chosen = rows.filter(row -> wanted.contains(row.id()));
        for (long id = 0; id < 3; id++) {
            wanted.add(id);
            assertThat(chosen.count()).isEqualTo(id + 1);
        }
    }
}
