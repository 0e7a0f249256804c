package dev.windrow.internal.avro.column;

import dev.windrow.internal.avro.schema.AvroType;
import dev.windrow.internal.format.WriterCalendar;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts a file's schema down to the wanted fields, in the file's own types. The branches of a union share one column:
 * records are merged field by field, and several scalars are of the kind {@code ANY}. A branch of another shape only
 * matters in the rows that take it. A path ends in a dot, and is empty for the row.
 */
final class AvroProjection {
    private static final int UUID_BYTES = 16;

    private final WriterCalendar calendar;
    private final boolean ownScales;
    private final Set<String> directories;

    // A record may hold itself. The keys end in whether it is the row, which alone has directories.
    private final Map<List<Object>, DataType> structs = new HashMap<>();
    private final Map<List<Object>, DatumDecoder> records = new HashMap<>();

    AvroProjection(Map<String, String> metadata, Set<String> directories) {
        this.calendar = WriterCalendar.of(metadata);
        this.ownScales = AvroDecimals.haveOwnScales(metadata);
        this.directories = directories;
    }

    /** The type of a column whose values may be of any of these types. */
    DataType stored(List<AvroType> types, DataType wanted, String path) {
        List<AvroType> branches = new ArrayList<>();
        for (AvroType type : types) {
            addBranches(type, branches);
        }
        List<AvroType> suited = new ArrayList<>();
        for (AvroType branch : branches) {
            if (hasShape(branch, wanted)) {
                suited.add(branch);
            }
        }
        if (suited.isEmpty()) {
            // Unless all are null, the binder refuses this and says what to declare.
            return branches.isEmpty() ? DataType.of(Kind.NULL) : typeOf(branches.get(0), wanted);
        } else if (wanted.kind() == Kind.STRUCT) {
            return struct(suited, wanted, path);
        } else if (!wanted.kind().isNested()) {
            return suited.size() == 1 ? typeOf(suited.get(0), wanted) : DataType.of(Kind.ANY);
        }
        List<AvroType> elements = new ArrayList<>();
        for (AvroType container : suited) {
            elements.add(container.element());
        }
        Field element = Field.nullable(
                wanted.element().name(), stored(elements, wanted.element().type(), path));
        return wanted.kind() == Kind.LIST
                ? DataType.list(element)
                : DataType.map(Field.required("key", DataType.of(Kind.STRING)), element);
    }

    /** The type that holds every value of one. Takes the records that have been met. */
    DataType own(AvroType type, Map<AvroType, DataType> met) {
        List<AvroType> branches = new ArrayList<>();
        addBranches(type, branches);
        if (branches.size() != 1) {
            return DataType.of(branches.isEmpty() ? Kind.NULL : Kind.ANY);
        }
        AvroType only = branches.get(0);
        DataType own = typeOf(only, DataType.ABSENT);
        if (own.kind() == Kind.LIST) {
            return DataType.list(Field.nullable("element", own(only.element(), met)));
        } else if (own.kind() == Kind.MAP) {
            return DataType.map(
                    Field.required("key", DataType.of(Kind.STRING)), Field.nullable("value", own(only.element(), met)));
        } else if (own.kind() == Kind.ENUM) {
            return own.named(only.simpleName());
        } else if (own.kind() != Kind.STRUCT) {
            return own.kind() == Kind.STRING && only.logicalType().equals("uuid") ? DataType.of(Kind.UUID) : own;
        }
        DataType struct = met.get(only);
        if (struct == null) {
            struct = DataType.declare(only.simpleName());
            met.put(only, struct);
            List<Field> fields = new ArrayList<>();
            for (AvroType child : only.children()) {
                fields.add(Field.nullable(only.fieldNames().get(fields.size()), own(child, met)));
            }
            struct.define(fields);
        }
        return struct;
    }

    private static void addBranches(AvroType type, List<AvroType> branches) {
        if (type.kind() == AvroType.Tag.UNION) {
            for (AvroType branch : type.children()) {
                addBranches(branch, branches);
            }
        } else if (type.kind() != AvroType.Tag.NULL && !branches.contains(type)) {
            branches.add(type);
        }
    }

    private boolean hasShape(AvroType type, DataType column) {
        Kind kind = typeOf(type, column).kind();
        return kind.isNested() ? kind == column.kind() : !column.kind().isNested();
    }

    private DataType struct(List<AvroType> branches, DataType wanted, String path) {
        List<Object> key = List.of(branches, wanted, path.isEmpty());
        DataType struct = structs.get(key);
        if (struct != null) {
            return struct;
        }
        struct = DataType.declare(branches.get(0).toString());
        structs.put(key, struct);
        List<int[]> sources = new ArrayList<>();
        for (AvroType branch : branches) {
            sources.add(sources(branch, wanted, path));
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : wanted.fields()) {
            String name = field.name();
            List<AvroType> types = new ArrayList<>();
            for (int i = 0; i < branches.size(); i++) {
                int source = sources.get(i)[fields.size()];
                if (source != ColumnNames.NONE) {
                    name = branches.get(i).fieldNames().get(source);
                    types.add(branches.get(i).children().get(source));
                }
            }
            fields.add(Field.nullable(
                    name, types.isEmpty() ? DataType.ABSENT : stored(types, field.type(), inside(path, field))));
        }
        return struct.define(fields);
    }

    private int[] sources(AvroType record, DataType wanted, String path) {
        return ColumnNames.resolve(wanted, record.fieldNames(), path.isEmpty() ? directories : Set.of(), path);
    }

    private static String inside(String path, Field field) {
        return path.concat(field.name()).concat(".");
    }

    /** A type without its parts. What is wanted only settles how bytes that could be two things are taken. */
    private DataType typeOf(AvroType type, DataType wanted) {
        DataType own = switch (type.kind()) {
            case NULL, UNION -> DataType.of(Kind.NULL);
            case BOOLEAN -> DataType.of(Kind.BOOLEAN);
            case INT, LONG -> type.counted(calendar);
            case FLOAT -> DataType.of(Kind.FLOAT);
            case DOUBLE -> DataType.of(Kind.DOUBLE);
            case STRING -> DataType.of(Kind.STRING);
            case BYTES, FIXED -> binary(type, wanted.kind());
            case ENUM -> DataType.enumOf("", type.symbols());
            case RECORD -> DataType.of(Kind.STRUCT);
            case ARRAY -> DataType.of(Kind.LIST);
            case MAP -> DataType.of(Kind.MAP);
        };
        return own.named(type.toString());
    }

    private DataType binary(AvroType type, Kind wanted) {
        if (type.logicalType().equals("decimal") || (AvroDecimals.isBig(type) && wanted != Kind.BYTES)) {
            return AvroDecimals.typeOf(type, ownScales);
        }
        boolean uuid = wanted == Kind.UUID || type.logicalType().equals("uuid");
        return DataType.of(uuid && type.size() == UUID_BYTES ? Kind.UUID : Kind.BYTES);
    }

    /** Decodes one of the types from which a column's {@link #stored} type was made. */
    DatumDecoder decoder(AvroType type, DataType stored, DataType wanted, String path) {
        if (type.kind() == AvroType.Tag.UNION) {
            DatumDecoder union = DatumDecoder.of(DatumDecoder.Step.UNION, type);
            for (int i = 0; i < union.parts.length; i++) {
                union.parts[i] = decoder(type.children().get(i), stored, wanted, path);
            }
            return union;
        } else if (type.kind() == AvroType.Tag.NULL) {
            return DatumDecoder.of(DatumDecoder.Step.NULL, type);
        } else if (!hasShape(type, wanted)) {
            return DatumDecoder.of(DatumDecoder.Step.UNSUITED, type);
        } else if (wanted.kind() == Kind.STRUCT) {
            return record(type, stored, wanted, path);
        } else if (!wanted.kind().isNested()) {
            return DatumDecoder.scalar(type, typeOf(type, wanted), stored.kind() == Kind.ANY, calendar, ownScales);
        }
        DatumDecoder items = DatumDecoder.of(DatumDecoder.Step.ITEMS, type);
        items.parts[0] = decoder(
                type.element(), stored.element().type(), wanted.element().type(), path);
        return items;
    }

    private DatumDecoder record(AvroType type, DataType stored, DataType wanted, String path) {
        List<Object> key = List.of(type, stored, path.isEmpty());
        DatumDecoder record = records.get(key);
        if (record == null) {
            int[] sources = sources(type, wanted, path);
            record = DatumDecoder.record(type, stored, sources);
            records.put(key, record);
            for (int i = 0; i < sources.length; i++) {
                if (sources[i] != ColumnNames.NONE) {
                    Field field = wanted.field(i);
                    record.parts[sources[i]] = decoder(
                            type.children().get(sources[i]), stored.field(i).type(), field.type(), inside(path, field));
                }
            }
        }
        return record;
    }
}
