package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.CellType;
import dev.windrow.internal.format.cell.Notation;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a CSV format.
 *
 * @param delimiter null to find it when reading, and to write commas
 * @param escape null to find it when reading, and to double quotes when writing
 */
public record CsvSettings(
        Class<?> type,
        @Nullable Character delimiter,
        boolean header,
        boolean quotes,
        @Nullable Escape escape,
        boolean trim,
        boolean spreadsheet,
        List<String> nullValues,
        Notation notation)
        implements Serializable {
    /** Unquoted, this is null in any column. */
    static final String NULL = "\\N";

    private static final ClassValue<List<CellType>> CELL_TYPES = new ClassValue<>() {
        @Override
        protected List<CellType> computeValue(Class<?> type) {
            List<CellType> types = new ArrayList<>();
            for (RecordShape.Component component : RecordShape.of(type).components()) {
                CellType cell = CellType.of(component.genericType()).orElse(null);
                if (cell == null) {
                    throw new IllegalArgumentException(type.getSimpleName() + "." + component.name() + " has the type "
                            + component.genericType().getTypeName() + ", which one CSV cell cannot hold. Use a flat"
                            + " record of text, numbers, dates and enums, or JSON lines or Parquet.");
                }
                types.add(cell);
            }
            return List.copyOf(types);
        }
    };

    /** Refuses a class that is not a record whose components each fit a cell. */
    public static CsvSettings of(Class<?> type) {
        if (CELL_TYPES.get(type).isEmpty()) {
            throw new IllegalArgumentException(type.getName() + " has no components. Give it one for each column.");
        }
        return new CsvSettings(type, null, true, true, null, false, false, List.of(), Notation.UNSPECIFIED);
    }

    public CsvSettings withDelimiter(char chosen) {
        return new CsvSettings(type, chosen, header, quotes, escape, trim, spreadsheet, nullValues, notation);
    }

    public CsvSettings withoutHeader() {
        return new CsvSettings(type, delimiter, false, quotes, escape, trim, spreadsheet, nullValues, notation);
    }

    public CsvSettings withoutQuotes() {
        return new CsvSettings(type, delimiter, header, false, escape, trim, spreadsheet, nullValues, notation);
    }

    public CsvSettings withEscape(Escape chosen) {
        return new CsvSettings(type, delimiter, header, quotes, chosen, trim, spreadsheet, nullValues, notation);
    }

    public CsvSettings withTrim() {
        return new CsvSettings(type, delimiter, header, quotes, escape, true, spreadsheet, nullValues, notation);
    }

    public CsvSettings forSpreadsheet() {
        return new CsvSettings(type, delimiter, header, quotes, escape, trim, true, nullValues, notation);
    }

    public CsvSettings withNullValues(List<String> values) {
        return new CsvSettings(type, delimiter, header, quotes, escape, trim, spreadsheet, values, notation);
    }

    public CsvSettings with(Notation changed) {
        return new CsvSettings(type, delimiter, header, quotes, escape, trim, spreadsheet, nullValues, changed);
    }

    RecordShape shape() {
        return RecordShape.of(type);
    }

    List<CellType> cellTypes() {
        return CELL_TYPES.get(type);
    }

    List<String> componentNames() {
        List<String> names = new ArrayList<>();
        for (RecordShape.Component component : shape().components()) {
            names.add(component.name());
        }
        return names;
    }
}
