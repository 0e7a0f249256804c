package dev.windrow.benchmarks.data;

import java.util.List;
import java.util.regex.Pattern;

/** A column, with a type name that both DuckDB and Spark know. */
public record Column(String name, String type) {
    /** Takes declarations such as {@code "id BIGINT, price DECIMAL(15,2)"}. */
    static List<Column> parseAll(String declarations) {
        return Pattern.compile(",\\s")
                .splitAsStream(declarations)
                .map(declaration -> declaration.split(" ", 2))
                .map(parts -> new Column(parts[0], parts[1]))
                .toList();
    }
}
