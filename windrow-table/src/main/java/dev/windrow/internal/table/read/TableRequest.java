package dev.windrow.internal.table.read;

import dev.windrow.Partitioner;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundFilter;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.table.layout.Cell;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.TableBuckets;
import dev.windrow.internal.table.layout.TableLayout;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a job needs of a table.
 *
 * @param paths the fields, or the empty path for all
 */
public record TableRequest(List<List<String>> paths, ScanFilter filter) implements Serializable {
    static final TableRequest ALL = new TableRequest(List.of(List.of()), ScanFilter.all());

    private static final int MOST_KEYS = 1 << 17;

    TableRequest and(ScanFilter more) {
        return new TableRequest(paths, ScanFilter.and(filter, more));
    }

    /** The binder for these fields and for those that are checked as a file is read. */
    Binder narrow(Binder whole, KeyCells checked) {
        List<List<String>> needed = new ArrayList<>(paths);
        for (Cell cell : checked.cells()) {
            needed.add(List.of(whole.schema().field(cell.index()).component()));
        }
        return whole.needing(needed);
    }

    /** Says which files may have wanted rows. Without a manifest, nothing has checked where they lie. */
    Predicate<DataFile> files(Class<?> rowType, TableLayout layout) {
        if (filter.keepsAll()) {
            return file -> true;
        }
        Binder binder = Cell.binder(rowType, layout);
        BitSet buckets = buckets(binder, layout);
        List<String> partitions = new ArrayList<>();
        for (String name : layout.partitionColumns()) {
            Cell.find(rowType, layout, name)
                    .ifPresent(cell ->
                            partitions.add(binder.schema().field(cell.index()).name()));
        }
        return file -> {
            BoundFilter bound = new BoundFilter(filter, binder, Locations.directoryValues(file.path()), new Skipped());
            return file.rows() == DataFile.UNCOUNTED
                    || ((buckets == null || buckets.get(file.bucket()))
                            && filter.mayKeep(test ->
                                    !partitions.contains(test.path().get(0)) || bound.mayPassWithoutColumn(test)));
        };
    }

    /** The buckets of the keys that the filter allows, or null if those cannot be listed. */
    private @Nullable BitSet buckets(Binder binder, TableLayout layout) {
        List<Cell> cells = KeyCells.of(binder.rowClass(), layout).cells();
        List<List<@Nullable Object>> columns = new ArrayList<>();
        long keys = 1;
        for (int i = 0; i < layout.bucketColumns().size(); i++) {
            Field field = binder.schema().field(cells.get(i).index());
            List<@Nullable Object> values = filter.possibleValues(List.of(field.name()));
            // Floats that are equal may hash apart, and some other kinds are hashed as their text.
            boolean hashed = field.kind().isWhole()
                    || List.of(Kind.STRING, Kind.ENUM, Kind.DATE).contains(field.kind());
            if (values == null || !hashed || keys * values.size() > MOST_KEYS) {
                return null;
            }
            keys *= values.size();
            columns.add(values);
        }
        Partitioner partitioner = TableBuckets.of(layout).strict();
        BitSet buckets = new BitSet();
        for (int number = 0; number < keys; number++) {
            List<@Nullable Object> key = new ArrayList<>();
            int rest = number;
            for (List<@Nullable Object> values : columns) {
                key.add(values.get(rest % values.size()));
                rest /= values.size();
            }
            try {
                buckets.set(partitioner.getPartition(key));
            } catch (IllegalArgumentException e) {
                return null;
            }
        }
        return buckets;
    }
}
