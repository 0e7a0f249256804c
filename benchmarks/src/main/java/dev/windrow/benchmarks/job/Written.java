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
                            case WRITE_CSV -> "out.csv";
                            case WRITE_GZIP -> "out.csv.gz";
                            case WRITE_JSON -> "out.jsonl";
                            case WRITE_PARQUET, CSV_TO_PARQUET, CONVERT, WRITE_AVRO -> "out.parquet";
                            case WRITE_PARTITIONS -> "cities";
                            default -> "sorted.csv";
                        });
    }

    /** The options of DuckDB's COPY, which otherwise goes by the name. */
    public String copyOptions() {
        return trial.job() == Job.WRITE_PARTITIONS ? " (FORMAT parquet, PARTITION_BY city)" : "";
    }

    @Override
    public long digest() throws IOException {
        if (path().endsWith("sorted.csv")) {
            return Digests.ofFiles(trial.output());
        }
        String sql = """
                SELECT CAST(sum(hash(id, shopper, bought::DATE, posted::TIMESTAMP, %s::DECIMAL(18,2), score::DOUBLE,
                    url_decode(city), body)) %% 9223372036854775807 AS BIGINT) FROM %s
                """.formatted(
                        trial.job() == Job.CSV_TO_PARQUET || trial.job() == Job.CONVERT ? "price" : "points",
                        DuckDb.literal(Files.isDirectory(path()) ? path().resolve("*/*.parquet") : path()));
        try (Connection connection = DuckDb.connect(trial.output().resolveSibling("digest"));
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        } catch (SQLException e) {
            throw new IOException("Cannot read " + path() + " back", e);
        }
    }
}
