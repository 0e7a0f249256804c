package dev.windrow.benchmarks.services;

import dev.windrow.Context;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.io.Csv;
import dev.windrow.jdbc.Database;
import dev.windrow.servers.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;

/** Loads a CSV file beside psql's {@code \copy}, and reads the table beside a plain JDBC loop. */
public final class PostgresSpeed {
    private static final String QUERY = "select * from sale";

    private PostgresSpeed() {}

    public static void main(String[] arguments) throws Exception {
        long rows = arguments.length == 0 ? 3_000_000 : Long.parseLong(arguments[0]);
        String url = DatabaseServer.POSTGRES.newDatabase();
        Database db = Database.at(url);
        Path file = Files.createTempFile("sales", ".csv");
        System.out.println("| job | Windrow | psql or JDBC | ratio |");
        try (Context ctx = Context.create();
                Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            ctx.range(rows).map(Sale::numbered).overwrite(file, Csv.of(Sale.class));
            statement.execute("create table sale (id bigint, customer bigint, day date, price numeric(9,2),"
                    + " quantity int, channel text, note text)");
            Race.run(
                    "load",
                    () -> statement.execute("truncate sale; checkpoint"),
                    () -> {
                        ctx.read(file, Csv.of(Sale.class)).write(db.insert(Sale.class, "sale"));
                        return "";
                    },
                    () -> copy(url, file));
            statement.execute("vacuum analyze sale");
            Race.run(
                    "read",
                    () -> ctx.read(db.query(Sale.class, QUERY)).aggregate(Aggregators.sumLong(Sale::digest)),
                    () -> loop(url));
            statement.execute("create index on sale (id)");
            Race.run(
                    "read in two splits",
                    () -> ctx.read(db.query(Sale.class, QUERY).splitBy("id", 2))
                            .aggregate(Aggregators.sumLong(Sale::digest)),
                    () -> loop(url));
        } finally {
            Files.delete(file);
        }
    }

    private static String copy(String url, Path file) throws IOException, InterruptedException {
        Process psql = new ProcessBuilder(
                        DatabaseServer.POSTGRES.program("psql").orElseThrow().toString(),
                        "--quiet",
                        "--command=\\copy sale from pstdin csv header",
                        url.substring("jdbc:".length()))
                .inheritIO()
                .redirectInput(file.toFile())
                .start();
        return psql.waitFor() == 0 ? "" : "psql failed";
    }

    private static long loop(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                PreparedStatement statement = connection.prepareStatement(QUERY)) {
            connection.setAutoCommit(false);
            statement.setFetchSize(10_000);
            long sum = 0;
            for (ResultSet row = statement.executeQuery(); row.next(); ) {
                sum += new Sale(
                                row.getLong(1),
                                row.getLong(2),
                                row.getObject(3, LocalDate.class),
                                row.getBigDecimal(4),
                                row.getInt(5),
                                row.getString(6),
                                row.getString(7))
                        .digest();
            }
            return sum;
        }
    }
}
