package dev.windrow.cli.data;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** One of Windrow's own tables: a folder of Parquet files, whose manifest has the types of all their columns. */
record TableInput(Context context, String path, List<Field> columns) implements Input {
    static Optional<Input> at(Context context, String path) throws IOException {
        Storage storage = Input.storage(context);
        URI location = storage.resolve(path);
        if (storage.status(location).filter(Storage.Entry::directory).isEmpty()) {
            return Optional.empty();
        }
        return Manifest.read(storage, location)
                .map(manifest -> new TableInput(
                        context,
                        path,
                        manifest.layout().columns().stream()
                                .map(TableInput::field)
                                .toList()));
    }

    private static Field field(TableColumn column) {
        return column.applyTo(TableColumn.rowOf(List.of(column)).field(0));
    }

    /** The oldest files may lack the last columns. */
    private Pipe<Row> read(List<Field> wanted) {
        DataType row = DataType.row(wanted.stream().map(StoredColumns::missing).toList());
        return context.read(path, Parquet.of(Row.class).schema(RowType.of(row)));
    }

    @Override
    public List<Row> first(int count) {
        return read(columns).take(count);
    }

    @Override
    public long count() {
        return read(columns.subList(0, 1)).count();
    }

    @Override
    public Survey survey(Extent extent, Guess.Use use) {
        return new Survey(DataType.row(columns), true, "The types are those of the table's manifest.");
    }

    @Override
    public Pipe<Row> rows(Survey survey) {
        return read(columns);
    }

    @Override
    public String expression(String record) {
        return "Table.open(ctx, " + JavaNames.path(path) + ", " + record + ".class).rows()";
    }
}
