package dev.windrow.internal.iceberg.write;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.iceberg.schema.TableValues;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.schema.Row;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Works out a row's partition under one spec, as a list that can be compared, hashed and shuffled. */
public final class Partitioning implements Serializable {
    private static final long serialVersionUID = 1L;

    private final PartitionSpec spec;
    private final Term[] terms;

    /** One field of the spec. Its path leads through structs to its column, and is empty if its value is always null. */
    private record Term(List<Integer> path, Type source, Function<Object, Object> transform, String name)
            implements Serializable {
        @Nullable
        Object of(@Nullable Object value) {
            Object stored = TableValues.toStored(source, value);
            if (stored == null && value != null) {
                throw new Failure("The column " + name + ", of type " + source + ", cannot hold " + value
                        + ". Round or truncate the value.");
            }
            return stored == null ? null : comparable(transform.apply(stored));
        }
    }

    /** Takes the columns that the rows have. */
    public Partitioning(PartitionSpec spec, Schema schema) {
        this.spec = spec;
        this.terms = spec.fields().stream().map(field -> term(field, schema)).toArray(Term[]::new);
    }

    private static Term term(PartitionField field, Schema schema) {
        Type source = schema.findType(field.sourceId());
        if (field.transform().isVoid()) {
            return new Term(
                    List.of(),
                    Types.IntegerType.get(),
                    Casts.as(Transforms.alwaysNull().bind(Types.IntegerType.get())),
                    field.name());
        }
        return new Term(
                path(schema.asStruct(), field.sourceId()),
                source,
                Casts.as(field.transform().bind(source)),
                schema.findColumnName(field.sourceId()));
    }

    private static List<Integer> path(StructType struct, int id) {
        for (int i = 0; i < struct.fields().size(); i++) {
            NestedField field = struct.fields().get(i);
            List<Integer> path = new ArrayList<>(
                    field.type().isStructType() ? path(field.type().asStructType(), id) : List.of());
            if (field.fieldId() == id || !path.isEmpty()) {
                path.add(0, i);
                return path;
            }
        }
        return List.of();
    }

    private static @Nullable Object comparable(@Nullable Object value) {
        return value instanceof ByteBuffer bytes
                ? HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes))
                : value instanceof CharSequence text ? text.toString() : value;
    }

    boolean isPartitioned() {
        return spec.isPartitioned();
    }

    /** The partition of every row, unless it {@link #isPartitioned}. */
    List<@Nullable Object> only() {
        return Arrays.asList(new Object[terms.length]);
    }

    List<@Nullable Object> of(Batch batch, int row) throws BadValue {
        @Nullable Object[] values = new Object[terms.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = terms[i].of(value(batch, row, terms[i].path));
        }
        return Arrays.asList(values);
    }

    private static @Nullable Object value(Batch batch, int row, List<Integer> path) throws BadValue {
        if (path.isEmpty()) {
            return null;
        }
        Vector column = batch.column(path.get(0));
        int entry = row;
        for (int depth = 1; depth < path.size(); depth++) {
            if (column.isNull(entry) || column.lengths[entry] == 0) {
                return null;
            }
            entry = column.starts[entry];
            column = column.child(path.get(depth));
        }
        return column.get(entry);
    }

    public List<@Nullable Object> of(Row row) {
        List<@Nullable Object> values = new ArrayList<>(terms.length);
        for (Term term : terms) {
            Object value = term.path.isEmpty() ? null : row;
            for (int index : term.path) {
                value = value == null ? null : ((Row) value).values().get(index);
            }
            values.add(term.of(value));
        }
        return values;
    }

    public List<@Nullable Object> of(DataFile file) {
        List<@Nullable Object> values = new ArrayList<>(terms.length);
        for (int i = 0; i < terms.length; i++) {
            values.add(comparable(file.partition().get(i, Object.class)));
        }
        return values;
    }

    /** The partition as the metadata has it. */
    StructLike stored(List<@Nullable Object> values) {
        PartitionData data = new PartitionData(spec.partitionType());
        for (int i = 0; i < terms.length; i++) {
            boolean binary = data.getType(i).typeId().javaClass() == ByteBuffer.class;
            data.set(
                    i,
                    binary && values.get(i) instanceof String hex
                            ? ByteBuffer.wrap(HexFormat.of().parseHex(hex))
                            : values.get(i));
        }
        return data;
    }
}
