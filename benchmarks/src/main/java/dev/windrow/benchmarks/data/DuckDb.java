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
        return dataset.isParquet()
                ? "read_parquet(" + literal(file) + ")"
                : readCsv(
                        file,
                        dataset.columns(),
                        "header = " + dataset.extension().equals("csv"));
    }

    static String readCsv(Path file, List<Column> columns, String options) {
        String types = columns.stream()
                .map(column -> "'" + column.name() + "': '" + column.type() + "'")
                .collect(Collectors.joining(", "));
        return "read_csv(" + literal(file) + ", auto_detect = false, columns = {" + types + "}, " + options + ")";
    }

    public static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
