package dev.windrow.internal.parquet.metadata;

import dev.windrow.internal.parquet.schema.ParquetField;
import dev.windrow.internal.parquet.schema.ParquetField.Physical;
import dev.windrow.internal.parquet.schema.ParquetField.Repetition;
import dev.windrow.internal.parquet.wire.Damage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** A schema as the footer stores it: its fields in depth-first order, each group with its number of children. */
final class SchemaElements {
    private SchemaElements() {}

    static ParquetField read(List<SchemaElement> elements) {
        Iterator<SchemaElement> rest = elements.iterator();
        ParquetField root = read(rest, 0);
        Damage.check(root.physical() == Physical.GROUP && !rest.hasNext(), "its schema is not one tree");
        return root;
    }

    private static ParquetField read(Iterator<SchemaElement> rest, int depth) {
        if (depth > ParquetField.MOST_DEPTH) {
            throw Damage.unsupported("groups nested more than " + ParquetField.MOST_DEPTH + " deep");
        }
        Damage.check(rest.hasNext(), "its schema is cut short");
        SchemaElement element = rest.next();
        ParquetField field = read(element, rest, depth);
        return element.isSetField_id() ? field.withId(element.getField_id()) : field;
    }

    private static ParquetField read(SchemaElement element, Iterator<SchemaElement> rest, int depth) {
        String name = element.getName();
        Repetition repetition = depth == 0
                ? Repetition.REQUIRED
                : Repetition.valueOf(Thrift.needed(element.getRepetition_type()).name());
        int size = Thrift.count(element.getNum_children());
        if (size > 0 || !element.isSetType()) {
            List<ParquetField> children = new ArrayList<>();
            while (children.size() < size) {
                children.add(read(rest, depth + 1));
            }
            return ParquetField.group(name, repetition, Annotations.read(element), children);
        }
        Physical physical = Physical.valueOf(element.getType().name());
        if (physical == Physical.FIXED_LEN_BYTE_ARRAY) {
            Damage.check(element.getType_length() > 0, "a column's values have no length");
            return ParquetField.fixed(name, repetition, element.getType_length(), Annotations.read(element));
        }
        return ParquetField.scalar(name, repetition, physical, Annotations.read(element));
    }

    static List<SchemaElement> write(ParquetField root) {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(
                new SchemaElement(root.name()).setNum_children(root.children().size()));
        writeChildren(root, elements);
        return elements;
    }

    private static void writeChildren(ParquetField group, List<SchemaElement> elements) {
        for (ParquetField field : group.children()) {
            SchemaElement element = new SchemaElement(field.name())
                    .setRepetition_type(
                            FieldRepetitionType.valueOf(field.repetition().name()));
            if (field.physical() == Physical.GROUP) {
                element.setNum_children(field.children().size());
            } else {
                element.setType(Type.valueOf(field.physical().name()));
            }
            if (field.id() != ParquetField.NO_ID) {
                element.setField_id(field.id());
            }
            if (field.length() > 0) {
                element.setType_length(field.length());
            }
            elements.add(field.physical() == Physical.INT96 ? element : Annotations.write(field.annotation(), element));
            writeChildren(field, elements);
        }
    }
}
