package dev.windrow.internal.table.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.table.layout.Cell;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.table.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The columns of a row that are checked as it is read.
 *
 * @param cells the key's, then those of the further sort columns as far as the row has them
 */
public record KeyCells(List<Cell> cells, int keyCount) {
    /** Throws {@link IllegalArgumentException} for a record that cannot hold the table's key. */
    public static KeyCells of(Class<?> record, TableLayout layout) {
        TableColumn.ofWritten(Cell.binder(record, layout).schema()); // refuses a record that Parquet cannot hold
        List<Cell> cells = new ArrayList<>();
        for (String name : checked(layout)) {
            ColumnType type = layout.column(name).scalarType();
            Optional<Cell> cell = Cell.find(record, layout, name).filter(found -> Cell.suits(found.valueClass(), type));
            if (cell.isPresent()) {
                cells.add(cell.get());
            } else if (layout.bucketColumns().contains(name)) {
                throw new IllegalArgumentException("The record " + record.getSimpleName() + " needs a component " + name
                        + " of the class " + type.kind().javaClass().getSimpleName()
                        + ", which is the table's key. To read the files without it, use Parquet.of.");
            } else {
                break;
            }
        }
        return new KeyCells(cells, layout.bucketColumns().size());
    }

    /** For arrays that hold all the columns of a file. */
    static KeyCells of(ParquetFile file, TableLayout layout) {
        List<Cell> cells = new ArrayList<>();
        for (String name : checked(layout)) {
            cells.add(new Cell(Object[].class, position(file, name), layout.column(name)));
        }
        return new KeyCells(cells, layout.bucketColumns().size());
    }

    static int position(ParquetFile file, String name) {
        List<TableColumn> columns = TableColumn.of(file.schema());
        int index = TableColumn.indexOf(columns, name);
        if (index < 0) {
            throw new Failure("The file lacks the table's column " + BadValue.show(name) + ". Its columns are "
                    + ColumnNames.list(TableColumn.names(columns)) + ". Move it out of the table.");
        }
        return index;
    }

    private static List<String> checked(TableLayout layout) {
        return layout.sorted() ? layout.sortColumns() : layout.bucketColumns();
    }
}
