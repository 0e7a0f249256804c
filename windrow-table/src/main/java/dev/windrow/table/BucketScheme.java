package dev.windrow.table;

import dev.windrow.Partitioner;
import dev.windrow.table.ColumnType.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an engine puts a key in a bucket, bit for bit. No two schemes agree, and a table read under the wrong one
 * silently loses matches.
 *
 * <p>A value has the {@linkplain Kind#javaClass class} of its column, or is a number of another width that fits it
 * exactly, an enum, character or UUID for text, or an {@code Optional} of one of these. Any other value, and a column
 * that the scheme cannot hash, is an {@link IllegalArgumentException}.
 */
public enum BucketScheme {
    /** Spark SQL's {@code bucketBy}. It has no hash for a time or a UUID. */
    SPARK,

    /**
     * Hive's {@code bucketing_version} 1. It has no hash for a time or a UUID, and that of a timestamp is refused
     * because it changes with the JVM's time zone. It tells -0.0 from 0.0.
     */
    HIVE_V1,

    /**
     * Hive's {@code bucketing_version} 2. It has no hash for a time or a UUID, and that of a binary is refused because
     * it covers the unused end of Hive's buffer. It tells -0.0 from 0.0.
     */
    HIVE_V2,

    /** Iceberg's bucket transform: one column that is no boolean, float or double. Null has no bucket. */
    ICEBERG,

    /**
     * Hudi's simple bucket index under its default settings, with the columns in the order of the record key. A key
     * that is wholly null or empty has no bucket. Like Hudi, it hashes a float or double as the running JVM prints it,
     * which for a few numbers changed in Java 19.
     */
    HUDI;

    /** The bucket, from 0 to {@code n - 1}, of a key with one value for each column. */
    public int bucket(List<ColumnType> types, List<?> values, int n) {
        check(types, n);
        return bucketOfChecked(types, values, n);
    }

    /**
     * A partitioner whose partitions are the {@code n} buckets, equal to any other of the same scheme, types and count.
     * A key is the value of the one column, or a record or list with a value for each. The engine shows it 0.0 for
     * -0.0, since they are one key.
     */
    public Partitioner partitioner(List<ColumnType> types, int n) {
        check(types, n);
        return new BucketPartitioner(this, List.copyOf(types), n);
    }

    int bucketOfChecked(List<ColumnType> types, List<?> values, int n) {
        if (values.size() != types.size()) {
            throw new IllegalArgumentException(
                    "The key " + values + " needs one value for each of the columns " + types + ".");
        }
        return switch (this) {
            case SPARK -> Math.floorMod(sparkHash(types, values), n);
            case HIVE_V1, HIVE_V2 -> (hiveHash(types, values) & Integer.MAX_VALUE) % n;
            case ICEBERG -> (icebergHash(types.get(0), values.get(0)) & Integer.MAX_VALUE) % n;
            case HUDI -> (HudiHash.of(types, values) & Integer.MAX_VALUE) % n;
        };
    }

    private static int sparkHash(List<ColumnType> types, List<?> values) {
        int hash = SparkHash.SEED;
        for (int i = 0; i < types.size(); i++) {
            Object value = ColumnValues.conform(types.get(i), values.get(i));
            hash = value == null ? hash : SparkHash.of(types.get(i), value, hash);
        }
        return hash;
    }

    private int hiveHash(List<ColumnType> types, List<?> values) {
        int hash = 0;
        for (int i = 0; i < types.size(); i++) {
            ColumnType type = types.get(i);
            Object value = ColumnValues.conform(type, values.get(i));
            hash *= 31;
            if (value != null) {
                hash += this == HIVE_V1 ? HiveHash.version1(type, value) : HiveHash.version2(type, value);
            }
        }
        return hash;
    }

    private static int icebergHash(ColumnType type, @Nullable Object given) {
        Object value = ColumnValues.conform(type, given);
        if (value == null) {
            throw new IllegalArgumentException(
                    "Iceberg gives null no bucket, but a partition of its own. Handle rows with a null key apart.");
        }
        return IcebergHash.of(type, value);
    }

    private void check(List<ColumnType> types, int n) {
        if (n < 1) {
            throw new IllegalArgumentException("The number of buckets must be positive, but is " + n + ".");
        }
        if (types.isEmpty() || (this == ICEBERG && types.size() > 1)) {
            throw new IllegalArgumentException(this + " buckets by " + (this == ICEBERG ? "exactly" : "at least")
                    + " one column, but was given " + types + ".");
        }
        for (ColumnType type : types) {
            String reason = objection(type.kind());
            if (reason != null) {
                throw new IllegalArgumentException(this + " cannot bucket by a column of type " + type + ": " + reason
                        + ". Choose another scheme, or bucket by a string or a number made from it.");
            }
        }
    }

    private @Nullable String objection(Kind kind) {
        if (this == HIVE_V1 && (kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ)) {
            return "Hive's hash of it changes with the time zone of the JVM";
        }
        if (this == HIVE_V2 && kind == Kind.BINARY) {
            return "Hive's hash of it changes with what its buffer held before";
        }
        boolean lacking = switch (this) {
            case SPARK, HIVE_V1, HIVE_V2 -> kind == Kind.TIME || kind == Kind.UUID;
            case ICEBERG -> kind == Kind.BOOLEAN || kind == Kind.FLOAT || kind == Kind.DOUBLE;
            case HUDI -> kind == Kind.TIME || kind == Kind.UUID || kind == Kind.TIMESTAMP_NTZ;
        };
        return lacking ? "the scheme has no hash for it" : null;
    }
}
