package dev.windrow.internal.iceberg.write;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.VectorParent;
import dev.windrow.internal.bind.Conversions;
import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.iceberg.schema.TableValues;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;
import org.jspecify.annotations.Nullable;

/** Gives the vectors of a class's fields the order and types of a table's columns, and adds the columns that it omits. */
final class Conformer {
    private final List<NestedField> columns;
    private final DataType type;

    /** For each column, the given field or {@link ColumnNames#NONE}, and what converts it, unless nothing need. */
    private final int[] sources;

    private final @Nullable Conformer[] nested;
    private final Conversions.@Nullable Rule[] rules;

    /** Throws a {@link Failure} if the rows could not be written whole. */
    Conformer(DataType given, Type.NestedType table, String prefix) {
        columns = table.fields();
        type = TableTypes.of(NestedField.optional(0, prefix, table));
        sources = table.isStructType() ? match(given, table.asStructType(), prefix) : new int[] {0, 1};
        nested = new Conformer[columns.size()];
        rules = new Conversions.Rule[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            NestedField column = columns.get(i);
            String path = prefix + column.name();
            DataType from = sources[i] == ColumnNames.NONE
                    ? null
                    : given.field(sources[i]).type();
            DataType to = type.field(i).type();
            if (from == null && column.isRequired() && column.writeDefault() == null) {
                throw new Failure("The table's column " + path + " is required and has no default, but " + given.name()
                        + " has no component for it. Add one.");
            } else if (from != null && from.kind() == to.kind() && to.kind().isNested()) {
                nested[i] = new Conformer(from, column.type().asNestedType(), path + ".");
            } else if (from != null) {
                rules[i] = rule(from, to, column, path);
            }
        }
    }

    private static int[] match(DataType given, StructType table, String prefix) {
        List<String> names = TableTypes.names(table);
        int[] sources = new int[names.size()];
        Arrays.fill(sources, ColumnNames.NONE);
        int[] found = ColumnNames.match(given, names);
        for (int i = 0; i < found.length; i++) {
            if (found[i] == ColumnNames.NONE) {
                throw new Failure("The table has no column for " + prefix
                        + given.field(i).name() + " of " + given.name() + ". Its columns are " + ColumnNames.list(names)
                        + ". Remove the component, or first add the column with unwrap().updateSchema().");
            }
            sources[found[i]] = i;
        }
        return sources;
    }

    private static Conversions.@Nullable Rule rule(DataType from, DataType to, NestedField column, String path) {
        Kind kind = from.kind();
        if (kind == Kind.BYTES && column.type() instanceof Types.FixedType fixed) {
            return value -> {
                if (((byte[]) value).length != fixed.length()) {
                    throw new BadValue(
                            "It has " + ((byte[]) value).length + " bytes, but the column is " + fixed + ".");
                }
                return value;
            };
        } else if (kind == to.kind()) {
            return null;
        } else if (to.kind() == Kind.STRING
                && kind.isScalar()
                && !kind.isNumber()
                && kind != Kind.BOOLEAN
                && kind != Kind.BYTES) {
            return CellText::of;
        } else if (to.kind() == Kind.INSTANT && (kind == Kind.OFFSET_DATE_TIME || kind == Kind.ZONED_DATE_TIME)) {
            return value ->
                    value instanceof OffsetDateTime time ? time.toInstant() : ((ZonedDateTime) value).toInstant();
        }
        Failure unsuited = new Failure("The table's column " + path + " has the type " + column.type()
                + ", and cannot take " + from.name() + ". Declare the component as "
                + (to.kind() == Kind.STRUCT
                        ? "a record"
                        : to.kind().valueClass().getSimpleName()) + ".");
        try {
            return Optional.ofNullable(
                            column.type() instanceof Types.FixedType
                                    ? null
                                    : Conversions.find(from, to, (java.time.ZoneId) null))
                    .orElseThrow(() -> unsuited);
        } catch (BadValue needsZone) {
            throw unsuited;
        }
    }

    Batch apply(Batch given) throws BadValue {
        Batch batch = new Batch(type, apply(given, given.size()), given.size());
        batch.setSize(given.size());
        return batch;
    }

    private Vector[] apply(VectorParent given, int count) throws BadValue {
        Vector[] vectors = new Vector[columns.size()];
        for (int i = 0; i < vectors.length; i++) {
            NestedField column = columns.get(i);
            try {
                vectors[i] = sources[i] == ColumnNames.NONE
                        ? TableValues.constant(column, column.writeDefault(), count)
                        : convert(i, given.child(sources[i]), count);
            } catch (BadValue e) {
                throw e.inField(column.name());
            }
        }
        return vectors;
    }

    private Vector convert(int column, Vector in, int count) throws BadValue {
        Conformer parts = nested[column];
        Conversions.Rule rule = rules[column];
        if (parts != null) {
            Vector out =
                    Vector.nested(parts.type, in.starts, in.lengths, parts.apply(in, in.childCount()), in.childCount());
            out.nulls = in.nulls;
            return out;
        }
        Vector out = rule == null
                ? in
                : Conversions.apply(
                        rule, in, count, Vector.boxed(type.field(column).type(), count));
        for (int row = 0; out.bad != null && row < count; row++) {
            if (out.bad[row] != null) {
                throw out.bad[row];
            }
        }
        return out;
    }
}
