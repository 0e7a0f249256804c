package dev.windrow.internal.table.layout;

import dev.windrow.internal.schema.BadValue;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A spec that has been matched to the columns of a table, so that every name is exact.
 *
 * @param columns all the columns, those of the partitions too
 * @param sortColumns the order of each file, which starts with the key. Empty if there is none
 */
public record TableLayout(
        BucketScheme scheme,
        int buckets,
        List<TableColumn> columns,
        List<String> bucketColumns,
        List<String> sortColumns,
        List<String> partitionColumns)
        implements Serializable {

    /** Throws {@link IllegalArgumentException} if the spec does not suit the columns. */
    public static TableLayout of(BucketSpec spec, List<TableColumn> given) {
        List<TableColumn> columns = new ArrayList<>(given);
        List<String> key = resolve(spec.columns(), given);
        spec.types().forEach((name, type) -> {
            TableColumn column = TableColumn.named(given, name);
            columns.set(given.indexOf(column), retyped(column, type, key));
        });
        Set<String> order = new LinkedHashSet<>(spec.sorted() ? key : List.of());
        order.addAll(resolve(spec.sortColumns(), given));
        List<String> partitions = resolve(spec.partitionColumns(), given);
        for (String name : partitions) {
            if (key.contains(name) || order.contains(name)) {
                throw new IllegalArgumentException("The column " + BadValue.show(name)
                        + " cannot be a partition column and also bucket or sort the rows. Use it for one.");
            }
        }
        TableLayout layout = new TableLayout(
                spec.scheme(), spec.buckets(), List.copyOf(columns), key, List.copyOf(order), partitions);
        TableBuckets.of(layout);
        return layout;
    }

    private static List<String> resolve(List<String> names, List<TableColumn> columns) {
        List<String> exact = new ArrayList<>();
        for (String name : names) {
            TableColumn column = TableColumn.named(columns, name);
            column.scalarType();
            if (exact.contains(column.name())) {
                throw new IllegalArgumentException(
                        "The column " + BadValue.show(name) + " is named twice. Name it once.");
            }
            exact.add(column.name());
        }
        return List.copyOf(exact);
    }

    private static TableColumn retyped(TableColumn column, ColumnType type, List<String> key) {
        TableColumn declared = TableColumn.scalar(column.name(), type.toString());
        if (!declared.equals(column) && !(declared.inFile().equals(column) && key.contains(column.name()))) {
            throw new IllegalArgumentException("The column " + BadValue.show(column.name()) + " is a "
                    + column.fullType() + " and cannot be declared as " + type
                    + ". Only the digits of a new decimal can be chosen, and varchar for a text key.");
        }
        return declared;
    }

    public BucketSpec spec() {
        Map<String, ColumnType> types = new HashMap<>();
        for (TableColumn column : columns) {
            if (column.isVarchar() || (column.isDecimal() && !column.type().equals(TableColumn.USUAL_DECIMAL))) {
                types.put(column.name(), column.scalarType());
            }
        }
        List<String> further = sortColumns.stream().skip(bucketColumns.size()).toList();
        return new BucketSpec(scheme, buckets, bucketColumns, sorted(), further, partitionColumns, types);
    }

    /** This layout with those of the columns that it lacks, after its own. */
    public TableLayout plus(List<TableColumn> more) {
        Set<String> names = Set.copyOf(TableColumn.names(columns));
        List<TableColumn> all = new ArrayList<>(columns);
        more.stream().filter(column -> !names.contains(column.name())).forEach(all::add);
        return new TableLayout(scheme, buckets, List.copyOf(all), bucketColumns, sortColumns, partitionColumns);
    }

    public boolean sorted() {
        return !sortColumns.isEmpty();
    }

    public TableColumn column(String name) {
        return TableColumn.named(columns, name);
    }

    /** The columns that are in the files. */
    public List<TableColumn> fileColumns() {
        return columns.stream()
                .filter(column -> !partitionColumns.contains(column.name()))
                .toList();
    }

    public List<ColumnType> keyTypes() {
        return bucketColumns.stream().map(name -> column(name).scalarType()).toList();
    }

    /** Whether a row has the same bucket in both. */
    public boolean placesLike(TableLayout other) {
        return bucketColumns.equals(other.bucketColumns)
                && TableBuckets.of(this).equals(TableBuckets.of(other));
    }

    @Override
    public String toString() {
        return scheme + " with " + buckets + (buckets == 1 ? " bucket" : " buckets") + " by "
                + String.join(", ", bucketColumns);
    }
}
