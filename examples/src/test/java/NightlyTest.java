import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.windrow.Context;
import dev.windrow.io.Csv;
import dev.windrow.jdbc.Database;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Row;
import dev.windrow.servers.DatabaseServer;
import dev.windrow.servers.SeaweedFs;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NightlyTest {
    @TempDir
    Path directory;

    @Test
    void onLocalFilesAndSqlite() throws SQLException {
        runNights("data", directory.resolve("archive").toString(), "jdbc:sqlite:" + directory.resolve("delays.db"));
    }

    @Test
    void onS3AndPostgres() throws SQLException {
        assumeTrue(SeaweedFs.isInstalled() && DatabaseServer.POSTGRES.isInstalled());
        SeaweedFs.start();
        String bucket = "s3://" + SeaweedFs.BUCKET;
        try (Context ctx = Context.create()) {
            for (String name : List.of("/airports.csv", "/flights")) {
                ctx.read("data" + name, Csv.of(Row.class)).write(bucket + "/in" + name, Csv.of(Row.class));
            }
        }

        runNights(bucket + "/in", bucket + "/archive", DatabaseServer.POSTGRES.newDatabase());
    }

    private static void runNights(String input, String archive, String url) throws SQLException {
        for (String day : List.of("2001-01-01", "2001-01-02", "2001-01-01")) {
            Nightly.main(new String[] {day, input, archive, url});
        }

        try (Context ctx = Context.create()) {
            List<Nightly.Flight> expected = ctx.read("data/flights", Csv.of(Nightly.Flight.class)).collect().stream()
                    .filter(flight -> flight.date().isBefore(LocalDateTime.of(2001, 1, 3, 0, 0)))
                    .toList();
            assertThat(ctx.read(archive, Parquet.of(Nightly.Flight.class)).collect())
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(ctx.read(Database.at(url).query(Nightly.Delay.class, "select * from daily_delay"))
                            .collect())
                    .doesNotHaveDuplicates()
                    .contains(new Nightly.Delay(LocalDate.of(2001, 1, 1), "Alder Field", -4))
                    .hasSize((int) expected.stream()
                            .map(flight -> flight.date().toLocalDate() + flight.origin())
                            .distinct()
                            .count());
        }
    }
}
