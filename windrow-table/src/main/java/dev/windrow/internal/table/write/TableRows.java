package dev.windrow.internal.table.write;

import dev.windrow.Pipe;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.api.PipeImpl;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Types;
import dev.windrow.internal.table.layout.Cell;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.schema.Row;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code Row}s on their way into a table, whose columns must be known before any is placed. They are kept from the
 * job that finds their schema until they are written, so that they are computed once.
 */
public final class TableRows implements AutoCloseable {
    private final Pipe<Row> kept;
    /** It has no fields if there are no rows. */
    private final DataType type;

    /** Keeps the rows while a write uses them. Its job and the one that finds the schema are one action. */
    public static <R> R keep(Pipe<Row> rows, CallSite site, Function<TableRows, R> write) {
        return ContextImpl.of(PipeImpl.of(rows).context()).asOneAction(site, () -> {
            try (TableRows kept = new TableRows(rows)) {
                return write.apply(kept);
            }
        });
    }

    private TableRows(Pipe<Row> rows) {
        kept = rows.map(TableRows::present).cache();
        try {
            type = kept.map(Row::schema)
                    .reduce(RowType::common)
                    .map(schema -> Types.settled(RowType.of(schema).type()))
                    .orElse(DataType.row(List.of()));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Row present(@Nullable Row row) {
        if (row == null) {
            throw new Failure("A row is null, and a table has no null rows. Filter it out.");
        }
        return row;
    }

    public DataType type() {
        return type;
    }

    /** The rows with a table's columns, in its order and converted to its types. */
    public Pipe<Row> in(TableLayout layout) {
        RowType columns = Objects.requireNonNull(Cell.binder(Row.class, layout).rowType());
        return kept.map(columns::convert);
    }

    @Override
    public void close() {
        kept.uncache();
    }
}
