package dev.windrow.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbTest extends JsonFixture {
    record Stop(String code, LocalDate day) {}

    record Trip(
            long id,
            String name,
            double length,
            BigDecimal fare,
            LocalDateTime start,
            List<Stop> stops,
            Map<String, Integer> seats) {}

    private static final List<Trip> TRIPS = List.of(
            new Trip(
                    Long.MAX_VALUE,
                    "a/\"b\"\n\uD83C\uDF31",
                    0.1,
                    new BigDecimal("3.75"),
                    LocalDateTime.of(2024, 2, 29, 10, 30, 0, 123_456_000),
                    Arrays.asList(new Stop("X", LocalDate.of(2024, 3, 1)), null),
                    Map.of("first", 2)),
            new Trip(2, null, Double.NaN, null, null, List.of(), null));

    private static final String TABLE = """
            SELECT * FROM (VALUES
              (9223372036854775807, 'a/"b"' || chr(10) || chr(127793), 0.1::DOUBLE, 3.75,
               TIMESTAMP '2024-02-29 10:30:00.123456', [{'code': 'X', 'day': DATE '2024-03-01'}, NULL], MAP {'first': 2}),
              (2, NULL, 'NaN'::DOUBLE, NULL, NULL, [], NULL)) AS trips(id, name, length, fare, start, stops, seats)
            """;

    @ParameterizedTest
    @ValueSource(strings = {"ARRAY false", "ARRAY true"})
    void weReadWhatItWrites(String option) throws SQLException {
        Path file = directory.resolve("trips.json");
        try (Connection duck = connect();
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (" + TABLE + ") TO '" + file + "' (FORMAT json, " + option + ")");
        }
        assertThat(context.read(file, JsonLines.of(Trip.class)).collect()).isEqualTo(TRIPS);
    }

    @Test
    void itReadsWhatWeWrite() throws SQLException {
        Path file = directory.resolve("trips.jsonl.gz");
        context.parallelize(TRIPS, 2).write(file, JsonLines.of(Trip.class));

        String ours =
                "SELECT * FROM read_json('" + file + "', columns = {id: 'BIGINT', name: 'VARCHAR', length: 'DOUBLE',"
                        + " fare: 'DECIMAL(3,2)', start: 'TIMESTAMP', stops: 'STRUCT(code VARCHAR, day DATE)[]',"
                        + " seats: 'MAP(VARCHAR, INTEGER)'})";
        assertThat(count(ours)).isEqualTo(2);
        assertThat(count(ours + " INTERSECT " + TABLE)).isEqualTo(2);
    }

    @Test
    void itReadsOurPartitionDirectories() throws SQLException {
        context.run(context.parallelize(TRIPS)
                .output(directory.resolve("trips"), JsonLines.of(Trip.class))
                .partitionedBy("title", Trip::name));

        assertThat(count("SELECT * FROM read_json('" + directory + "/trips/*/*.jsonl', hive_partitioning = true)"
                        + " WHERE title IS NOT DISTINCT FROM name"))
                .isEqualTo(2);
    }

    private static long count(String query) throws SQLException {
        try (Connection duck = connect();
                Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery("SELECT count(*) FROM (" + query + ")")) {
            result.next();
            return result.getLong(1);
        }
    }

    private static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
    }
}
