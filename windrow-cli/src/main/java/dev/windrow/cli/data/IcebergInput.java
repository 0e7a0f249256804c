package dev.windrow.cli.data;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.internal.iceberg.IcebergTableImpl;
import dev.windrow.internal.iceberg.catalog.PathOperations;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** An Iceberg table at a path. */
record IcebergInput(String path, IcebergTableImpl<Row> table) implements Input {
    static Optional<Input> at(Context context, String path) throws IOException {
        Storage storage = Input.storage(context);
        URI location = storage.resolve(path);
        // Iceberg's library is loaded only for what looks like a table.
        URI metadata = Locations.parent(location);
        boolean version = Locations.name(location).endsWith(".metadata.json")
                && metadata != null
                && Locations.name(metadata).equals("metadata");
        boolean table = version
                || (storage.status(location).filter(Storage.Entry::directory).isPresent()
                        && storage.status(Locations.child(location, "metadata")).isPresent()
                        && new PathOperations(storage, location).exists());
        return table
                ? Optional.of(
                        new IcebergInput(path, (IcebergTableImpl<Row>) IcebergTable.open(context, path, Row.class)))
                : Optional.empty();
    }

    @Override
    public List<Row> first(int count) {
        return table.rows().take(count);
    }

    @Override
    public long count() {
        return table.rows().count();
    }

    @Override
    public Input.Survey survey(Input.Extent extent, Guess.Use use) {
        return new Input.Survey(table.columns(), true, "The types are those of the table's schema.");
    }

    @Override
    public Pipe<Row> rows(Input.Survey survey) {
        return table.rows();
    }

    @Override
    public String expression(String record) {
        return "IcebergTable.open(ctx, " + JavaNames.path(path) + ", " + record + ".class).rows()";
    }
}
