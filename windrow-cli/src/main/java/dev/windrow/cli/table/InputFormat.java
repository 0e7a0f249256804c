package dev.windrow.cli.table;

import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The formats that a table is written from. */
enum InputFormat {
    CSV,
    JSON,
    PARQUET;

    static InputFormat byName(String file) {
        List<String> endings = List.of(file.toLowerCase(Locale.ROOT).split("\\."));
        if (endings.contains("parquet")) {
            return PARQUET;
        } else if (!Collections.disjoint(endings, List.of("json", "jsonl", "ndjson"))) {
            return JSON;
        } else if (endings.contains("csv") || endings.contains("tsv")) {
            return CSV;
        }
        throw new IllegalArgumentException(
                "The name " + file + " does not tell its format. Add --format csv, json or parquet.");
    }

    <T> Format<T> of(Class<T> record) {
        return switch (this) {
            case CSV -> Csv.of(record).decimalPoint();
            case JSON -> JsonLines.of(record);
            case PARQUET -> Parquet.of(record);
        };
    }
}
