package dev.windrow.internal.iceberg.read;

import dev.windrow.Context;
import dev.windrow.Pred;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.storage.Storage;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What a job needs of a table's rows.
 *
 * @param fields paths of component names, or null for all
 */
public record ScanRequest(@Nullable List<List<String>> fields, ScanFilter filter) {
    public static final ScanRequest ALL = new ScanRequest(null, ScanFilter.all());

    ScanRequest withFields(Collection<List<String>> paths) {
        return new ScanRequest(List.copyOf(paths), filter);
    }

    ScanRequest and(ScanFilter more) {
        return new ScanRequest(fields, ScanFilter.and(filter, more));
    }

    /** What the planner can tell that a predicate needs. It plans a job that has no rows, so the predicate is not called. */
    public static <T> ScanRequest of(Context context, Class<T> type, Pred<? super T> predicate) {
        AtomicReference<ScanRequest> asked = new AtomicReference<>(ALL);
        ContextImpl.of(context)
                .<T>source(new Listener(type, ALL, asked), "IcebergTable.deleteWhere")
                .filter(predicate)
                .count();
        return Objects.requireNonNull(asked.get());
    }

    private record Listener(Class<?> rowClass, ScanRequest request, AtomicReference<ScanRequest> asked)
            implements Scannable {
        @Override
        public String describe() {
            return "no rows";
        }

        @Override
        public int partitions(Storage storage) {
            return 1;
        }

        /** Only the functions of a large job are read. */
        @Override
        public Extent extent(Storage storage) {
            return new Extent(1, Integer.MAX_VALUE);
        }

        @Override
        public Scannable withFields(Collection<List<String>> paths) {
            return new Listener(rowClass, request.withFields(paths), asked);
        }

        @Override
        public Scannable withFilter(ScanFilter filter) {
            return new Listener(rowClass, request.and(filter), asked);
        }

        @Override
        public Scan open(int partitions, JobScope job) {
            asked.set(request);
            return List::of;
        }
    }
}
