package dev.windrow.cli.data;

import dev.windrow.avro.Avro;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.ColumnOptions;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats that the commands read and write. */
public enum FileKind {
    CSV("Csv"),
    TSV("Csv"),
    JSON("JsonLines"),
    PARQUET("Parquet"),
    AVRO("Avro");

    private final String className;

    FileKind(String className) {
        this.className = className;
    }

    /** Throws an {@code IllegalArgumentException} unless the word names one. */
    public static FileKind named(String word) {
        FileKind kind = byEnding(word);
        if (kind == null) {
            throw new IllegalArgumentException(
                    "There is no format '" + word + "'. Use csv, tsv, json, parquet or avro.");
        }
        return kind;
    }

    /** By the last ending that names one, which that of a compression may follow. */
    static @Nullable FileKind ofFile(String path) {
        String[] parts = path.substring(path.lastIndexOf('/') + 1).split("\\.", -1);
        FileKind last = parts.length > 1 ? byEnding(parts[parts.length - 1]) : null;
        return last == null && parts.length > 2 ? byEnding(parts[parts.length - 2]) : last;
    }

    private static @Nullable FileKind byEnding(String ending) {
        return switch (ending.toLowerCase(Locale.ROOT)) {
            case "csv" -> CSV;
            case "tsv" -> TSV;
            case "json", "jsonl", "ndjson" -> JSON;
            case "parquet" -> PARQUET;
            case "avro" -> AVRO;
            default -> null;
        };
    }

    String className() {
        return className;
    }

    boolean isCsv() {
        return this == CSV || this == TSV;
    }

    boolean isText() {
        return isCsv() || this == JSON;
    }

    /** The format that writes rows of a schema. */
    Format<Row> writing(Schema schema, boolean snakeCase) {
        return switch (this) {
            case CSV -> declare(Csv.of(Row.class), schema, snakeCase);
            case TSV -> declare(Csv.of(Row.class).delimiter('\t'), schema, snakeCase);
            case JSON -> declare(JsonLines.of(Row.class), schema, snakeCase);
            case PARQUET -> declare(Parquet.of(Row.class), schema, snakeCase);
            case AVRO -> declare(Avro.of(Row.class), schema, snakeCase);
        };
    }

    private static <F extends ColumnOptions<F>> F declare(F format, Schema schema, boolean snakeCase) {
        return (snakeCase ? format.snakeCase() : format).schema(schema);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
