package dev.windrow.internal.table.read;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.order.NaturalOrder;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.parquet.read.ReadBudget;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.Cell;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableBuckets;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows of one key, on the calling thread. */
public final class Lookup {
    private final StoredTable table;
    private final Storage storage;
    private final NaturalOrder order = CheckedRows.fileOrder();

    /** The key as the files have it. */
    private final List<@Nullable Object> wanted = new ArrayList<>();

    /** Takes a row and the file that it is in. */
    @FunctionalInterface
    public interface Matches {
        void accept(DataFile file, Object row) throws IOException;
    }

    /** Throws {@link IllegalArgumentException} for a key of another kind than the table's. */
    public Lookup(StoredTable table, @Nullable Object key, Storage storage) {
        this.table = table;
        this.storage = storage;
        List<TableColumn> columns = table.layout().bucketColumns().stream()
                .map(table.layout()::column)
                .toList();
        boolean record = key != null && RecordShape.has(key.getClass());
        Object parts = key instanceof Row row
                ? columns.stream().map(column -> row.get(column.name())).toArray()
                : key instanceof List<?> list ? list.toArray() : key != null && record ? key : new Object[] {key};
        int count = record ? RecordShape.of(parts.getClass()).components().size() : ((Object[]) parts).length;
        for (int i = 0; i < count && count == columns.size(); i++) {
            Cell cell = record
                    ? new Cell(parts.getClass(), position(parts.getClass(), columns, i), columns.get(i))
                    : new Cell(Object[].class, i, columns.get(i));
            Object value = Binder.unwrap(cell.held(parts));
            if (value == null || Cell.suits(value.getClass(), columns.get(i).scalarType())) {
                wanted.add(cell.apply(parts));
            }
        }
        if (wanted.size() != columns.size()) {
            throw new IllegalArgumentException("The table's key is " + columns + ", which "
                    + (key == null ? "null" : "the " + key.getClass().getSimpleName() + " " + key) + " cannot be. Give "
                    + (columns.size() == 1
                            ? "a value of that type."
                            : "a record or a list with a value for each column."));
        }
    }

    /** The component that holds a column of the key: by name if the record has all the names, and else by position. */
    private static int position(Class<?> record, List<TableColumn> columns, int column) {
        List<Integer> matched = IntStream.of(ColumnNames.match(Cell.componentNames(record), TableColumn.names(columns)))
                .boxed()
                .toList();
        if (!matched.contains(ColumnNames.NONE)) {
            return matched.indexOf(column);
        }
        if (matched.get(column) != ColumnNames.NONE && matched.get(column) != column) {
            throw new IllegalArgumentException("The table's key is " + columns + ", and " + record.getSimpleName()
                    + " has some of these names in other places. Give its components this order or these names.");
        }
        return column;
    }

    public <T> List<T> rows(Class<T> rowType) throws IOException {
        List<T> found = new ArrayList<>();
        forEach(rowType, (file, row) -> found.add(rowType.cast(row)));
        return found;
    }

    public void forEach(Class<?> rowType, Matches matches) throws IOException {
        int bucket = TableBuckets.of(table.layout()).getPartition(wanted);
        Snapshot now = Snapshot.of(table, storage);
        CheckedRows.Reading reading = new CheckedRows.Reading(
                now.table(),
                rowType,
                null,
                storage,
                Specializer.NONE,
                ReadBudget.unlimited(CheckedRows.BUFFER_BYTES),
                TableRequest.ALL,
                bytes -> {});
        for (DataFile file : now.buckets().getOrDefault(bucket, List.of())) {
            // It reads on past the key, since a file that is out of order may have more of it.
            for (CheckedRows rows = reading.open(file, null, this::keyFilter, new Skipped()); rows.next(); ) {
                if (isWanted(rows.keyValues())) {
                    matches.accept(file, Objects.requireNonNull(rows.value()));
                }
            }
        }
    }

    private boolean isWanted(List<@Nullable Object> key) {
        for (int i = 0; i < key.size(); i++) {
            if (compare(key.get(i), wanted.get(i)) != 0) {
                return false;
            }
        }
        return true;
    }

    /** The key, the record and the file may each hold one number in a class of its own. */
    private int compare(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Number a && right instanceof Number b && a.getClass() != b.getClass()) {
            return a instanceof Double || a instanceof Float
                    ? order.compare(a.doubleValue(), b.doubleValue())
                    : decimal(a).compareTo(decimal(b));
        }
        return order.compare(left, right);
    }

    private static BigDecimal decimal(Number number) {
        if (number instanceof BigInteger whole) {
            return new BigDecimal(whole);
        }
        return number instanceof BigDecimal exact ? exact : BigDecimal.valueOf(number.longValue());
    }

    private ScanFilter keyFilter(ParquetFile file) {
        ScanFilter[] tests = new ScanFilter[wanted.size()];
        for (int i = 0; i < tests.length; i++) {
            List<String> path = List.of(file.root()
                    .childNames()
                    .get(KeyCells.position(file, table.layout().bucketColumns().get(i))));
            Object value = wanted.get(i);
            tests[i] = value == null ? ScanFilter.isNull(path) : ScanFilter.in(path, List.of(value), false);
        }
        return ScanFilter.and(tests);
    }
}
