package dev.windrow.internal.table.hash;

import dev.windrow.Partitioner;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.schema.Row;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.ColumnType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Partitions keys as a scheme buckets them. */
public record BucketPartitioner(BucketScheme scheme, List<ColumnType> types, int numPartitions) implements Partitioner {
    @Override
    public int getPartition(@Nullable Object key) {
        return Bucketing.bucket(scheme, types, columnsOf(key), numPartitions);
    }

    private static List<?> columnsOf(@Nullable Object key) {
        // Reading a table asks for every key, and a failed test for an interface is slow.
        if (key instanceof Long || key instanceof Integer || key instanceof String) {
            return List.of(key);
        } else if (key instanceof List<?> values) {
            return values;
        }
        if (key instanceof Row row) {
            return row.values();
        } else if (key == null || !RecordShape.has(key.getClass())) {
            return Collections.singletonList(key);
        }
        List<RecordShape.Component> components = RecordShape.of(key.getClass()).components();
        List<@Nullable Object> values = new ArrayList<>(components.size());
        try {
            for (RecordShape.Component component : components) {
                values.add(component.get(key));
            }
        } catch (Throwable e) {
            throw Failure.of(e);
        }
        return Collections.unmodifiableList(values);
    }

    @Override
    public String toString() {
        return numPartitions + " " + scheme + " buckets of " + types;
    }
}
