import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.io.Csv;
import dev.windrow.jdbc.Database;
import dev.windrow.parquet.Parquet;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;

/**
 * Adds one day's flights to an archive, and each airport's delay on that day to a database. A night that is run again
 * replaces what it wrote before. The paths may begin with {@code s3://}, and the URL may be PostgreSQL's.
 *
 * <pre>./windrow run examples/Nightly.java 2001-01-01 examples/data archive jdbc:sqlite:delays.db</pre>
 */
public class Nightly {
    record Flight(LocalDateTime date, int delay, String origin) {}

    record Airport(String iata, String name) {}

    record Delay(LocalDate day, String airport, long minutes) {}

    public static void main(String[] args) throws SQLException {
        if (args.length != 4) {
            System.err.println("Usage: Nightly.java DAY INPUT ARCHIVE DATABASE");
            System.exit(2);
        }
        LocalDate day = LocalDate.parse(args[0]);
        String input = args[1];
        String archived = args[2] + "/day=" + day;
        createTables(args[3]);
        Database db = Database.at(args[3]);

        try (Context ctx = Context.create()) {
            ctx.read(input + "/airports.csv", Csv.of(Airport.class)).write(db.upsert(Airport.class, "airport", "iata"));

            // Naming the partition leaves the other days alone, and empties this one if it has no flights.
            ctx.read(input + "/flights", Csv.of(Flight.class))
                    .filter(flight -> flight.date().toLocalDate().equals(day))
                    .overwrite(archived, Parquet.of(Flight.class));

            Pipe<Airport> airports = ctx.read(db.query(Airport.class, "select iata, name from airport"));
            ctx.read(archived, Parquet.of(Flight.class))
                    .groupBy(Flight::origin)
                    .aggregate(Aggregators.sumLong(Flight::delay))
                    .leftJoin(airports.groupBy(Airport::iata, Airport::name))
                    .map((iata, both) -> new Delay(day, both.second().orElse(iata), both.first()))
                    .write(db.overwrite(Delay.class, "daily_delay", "day = ?", day));

            System.out.println("The archive has "
                    + ctx.read(args[2], Parquet.of(Flight.class)).count() + " flights.");
        }
    }

    private static void createTables(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("create table if not exists airport (iata varchar(4) primary key, name text)");
            statement.execute("create table if not exists daily_delay (day date, airport text, minutes bigint)");
        }
    }
}
