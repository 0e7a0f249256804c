package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.parquet.schema.Annotation;
import dev.windrow.internal.parquet.schema.ParquetField;
import dev.windrow.internal.parquet.schema.SchemaNode;
import dev.windrow.internal.parquet.schema.StoredTypes;
import dev.windrow.internal.parquet.wire.RandomInput;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.jspecify.annotations.Nullable;

/** A file whose fields have been found by their ids, and given the names that a projection asks for. */
final class MatchedFile {
    /** No wanted field has this name. */
    private static final String UNWANTED = "\0";

    private static final Set<Kind> TIMESTAMPS = Set.of(Kind.INSTANT, Kind.DATE_TIME);

    private final Map<Integer, @Nullable Object> constants;

    /** By field id, the value of each field that the file lacks, unless that is null. */
    final Map<Integer, Object> absent = new HashMap<>();

    final ParquetFile parquet;

    MatchedFile(ParquetFile stored, TableFile file, TableProjection projection) {
        constants = file.constants();
        SchemaNode root = stored.root();
        if (projection.mapping == null
                && root.children().stream().allMatch(child -> child.field().id() == ParquetField.NO_ID)) {
            throw new Failure("The file has no field ids, and the table no name mapping, so its columns cannot be told."
                    + " Set the table's property " + TableProperties.DEFAULT_NAME_MAPPING + ".");
        }
        parquet = stored.renamed(match(
                        root,
                        projection.wanted,
                        projection.columns,
                        projection.mapping == null ? null : projection.mapping.asMappedFields()))
                .through(RandomInput.CLOSED);
    }

    private SchemaNode match(
            SchemaNode node, DataType wanted, List<ColumnBinding> columns, @Nullable MappedFields mapping) {
        if (node.form() == SchemaNode.Form.STRUCT && wanted.kind() == Kind.STRUCT) {
            return struct(node, wanted, columns, mapping);
        } else if (node.form() == SchemaNode.Form.LIST && wanted.kind() == Kind.LIST) {
            return copy(node, node.name(), List.of(part(node.element(), wanted, columns, 0, mapping)));
        } else if (node.form() == SchemaNode.Form.MAP && wanted.kind() == Kind.MAP) {
            SchemaNode entry = node.element();
            List<SchemaNode> parts = List.of(
                    part(entry.children().get(0), wanted, columns, 0, mapping),
                    part(entry.children().get(1), wanted, columns, 1, mapping));
            return copy(node, node.name(), List.of(copy(entry, entry.name(), parts)));
        }
        return node;
    }

    private SchemaNode part(
            SchemaNode node, DataType owner, List<ColumnBinding> columns, int index, @Nullable MappedFields mapping) {
        if (node.form() == SchemaNode.Form.SCALAR) {
            return zoned(node, columns.get(index));
        }
        MappedField mapped =
                mapping == null ? null : mapping.field(columns.get(index).id());
        return match(
                node,
                owner.field(index).type(),
                columns.get(index).children(),
                mapped == null ? null : mapped.nestedMapping());
    }

    private SchemaNode struct(
            SchemaNode node, DataType wanted, List<ColumnBinding> columns, @Nullable MappedFields mapping) {
        Map<Integer, Integer> open = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            open.put(columns.get(i).id(), i);
        }
        open.remove(ParquetField.NO_ID);
        List<SchemaNode> children = new ArrayList<>();
        for (SchemaNode child : node.children()) {
            Integer index = open.remove(id(child, mapping));
            SchemaNode found = index == null ? child : part(child, wanted, columns, index, mapping);
            children.add(
                    copy(found, index == null ? UNWANTED : wanted.field(index).name(), found.children()));
        }
        open.forEach((id, index) -> {
            Object value = constants.containsKey(id)
                    ? constants.get(id)
                    : Objects.requireNonNull(columns.get(index).column()).initialDefault();
            if (value != null) {
                absent.put(id, value);
            }
        });
        return copy(node, node.name(), children);
    }

    /** A partition's value comes before a column that only its name identifies. */
    private int id(SchemaNode node, @Nullable MappedFields mapping) {
        Integer mapped = node.field().id() != ParquetField.NO_ID || mapping == null ? null : mapping.id(node.name());
        return mapped == null || constants.containsKey(mapped) ? node.field().id() : mapped;
    }

    /** The table says whether a timestamp has a zone. Older writers could not mark one as local. */
    private static SchemaNode zoned(SchemaNode node, ColumnBinding binding) {
        ParquetField field = node.field();
        Kind stored = StoredTypes.of(node).kind();
        Kind declared = TableTypes.of(Objects.requireNonNull(binding.column())).kind();
        if (stored == declared || !TIMESTAMPS.contains(stored) || !TIMESTAMPS.contains(declared)) {
            return node;
        }
        Annotation annotation = Annotation.time(
                declared == Kind.INSTANT ? Annotation.Kind.INSTANT : Annotation.Kind.LOCAL_TIMESTAMP,
                field.annotation().scale());
        return copy(
                node, ParquetField.scalar(field.name(), field.repetition(), field.physical(), annotation), List.of());
    }

    private static SchemaNode copy(SchemaNode node, String name, List<SchemaNode> children) {
        return copy(node, node.field().named(name), children);
    }

    private static SchemaNode copy(SchemaNode node, ParquetField field, List<SchemaNode> children) {
        return new SchemaNode(
                node.form(), field, node.path(), node.definition(), node.repetition(), node.column(), children);
    }

    /** Whether any of a field's values do not come from the file, or not from it alone. */
    boolean isFilled(ColumnBinding column) {
        return absent.containsKey(column.id())
                || MetadataColumns.isMetadataColumn(column.id())
                || column.children().stream().anyMatch(this::isFilled);
    }
}
