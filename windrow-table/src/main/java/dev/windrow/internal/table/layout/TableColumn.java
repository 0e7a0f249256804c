package dev.windrow.internal.table.layout;

import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.parquet.write.WriteOptions;
import dev.windrow.internal.parquet.write.WrittenColumns;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.table.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A column of a table, or a part of one: a {@link DataType} as the manifest spells it.
 *
 * @param type the name of a {@link ColumnType}, or else list, map or struct
 * @param children a list's element, a map's key and value, or a struct's fields
 */
public record TableColumn(String name, String type, List<TableColumn> children) implements Serializable {
    public static final String LIST = "list";
    public static final String MAP = "map";
    public static final String STRUCT = "struct";
    public static final String STRING = "string";

    /** What a {@code BigDecimal} is stored as unless more is said. */
    public static final String USUAL_DECIMAL = "decimal(38,18)";

    public static TableColumn scalar(String name, String type) {
        return new TableColumn(name, type, List.of());
    }

    /** The fields of a type in which a Parquet file is read. */
    public static List<TableColumn> of(DataType stored) {
        return stored.fields().stream().map(TableColumn::of).toList();
    }

    /** Throws {@link IllegalArgumentException} for a class that is no record, or that Parquet cannot hold. */
    public static List<TableColumn> ofRecord(Class<?> record) {
        return ofWritten(Binder.of(record).schema());
    }

    /** The columns that rows of a type get in a file. */
    public static List<TableColumn> ofWritten(DataType row) {
        return of(new WrittenColumns(row, WriteOptions.DEFAULTS).stored());
    }

    /** The type of rows that have these columns and no class. Their decimals and times keep each value's own digits. */
    public static DataType rowOf(List<TableColumn> columns) {
        return DataType.struct("row", columns.stream().map(TableColumn::field).toList());
    }

    private Field field() {
        DataType held = switch (type) {
            case STRUCT -> rowOf(children);
            case LIST -> DataType.list(children.get(0).field());
            case MAP ->
                DataType.map(
                        Field.required("key", children.get(0).field().type()),
                        children.get(1).field());
            default ->
                DataType.of(Objects.requireNonNull(Kind.of(scalarType().kind().javaClass())));
        };
        return Field.nullable(name, held);
    }

    private static TableColumn of(Field field) {
        DataType type = field.type();
        if (type.kind().isNested()) {
            return new TableColumn(field.name(), type.kind().label(), of(type));
        } else if (type.kind() == Kind.DECIMAL) {
            return scalar(
                    field.name(),
                    DataType.decimal(type.precision(), type.scale()).name());
        }
        ColumnType.Kind kind = Arrays.stream(ColumnType.Kind.values())
                .filter(each -> each.javaClass() == type.kind().valueClass())
                .findFirst()
                .orElseThrow();
        return scalar(field.name(), new ColumnType(kind, 0, 0).toString());
    }

    /** A record's field as it is written to this column: with the column's spelling of names, and its decimals' digits. */
    public Field applyTo(Field own) {
        DataType held = own.type();
        if (held.kind() == Kind.DECIMAL && isDecimal() && !type.equals(USUAL_DECIMAL)) {
            held = DataType.decimal(scalarType().precision(), scalarType().scale());
        } else if (held.kind().isNested() && held.fields().size() == children.size()) {
            List<Field> parts = new ArrayList<>();
            for (Field part : held.fields()) {
                TableColumn child = children.get(parts.size());
                boolean same = ColumnNames.distance(child.name(), part.name()) < ColumnNames.UNRELATED;
                parts.add(same ? child.applyTo(part) : part);
            }
            held = held.kind() == Kind.STRUCT
                    ? DataType.struct(held.name(), parts)
                    : DataType.of(held.kind()).define(parts);
        }
        return new Field(name, held, own.presence());
    }

    /** The position of the column with exactly this name, or else of the only one that matches it loosely, or -1. */
    public static int indexOf(List<TableColumn> columns, String name) {
        int exact = names(columns).indexOf(name);
        if (exact >= 0) {
            return exact;
        }
        List<String> loose =
                names(columns).stream().map(ColumnNames::matchingName).toList();
        int first = loose.indexOf(ColumnNames.matchingName(name));
        return first == loose.lastIndexOf(ColumnNames.matchingName(name)) ? first : -1;
    }

    public static TableColumn named(List<TableColumn> columns, String name) {
        int index = indexOf(columns, name);
        if (index < 0) {
            throw new IllegalArgumentException("There is no column " + BadValue.show(name) + ". The columns are "
                    + ColumnNames.list(names(columns)) + ".");
        }
        return columns.get(index);
    }

    public static List<String> names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).toList();
    }

    public boolean isScalar() {
        return children.isEmpty();
    }

    public boolean isDecimal() {
        return type.startsWith("decimal");
    }

    public boolean isVarchar() {
        return type.startsWith("varchar");
    }

    public ColumnType scalarType() {
        if (!isScalar()) {
            throw new IllegalArgumentException("The column " + BadValue.show(name) + " is a " + type
                    + ". A table is bucketed, sorted and partitioned by plain columns only.");
        }
        return ColumnType.parse(type);
    }

    /** This column as a Parquet file has it, where a varchar is a string. */
    public TableColumn inFile() {
        return isVarchar() ? scalar(name, STRING) : this;
    }

    /** The type with its parts, such as {@code list<element long>}. */
    public String fullType() {
        return isScalar()
                ? type
                : children.stream().map(TableColumn::toString).collect(Collectors.joining(", ", type + "<", ">"));
    }

    @Override
    public String toString() {
        return name + " " + fullType();
    }
}
