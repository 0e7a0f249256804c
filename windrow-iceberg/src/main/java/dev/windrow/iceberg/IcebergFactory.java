package dev.windrow.iceberg;

import dev.windrow.Context;
import dev.windrow.internal.api.Arguments;
import dev.windrow.internal.iceberg.IcebergTableImpl;
import dev.windrow.internal.iceberg.catalog.OlderAvro;
import dev.windrow.internal.iceberg.catalog.StorageIO;
import dev.windrow.internal.storage.Stores;
import dev.windrow.schema.Schema;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/** The only class of this package that knows the internals. */
final class IcebergFactory {
    private IcebergFactory() {}

    static <T> IcebergTable<T> open(Context context, String location, Class<T> type) {
        OlderAvro.allow();
        return IcebergTableImpl.open(context, location, type);
    }

    static <T> IcebergTable<T> open(Context context, Catalog catalog, String name, Class<T> type) {
        OlderAvro.allow();
        return IcebergTableImpl.open(context, catalog, name, type);
    }

    static <T> IcebergTable<T> create(
            Context context,
            String location,
            Class<T> type,
            @Nullable Schema schema,
            Map<String, String> properties,
            String... terms) {
        OlderAvro.allow();
        return IcebergTableImpl.create(context, location, type, schema, properties, terms);
    }

    static <T> IcebergTable<T> create(
            Context context,
            Catalog catalog,
            String name,
            Class<T> type,
            @Nullable Schema schema,
            Map<String, String> properties,
            String... terms) {
        OlderAvro.allow();
        return IcebergTableImpl.create(context, catalog, name, type, schema, properties, terms);
    }

    static <T> IcebergTable<T> openOrCreate(Context context, String location, Class<T> type, String... terms) {
        return IcebergTableImpl.openOrCreate(context, location, type, terms);
    }

    static <T> IcebergTable<T> openOrCreate(
            Context context, Catalog catalog, String name, Class<T> type, String... terms) {
        return IcebergTableImpl.openOrCreate(context, catalog, name, type, terms);
    }

    static String literal(Path path) {
        return Arguments.literal(path);
    }

    static FileIO fileIO() {
        OlderAvro.allow();
        return new StorageIO(new Stores(null));
    }
}
