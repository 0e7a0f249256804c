package dev.windrow.behaviour.jdbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.jdbc.Database;
import dev.windrow.servers.DatabaseServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Gives a test a new database on a real server, and plain JDBC to judge by. */
abstract class OnDatabase extends BehaviourTest {
    record Stock(long id, String name) {}

    DatabaseServer server;
    String url;
    Database db;

    void open(DatabaseServer chosen, String... statements) {
        assumeTrue(chosen.isInstalled());
        server = chosen;
        url = chosen.newDatabase();
        db = Database.at(url);
        execute(url, statements);
    }

    static void execute(String url, String... statements) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String each : statements) {
                statement.execute(url.contains("mariadb") ? each.replace('"', '`') : each);
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** Each row's cells as text, joined by bars. */
    List<String> select(String query) {
        try (Connection connection = DriverManager.getConnection(url);
                ResultSet result = connection.createStatement().executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @SafeVarargs
    final <T> Pipe<T> pipe(T... rows) {
        return ctx.parallelize(List.of(rows));
    }
}
