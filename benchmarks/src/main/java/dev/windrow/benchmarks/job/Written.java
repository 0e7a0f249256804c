package dev.windrow.benchmarks.job;

import dev.windrow.benchmarks.data.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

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
                                    WRITE_AVRO -> "out.parquet";
                            case WRITE_PARTITIONS -> "cities";
                            default -> "sorted.csv";
                        });
    }

    /** The options of DuckDB's COPY, which otherwise goes by the name. */
    public String copyOptions() {
        return switch (trial.job()) {
            case WRITE_PARTITIONS -> " (FORMAT parquet, PARTITION_BY city)";
            case WRITE_LINES -> " (FORMAT csv, HEADER false)";
            default -> "";
        };
    }

    @Override
    public long digest() throws IOException {
        if (path().endsWith("sorted.csv")) {
            return Digests.ofFiles(trial.output());
        }
        String file = DuckDb.literal(Files.isDirectory(path()) ? path().resolve("*/*.parquet") : path());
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
            case CSV_TO_PARQUET, CONVERT, CONVERT_FROM_JSON, CONVERT_TO_CSV, CONVERT_TO_JSON ->
                review + "price::DECIMAL(18,2)";
            default -> review + "points::DECIMAL(18,2)";
        };
    }
}
