package dev.windrow.benchmarks.job;

import dev.windrow.benchmarks.data.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The file or directory that a job writes. DuckDB reads it back for the digest, whichever engine wrote it. */
public record Written(Trial trial) implements Answer {
    public Path path() {
        return trial.output()
                .resolve(
                        switch (trial.job()) {
                            case WRITE_LINES -> "out.txt";
                            case WRITE_CSV, CONVERT_TO_CSV -> "out.csv";
                            case WRITE_GZIP -> "out.csv.gz";
                            case WRITE_JSON, WRITE_NESTED_JSON, CONVERT_TO_JSON -> "out.jsonl";
                            case WRITE_PARQUET,
                                    CSV_TO_PARQUET,
                                    CONVERT,
                                    CONVERT_FROM_JSON,
                                    WRITE_NESTED_PARQUET,
                                    WRITE_ZSTD,
                                    WRITE_AVRO,
                                    CONVERT_FROM_AVRO,
                                    CONVERT_TO_AVRO -> "out.parquet";
                            case WRITE_PARTITIONS, GROW_PARTITIONS, WRITE_TABLE -> "out";
                            default -> "sorted.csv";
                        });
    }

    /** The options of each COPY that DuckDB runs. With none it goes by the name. */
    public List<String> copies() {
        String byCity = " (FORMAT parquet, PARTITION_BY city";
        return switch (trial.job()) {
            case WRITE_PARTITIONS -> List.of(byCity + ")");
            case GROW_PARTITIONS -> List.of(byCity + ", OVERWRITE)", byCity + ", APPEND)", byCity + ", APPEND)");
            case WRITE_TABLE -> List.of(" (FORMAT parquet, PARTITION_BY bucket)");
            case WRITE_ZSTD -> List.of(" (FORMAT parquet, COMPRESSION zstd)");
            case WRITE_LINES -> List.of(" (FORMAT csv, HEADER false)");
            default -> List.of("");
        };
    }

    @Override
    public long digest() throws IOException {
        if (path().endsWith("sorted.csv")) {
            return Digests.ofFiles(trial.output());
        }
        String file = DuckDb.literal(Files.isDirectory(path()) ? path().resolve("**/*.parquet") : path());
        String sql = "SELECT CAST(sum(hash(%s)) %% 9223372036854775807 AS BIGINT) FROM %s"
                .formatted(cells(), trial.job() == Job.WRITE_LINES ? "read_csv(" + file + ", header = false)" : file);
        try (Connection connection = DuckDb.connect(trial.output().resolveSibling("digest"));
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        } catch (SQLException e) {
            throw new IOException("Cannot read " + path() + " back", e);
        }
    }

    /** What is hashed of a row, in types that do not depend on the format. */
    private String cells() {
        String review = "id, shopper, bought::DATE, posted::TIMESTAMP, score::DOUBLE, url_decode(city), body, ";
        return switch (trial.job()) {
            case WRITE_LINES -> "column0";
            case WRITE_NESTED_JSON, WRITE_NESTED_PARQUET ->
                "id, shopper.id, shopper.address.city, "
                        + "[(item.sku, item.quantity::INT, item.price::DECIMAL(18,2)) FOR item IN items]";
            case CSV_TO_PARQUET,
                    CONVERT,
                    CONVERT_FROM_JSON,
                    CONVERT_FROM_AVRO,
                    CONVERT_TO_CSV,
                    CONVERT_TO_JSON,
                    CONVERT_TO_AVRO -> review + "price::DECIMAL(18,2)";
            default -> review + "points::DECIMAL(18,2)";
        };
    }
}
