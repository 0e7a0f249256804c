package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.iceberg.schema.TableValues;
import java.util.List;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Places keys as Iceberg's bucket transform does. Null, and a key that no row can have, go to the first bucket.
 *
 * @param part which of a composite key's values is hashed
 */
public record TransformBuckets(int numPartitions, Type type, int part, boolean composite)
        implements BucketedSource.Buckets {
    @Override
    public int getPartition(@Nullable Object key) {
        Object stored = TableValues.toStored(type, composite ? partOf(key) : key);
        return stored == null ? 0 : Transforms.bucket(numPartitions).bind(type).apply(stored);
    }

    private @Nullable Object partOf(@Nullable Object key) {
        if (key instanceof List<?> values) {
            return part < values.size() ? values.get(part) : null;
        }
        List<RecordShape.Component> components = key != null && RecordShape.has(key.getClass())
                ? RecordShape.of(key.getClass()).components()
                : List.of();
        try {
            return key != null && part < components.size()
                    ? components.get(part).get(key)
                    : null;
        } catch (Throwable e) {
            throw Failure.of(e);
        }
    }

    @Override
    public boolean hashesLike(BucketedSource.Buckets other) {
        return other instanceof TransformBuckets table
                && type.equals(table.type)
                && part == table.part
                && composite == table.composite;
    }

    @Override
    public String toString() {
        return numPartitions + " Iceberg buckets of " + type;
    }
}
