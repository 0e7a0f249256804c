package dev.windrow.internal.iceberg.write;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.iceberg.schema.TableValues;
import dev.windrow.internal.parquet.metadata.Chunk;
import dev.windrow.internal.parquet.metadata.RowGroup;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.parquet.read.ReadBudget;
import dev.windrow.internal.parquet.schema.SchemaNode;
import dev.windrow.internal.parquet.schema.StoredTypes;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** The counts and bounds of a file that we wrote, for the columns outside lists and maps. */
final class FileMetrics {
    private static final int BUFFER_BYTES = 1 << 20;

    private final ParquetFile file;
    private final Map<Integer, Long> sizes = new HashMap<>();
    private final Map<Integer, Long> values = new HashMap<>();
    private final Map<Integer, Long> nulls = new HashMap<>();
    private final Map<Integer, Long> nans = new HashMap<>();
    private final Map<Integer, Object> least = new HashMap<>();
    private final Map<Integer, Object> greatest = new HashMap<>();

    private FileMetrics(ParquetFile file) {
        this.file = file;
    }

    static Metrics of(ParquetFile file, Schema schema, MetricsConfig config) throws IOException, BadValue {
        FileMetrics metrics = new FileMetrics(file);
        for (ParquetFile.Part part : file.parts()) {
            metrics.addStruct(file.root(), schema, config, part, part.group(), UnaryOperator.identity());
        }
        return new Metrics(
                file.footer().rows(),
                metrics.sizes,
                metrics.values,
                metrics.nulls,
                metrics.nans,
                bounds(metrics.least, schema, config, false),
                bounds(metrics.greatest, schema, config, true));
    }

    /** Takes what makes the type of this struct into that of the whole row. */
    private void addStruct(
            SchemaNode struct,
            Schema schema,
            MetricsConfig config,
            ParquetFile.Part part,
            RowGroup group,
            UnaryOperator<DataType> above)
            throws IOException, BadValue {
        for (SchemaNode child : struct.children()) {
            UnaryOperator<DataType> row =
                    type -> above.apply(DataType.row(List.of(Field.nullable(child.name(), type))));
            int id = child.field().id();
            if (child.form() == SchemaNode.Form.STRUCT) {
                addStruct(child, schema, config, part, group, row);
            } else if (child.form() == SchemaNode.Form.SCALAR
                    && !(config.columnMode(id) instanceof MetricsModes.None)) {
                Type.PrimitiveType type = schema.findType(id).asPrimitiveType();
                Chunk chunk = group.chunks().get(child.column());
                if (!addChunk(id, type, chunk)) {
                    addValues(id, type, part, row.apply(StoredTypes.of(child)));
                }
            }
        }
    }

    /** False if the chunk has values but no bounds, as with a NaN or long text. */
    private boolean addChunk(int id, Type.PrimitiveType type, Chunk chunk) {
        Chunk.Statistics statistics = chunk.statistics();
        sizes.merge(id, chunk.size(), Long::sum);
        values.merge(id, chunk.entries(), Long::sum);
        nulls.merge(id, statistics.nulls(), Long::sum);
        if (type instanceof Types.FloatType || type instanceof Types.DoubleType) {
            nans.putIfAbsent(id, 0L);
        }
        byte[] min = statistics.min();
        byte[] max = statistics.max();
        if (min == null || max == null) {
            return statistics.nulls() == chunk.entries();
        }
        addValue(id, type, parse(type, min));
        addValue(id, type, parse(type, max));
        return true;
    }

    /** Iceberg spells a value as Parquet does, except for a decimal that Parquet holds as an integer. */
    private static Object parse(Type type, byte[] plain) {
        ByteBuffer bytes = ByteBuffer.wrap(plain);
        if (type instanceof Types.DecimalType decimal && plain.length <= Long.BYTES) {
            return BigDecimal.valueOf(Conversions.<Long>fromByteBuffer(Types.LongType.get(), bytes), decimal.scale());
        }
        return Conversions.fromByteBuffer(type, bytes);
    }

    private void addValues(int id, Type.PrimitiveType type, ParquetFile.Part part, DataType wanted)
            throws IOException, BadValue {
        try (BatchReader batches = file.read(List.of(part), wanted, List.of(), ReadBudget.unlimited(BUFFER_BYTES))) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                Vector column = batch.column(0);
                int count = batch.size();
                while (column.form() == Vector.Form.NESTED) {
                    count = column.childCount();
                    column = column.child(0);
                }
                for (int row = 0; row < count; row++) {
                    Object value = TableValues.toStored(type, column.get(row));
                    if (value instanceof Number number && Double.isNaN(number.doubleValue())) {
                        nans.merge(id, 1L, Long::sum);
                    } else if (value != null) {
                        addValue(id, type, value);
                    }
                }
            }
        }
    }

    private void addValue(int id, Type.PrimitiveType type, Object value) {
        Comparator<Object> order = Comparators.forType(type);
        least.merge(id, value, (one, other) -> order.compare(one, other) <= 0 ? one : other);
        greatest.merge(id, value, (one, other) -> order.compare(one, other) >= 0 ? one : other);
    }

    /** UUIDs get none, since readers disagree on their order. */
    private static Map<Integer, ByteBuffer> bounds(
            Map<Integer, Object> found, Schema schema, MetricsConfig config, boolean upper) {
        Map<Integer, ByteBuffer> bounds = new HashMap<>();
        found.forEach((id, value) -> {
            MetricsModes.MetricsMode mode = config.columnMode(id);
            Type type = schema.findType(id);
            Object bound =
                    mode instanceof MetricsModes.Truncate truncate ? truncate(value, truncate.length(), upper) : value;
            if (bound != null && !(mode instanceof MetricsModes.Counts) && !(type instanceof Types.UUIDType)) {
                bounds.put(id, Conversions.toByteBuffer(type, bound));
            }
        });
        return bounds;
    }

    /** Null if no shorter value lies above. */
    private static @Nullable Object truncate(Object value, int length, boolean upper) {
        if (value instanceof CharSequence text) {
            return upper
                    ? UnicodeUtil.truncateStringMax(text.toString(), length)
                    : UnicodeUtil.truncateStringMin(text.toString(), length);
        } else if (value instanceof ByteBuffer bytes) {
            return upper ? BinaryUtil.truncateBinaryMax(bytes, length) : BinaryUtil.truncateBinaryMin(bytes, length);
        }
        return value;
    }
}
