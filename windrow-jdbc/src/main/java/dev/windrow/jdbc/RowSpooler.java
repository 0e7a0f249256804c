package dev.windrow.jdbc;

import dev.windrow.WindrowException;
import dev.windrow.io.Sink;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt's writer: it checks rows against their columns and spools them as {@link CopyText}. */
final class RowSpooler<T> implements Sink.Writer<T, RowSpooler.Receipt> {
    /**
     * What an attempt wrote.
     *
     * @param columns those that each line has, in order
     */
    record Receipt(String attempt, List<SqlColumn> columns, List<Long> chunks, long rows, boolean instants)
            implements Serializable {}

    private final String attempt;
    private final TargetTable table;
    private final Spool spool;
    private final @Nullable Staging staging;
    private final CopyText lines = new CopyText();
    private final List<Long> chunks = new ArrayList<>();
    private List<SqlColumn> columns = List.of();
    private @Nullable Schema schema;
    private long rows;
    private boolean instants;

    /** If there is a staging table, the spool is this writer's own. */
    RowSpooler(String attempt, TargetTable table, Spool spool, @Nullable Staging staging) {
        this.attempt = attempt;
        this.table = table;
        this.spool = spool;
        this.staging = staging;
    }

    @Override
    public void write(T given) throws IOException {
        if (given == null) {
            throw new WindrowException("A row is null, which a table cannot hold. Filter out nulls.", null);
        }
        Row row = Row.from(given);
        if (row.schema() != schema) {
            adopt(row.schema());
        }
        List<@Nullable Object> values = row.values();
        int last = columns.size() - 1;
        for (int i = 0; i <= last; i++) {
            Object value = values.get(i);
            SqlColumn column = columns.get(i);
            try {
                if (column.isWhole() && (value instanceof Long || value instanceof Integer)) {
                    lines.add(((Number) value).longValue(), i == last);
                } else {
                    lines.add(value == null ? null : Cells.text(value, column, table.dialect()), i == last);
                }
            } catch (IllegalArgumentException e) {
                throw new WindrowException(
                        "The column " + column + " of " + table.name() + " cannot take a value: " + e.getMessage(),
                        null);
            }
        }
        rows++;
        if (lines.length() >= Spool.CHUNK) {
            chunks.add(spool.add(lines.take()));
        }
    }

    private void adopt(Schema next) {
        if (schema == null) {
            columns = table.columnsFor(next.names());
        } else if (!next.names().equals(schema.names())) {
            throw differing(schema.names(), next.names());
        }
        schema = next;
        instants |= Spelling.hasInstants(next);
    }

    static WindrowException differing(List<?> some, List<?> others) {
        return new WindrowException(
                "Some rows have the columns " + some + " and others " + others + ". Give all the same columns.", null);
    }

    @Override
    public Receipt finish() throws IOException {
        if (lines.length() > 0) {
            chunks.add(spool.add(lines.take()));
        }
        if (staging != null && rows > 0) {
            staging.store(attempt, spool, chunks);
        }
        return new Receipt(attempt, columns, chunks, rows, instants);
    }

    @Override
    public void close() throws IOException {
        if (staging != null) {
            spool.close();
        }
    }
}
