package dev.windrow.internal.bind;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.format.spelling.TimeSpellings;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Converts a row's values one at a time, as a {@link ColumnBuilder} converts a file's.
 *
 * @param notation how text is read as other types, and the user's zone
 * @param textual whether the values were text in their file, so that any of them can be had as a string
 */
record Converter(Notation notation, boolean textual) implements Serializable {
    static final Converter PLAIN = new Converter(Notation.UNSPECIFIED, false);

    /** Whether every object of a type's class is a value of it, and cannot change. */
    static boolean isAsGiven(DataType type) {
        return type.kind().isScalar()
                && type.kind() != Kind.ENUM
                && type.kind() != Kind.BYTES
                && type.precision() == DataType.OPEN;
    }

    static @Nullable Object present(@Nullable Object value, Field field) throws BadValue {
        if (value == null && !field.isNullable()) {
            throw BadValue.noValue(field.kind());
        }
        return value;
    }

    @Nullable
    Object convert(@Nullable Object value, DataType from, JavaType target) throws BadValue {
        Kind to = target.type.kind();
        if (value == null || to == Kind.ANY) {
            return target.wrap(value);
        } else if (from.kind() == Kind.ANY) {
            RowValue own = RowValue.of(value);
            return convert(own.value(), own.type(), target);
        } else if (to == Kind.STRUCT && value instanceof Map<?, ?> members && textual) {
            Row row = Row.empty();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                row = row.with(CellText.of(member.getKey()), member.getValue());
            }
            return convert(row, ((RowImpl) row).type.type(), target);
        } else if (to == Kind.STRUCT && value instanceof RowImpl row) {
            boolean anyRow = target.made == Row.class && target.rowType == null;
            return target.wrap(anyRow ? row : row.type.rule(target).apply(row));
        } else if (to == Kind.MAP && value instanceof RowImpl row && textual) {
            Map<String, @Nullable Object> members = row.members();
            members.values().removeIf(Objects::isNull);
            return convert(members, DataType.of(Kind.ANY), target);
        } else if (to.isNested() && to == from.kind()) {
            return target.wrap(container(value, from, target));
        }
        Object scalar = scalar(value, from, target);
        return target.wrap(
                scalar != null && target.made.isEnum()
                        ? target.made.getEnumConstants()[target.type.indexOfSymbol((String) scalar)]
                        : scalar);
    }

    private @Nullable Object scalar(Object value, DataType from, JavaType target) throws BadValue {
        Kind to = target.type.kind();
        if (from.kind() == to && (to == Kind.DECIMAL ? target.type.scale() == DataType.OPEN : to != Kind.ENUM)) {
            return value;
        }
        if (to.hasDate() && notation.epochUnit() != null && (value instanceof Number || value instanceof String)) {
            String text = value.toString();
            if (value instanceof Number ? TimeSpellings.isCount(text) : TimeSpellings.isCount(to, text)) {
                return new CellParser(notation).sinceEpoch(to, new BigDecimal(text), text);
            }
        }
        if (textual && value instanceof Double real && Double.isFinite(real) && real != 0 && to.isNumber()) {
            // What the file had was its digits.
            return scalar(BigDecimal.valueOf(real), DataType.of(Kind.DECIMAL), target);
        } else if (textual && to == Kind.BYTES && value instanceof String text) {
            return new CellParser(notation).parse(target.type, text);
        }
        Conversions.Rule rule = Conversions.find(from, target.type, notation);
        if (rule == null && from.kind().isScalar() && to.isScalar() && (textual || from.kind() == Kind.CHAR)) {
            return scalar(CellText.of(value), DataType.of(Kind.STRING), target);
        } else if (rule == null) {
            throw new BadValue("It has the type " + from.name() + ", which cannot be read as " + target.name() + ".");
        }
        return rule.apply(value);
    }

    private Object container(Object value, DataType from, JavaType target) throws BadValue {
        if (value instanceof List<?> items) {
            return Collector.list(target, items.size(), i -> part(items.get(i), from, target, 0));
        }
        List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) value).entrySet());
        return Collector.map(
                target,
                entries.size(),
                i -> part(entries.get(i).getKey(), from, target, 0),
                i -> part(entries.get(i).getValue(), from, target, 1));
    }

    private @Nullable Object part(@Nullable Object value, DataType from, JavaType target, int field) throws BadValue {
        return present(convert(value, from.field(field).type(), target.children.get(field)), target.type.field(field));
    }

    /** The rule for the rows of a struct. Only a class may leave columns out. */
    Conversions.Rule struct(DataType from, JavaType target) throws BadValue {
        int[] columns;
        try {
            columns = ColumnNames.resolve(target.type, from.fieldNames(), List.of(), "");
        } catch (Failure e) {
            throw new BadValue(e.getMessage());
        }
        RowType rows = target.rowType;
        if (rows != null) {
            refuseSurplus(from, columns);
        }
        RecordShape shape = rows == null ? RecordShape.of(target.made) : null;
        return row -> {
            @Nullable Object[] values = new Object[columns.length];
            for (int i = 0; i < values.length; i++) {
                int column = columns[i];
                JavaType child = target.children.get(i);
                try {
                    values[i] = column == ColumnNames.NONE
                            ? child.wrap(null)
                            : present(
                                    convert(
                                            ((RowImpl) row).values[column],
                                            from.field(column).type(),
                                            child),
                                    target.type.field(i));
                } catch (BadValue e) {
                    throw e.inField(from.field(column).name());
                }
            }
            try {
                return shape != null ? shape.construct(values) : new RowImpl(Objects.requireNonNull(rows), values);
            } catch (Throwable thrown) {
                throw StructBuilder.refused(target, thrown);
            }
        };
    }

    private static void refuseSurplus(DataType from, int[] used) throws BadValue {
        BitSet taken = new BitSet();
        Arrays.stream(used).filter(column -> column >= 0).forEach(taken::set);
        int surplus = taken.nextClearBit(0);
        if (surplus < from.fields().size()) {
            throw new BadValue(
                    "A row has the column " + BadValue.show(from.field(surplus).name())
                            + ", which the schema lacks. Add it to the schema, or drop it with without(name).");
        }
    }
}
