package dev.windrow.internal.table.read;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.format.cell.CellType;
import dev.windrow.internal.order.NaturalOrder;
import dev.windrow.internal.parquet.mapping.NaturalShapes;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.parquet.schema.Node;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.Cell;
import dev.windrow.internal.table.layout.Column;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableBuckets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the rows of one key, on the calling thread. */
public final class Lookup {
    private final StoredTable table;
    private final Storage storage;
    private final Coder coder;
    private final NaturalOrder order;

    /** The key as the files have it. */
    private final List<@Nullable Object> wanted = new ArrayList<>();

    /** Takes a row and the file that it is in. */
    @FunctionalInterface
    public interface Matches {
        void accept(DataFile file, Object row) throws IOException;
    }

    /** Throws {@link IllegalArgumentException} for a key of another kind than the table's. */
    public Lookup(StoredTable table, @Nullable Object key, Storage storage, Coder coder) {
        this.table = table;
        this.storage = storage;
        this.coder = coder;
        this.order = new NaturalOrder(coder);
        List<Column> columns = table.layout().bucketColumns().stream()
                .map(table.layout()::column)
                .toList();
        boolean record = key instanceof Record;
        Object parts = key instanceof List<?> list ? list.toArray() : key instanceof Record ? key : new Object[] {key};
        int count = record ? RecordShape.of(parts.getClass()).components().size() : ((Object[]) parts).length;
        for (int i = 0; i < count && count == columns.size(); i++) {
            Cell cell = new Cell(record ? parts.getClass() : Object[].class, i, columns.get(i));
            Object value = CellType.unwrap(cell.held(parts));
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

    public <T> List<T> rows(Class<T> rowType) throws IOException {
        List<T> found = new ArrayList<>();
        forEach(rowType, (file, row) -> found.add(rowType.cast(row)));
        return found;
    }

    public void forEach(Class<?> rowType, Matches matches) throws IOException {
        int bucket = TableBuckets.of(table.layout()).getPartition(wanted);
        CheckedRows.Reading reading = new CheckedRows.Reading(table, rowType, null, storage, coder, false);
        for (DataFile file : TableSplit.byBucket(table, storage).getOrDefault(bucket, List.of())) {
            // It reads on past the key, since a file that is out of order may have more of it.
            for (CheckedRows rows = reading.open(file, this::candidates); rows.next(); ) {
                if (isWanted(rows.keyValues())) {
                    matches.accept(file, Objects.requireNonNull(rows.value()));
                }
            }
        }
    }

    private boolean isWanted(List<@Nullable Object> key) {
        for (int i = 0; i < key.size(); i++) {
            if (order.compare(key.get(i), wanted.get(i)) != 0) {
                return false;
            }
        }
        return true;
    }

    private List<ParquetFile.Part> candidates(ParquetFile file) {
        List<ParquetFile.Part> parts = new ArrayList<>(file.parts());
        for (int i = 0; i < wanted.size(); i++) {
            Node column = file.root()
                    .children()
                    .get(KeyCells.position(file, table.layout().bucketColumns().get(i)));
            Object value = wanted.get(i);
            parts.removeIf(part -> rulesOut(file, part, column, value));
        }
        return parts;
    }

    private boolean rulesOut(ParquetFile file, ParquetFile.Part part, Node column, @Nullable Object value) {
        if (value == null) {
            return part.group().chunks().get(column.column()).statistics().nulls() == 0;
        }
        return file.bounds(part, column, NaturalShapes.typeOf(column.field()))
                .filter(bounds -> order.compare(value, bounds.first()) < 0 || order.compare(value, bounds.second()) > 0)
                .isPresent();
    }
}
