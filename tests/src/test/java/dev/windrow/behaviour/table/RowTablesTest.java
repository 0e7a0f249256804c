package dev.windrow.behaviour.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Counter;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.schema.Column;
import dev.windrow.schema.Row;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables of rows, of beans, and of records whose columns are named. */
class RowTablesTest extends BehaviourTest {
    public static class Stock {
        @Column("Item Id")
        private long id;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }
    }

    private static Row item(Object id) {
        return Row.empty().with("Item Id", id).with("name", "item " + id);
    }

    @Test
    void rowsAreWrittenFoundAndGainAColumn() {
        Path path = directory.resolve("items");
        Table<Row> table = Table.write(
                ctx.range(20).map(id -> item(id)), path, Row.class, BucketSpec.of(BucketScheme.SPARK, 4, "Item Id"));
        table.append(ctx.parallelize(List.of(item("20").with("kilos", 2.5))));

        assertThat(table.lookup(3L)).containsExactly(item(3L).with("kilos", null));
        assertThat(table.rows().filter(row -> row.getLong("itemId") == 20).collect())
                .containsExactly(item(20L).with("name", "item 20").with("kilos", 2.5));
        assertThat(table.keyed(Long.class)
                        .join(Table.open(ctx, path, Stock.class).keyed(Long.class))
                        .values()
                        .map(both -> both.second().getId() - both.first().getLong("Item Id"))
                        .collect())
                .hasSize(21)
                .containsOnly(0L);
        assertThat(ctx.lastRun().shuffledBytes()).isZero();
    }

    @Test
    void countersOutlastTheJobThatFindsTheSchema() {
        Counter seen = ctx.counter("seen");
        Pipe<Row> rows = ctx.range(5).map(id -> {
            seen.add(1);
            return item(id);
        });
        Table<Row> table = Table.write(
                rows, directory.resolve("items"), Row.class, BucketSpec.of(BucketScheme.SPARK, 2, "Item Id"));
        assertThat(seen.value()).isEqualTo(5);
        table.append(rows);
        assertThat(seen.value()).isEqualTo(5);
    }

    @Test
    void beansAreWritten() {
        Pipe<Stock> stock = ctx.range(9).map(id -> item(id).to(Stock.class));
        Table<Stock> table = Table.write(
                stock, directory.resolve("stock"), Stock.class, BucketSpec.of(BucketScheme.SPARK, 2, "Item Id"));

        assertThat(table.rows()
                        .filter(item -> item.getId() > 6)
                        .map(Stock::getId)
                        .collect())
                .containsExactlyInAnyOrder(7L, 8L);
        assertThat(table.keyed(Stock.class).keys().map(Stock::getId).collect()).hasSize(9);
    }
}
