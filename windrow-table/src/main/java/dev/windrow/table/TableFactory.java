package dev.windrow.table;

import dev.windrow.Context;
import dev.windrow.Partitioner;
import dev.windrow.Pipe;
import dev.windrow.internal.api.Arguments;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.table.TableImpl;
import dev.windrow.internal.table.hash.BucketPartitioner;
import dev.windrow.internal.table.hash.Bucketing;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The only class of this package that knows the internals. */
final class TableFactory {
    private TableFactory() {}

    static <T> Table<T> write(Pipe<? extends T> rows, String path, Class<T> type, BucketSpec spec) {
        return TableImpl.write(rows, path, type, spec);
    }

    static <T> Table<T> open(Context context, String path, Class<T> type) {
        return TableImpl.open(context, path, type);
    }

    static <T> Table<T> open(Context context, String path, Class<T> type, BucketSpec spec) {
        return TableImpl.open(context, path, type, spec);
    }

    static <T> Table<T> openOrCreate(Context context, String path, Class<T> type, BucketSpec spec) {
        return TableImpl.openOrCreate(context, path, type, spec);
    }

    static String literal(Path path) {
        return Arguments.literal(path);
    }

    static int bucket(BucketScheme scheme, List<ColumnType> types, List<?> values, int n) {
        Bucketing.check(scheme, types, n);
        return Bucketing.bucket(scheme, types, values, n);
    }

    static Partitioner partitioner(BucketScheme scheme, List<ColumnType> types, int n) {
        Bucketing.check(scheme, types, n);
        return new BucketPartitioner(scheme, List.copyOf(types), n);
    }

    static <T> T present(@Nullable T value, String name) {
        return Checks.present(value, name);
    }
}
