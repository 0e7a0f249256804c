package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.internal.table.read.Lookup;
import dev.windrow.table.ColumnType;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** {@code windrow table lookup}. */
@Command(name = "lookup", description = "Prints the rows of one key as JSON lines, reading one bucket.")
final class Find extends Inspection {
    private static final String NULL = "\\N";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "VALUE",
            description = "A value for each column of the key, with \\N for null.")
    List<String> values = new ArrayList<>();

    @Override
    void inspect(StoredTable table, Context context, PrintWriter out) throws IOException {
        Storage storage = storage(context);
        Lookup lookup = new Lookup(table, key(table.layout()), storage);
        JsonFactory factory = JsonFactory.builder()
                .rootValueSeparator("")
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        Map<DataFile, List<TableColumn>> schemas = new HashMap<>();
        try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
            lookup.forEach(Object[].class, (file, row) -> {
                if (!schemas.containsKey(file)) {
                    schemas.put(
                            file,
                            TableColumn.of(file.open(storage, table.location()).schema()));
                }
                json.writeStartObject();
                writeFields(Objects.requireNonNull(schemas.get(file)), (Object[]) row, json);
                Locations.directoryValues(file.path()).forEach(json::writeStringProperty);
                json.writeEndObject();
                json.writeRaw('\n');
            });
        }
    }

    private List<@Nullable Object> key(TableLayout described) {
        List<ColumnType> types = described.keyTypes();
        if (values.size() != types.size()) {
            throw new IllegalArgumentException(
                    "Give one value for each of " + String.join(", ", described.bucketColumns()) + ".");
        }
        List<@Nullable Object> key = new ArrayList<>();
        for (String text : values) {
            DataType type = Objects.requireNonNull(
                    Binder.scalarType(types.get(key.size()).kind().javaClass()));
            try {
                key.add(
                        text.equals(NULL)
                                ? null
                                : new CellParser(Notation.UNSPECIFIED.with(Notation.DecimalMark.POINT))
                                        .parse(type, text));
            } catch (BadValue e) {
                throw new IllegalArgumentException(
                        "The key's " + described.bucketColumns().get(key.size()) + " is a " + types.get(key.size())
                                + ", which " + BadValue.show(text) + " is not.",
                        e);
            }
        }
        return key;
    }

    private static void writeFields(List<TableColumn> columns, @Nullable Object[] row, JsonGenerator json) {
        for (int i = 0; i < row.length; i++) {
            json.writeName(columns.get(i).name());
            write(columns.get(i), row[i], json);
        }
    }

    private static void write(TableColumn column, @Nullable Object value, JsonGenerator json) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Object[] fields) {
            json.writeStartObject();
            writeFields(column.children(), fields, json);
            json.writeEndObject();
        } else if (value instanceof List<?> elements) {
            json.writeStartArray();
            elements.forEach(element -> write(column.children().get(0), element, json));
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> entries) {
            json.writeStartObject();
            entries.forEach((name, mapped) -> {
                json.writeName(name instanceof Object[] parts ? Arrays.deepToString(parts) : CellText.of(name));
                write(column.children().get(1), mapped, json);
            });
            json.writeEndObject();
        } else if (value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            json.writeRawValue(CellText.of(value));
        } else {
            json.writeString(CellText.of(value));
        }
    }
}
