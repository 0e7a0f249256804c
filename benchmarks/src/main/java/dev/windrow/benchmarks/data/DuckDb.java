package dev.windrow.benchmarks.data;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;

/** How DuckDB is opened and pointed at files. */
public final class DuckDb {
    private DuckDb() {}

    public static Connection connect(Path spillDirectory) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("temp_directory", spillDirectory.toString());
        settings.setProperty("autoinstall_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    /** A table expression for a data set. It is told the columns, so no time goes into guessing them. */
    public static String scan(Dataset dataset, Path file) {
        if (dataset.isTable()) {
            return "read_parquet(" + literal(file) + " || '/*.parquet'" + ")";
        }
        return switch (dataset.extension()) {
            case "parquet" -> "read_parquet(" + literal(file) + ")";
            case "partitions" -> "read_parquet(" + literal(file) + " || '/*/*.parquet')";
            case "jsonl", "jsonl.gz" ->
                "read_ndjson(" + literal(file) + ", columns = " + types(dataset.columns()) + ")";
            case "json" ->
                "read_json(" + literal(file) + ", format = 'array', columns = " + types(dataset.columns()) + ")";
            case "days" ->
                readCsv(file.resolve("*/*.csv"), dataset.columns(), "header = true, hive_partitioning = false");
            default ->
                readCsv(
                        file,
                        dataset.columns(),
                        "header = " + dataset.extension().startsWith("csv"));
        };
    }

    static String readCsv(Path file, List<Column> columns, String options) {
        return "read_csv(" + literal(file) + ", auto_detect = false, columns = " + types(columns) + ", " + options
                + ")";
    }

    private static String types(List<Column> columns) {
        return columns.stream()
                .map(column -> "'" + column.name() + "': '" + column.type() + "'")
                .collect(Collectors.joining(", ", "{", "}"));
    }

    public static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
