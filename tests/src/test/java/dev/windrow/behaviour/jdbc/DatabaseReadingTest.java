package dev.windrow.behaviour.jdbc;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static dev.windrow.servers.DatabaseServer.MARIADB;
import static dev.windrow.servers.DatabaseServer.POSTGRES;
import static dev.windrow.servers.DatabaseServer.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.windrow.Pipe;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.jdbc.Database;
import dev.windrow.schema.Row;
import dev.windrow.servers.DatabaseServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DatabaseReadingTest extends OnDatabase {
    record Id(Long id) {}

    @ParameterizedTest
    @EnumSource
    void parametersAreValuesAndComponentsFindTheirColumns(DatabaseServer server) {
        record Visit(String shopName, LocalDate seenOn, Optional<Integer> visits) {}
        open(
                server,
                "CREATE TABLE visit (shop_name varchar(40), seen_on date, visits int, unused int)",
                "INSERT INTO visit VALUES ('o''neil', '2025-03-01', NULL, 1), ('x', '2025-03-01', 2, 1)");
        String sql = "SELECT * FROM visit WHERE shop_name = ? AND seen_on = ?;";
        LocalDate day = LocalDate.of(2025, 3, 1);

        assertThat(ctx.read(db.query(Visit.class, sql, "o'neil", day)).collect())
                .containsExactly(new Visit("o'neil", day, Optional.empty()));
        assertThat(ctx.read(db.query(Visit.class, sql, "' OR ''='", day)).collect())
                .isEmpty();
        assertThat(ctx.read(db.query(Row.class, sql, "x", day))
                        .map(row -> row.getInt("visits") + " " + row.getLocalDate("seen_on"))
                        .collect())
                .containsExactly("2 2025-03-01");
    }

    @ParameterizedTest
    @EnumSource
    void splitsHaveEveryRowOnceAndFiltersMeanWhatJavaSays(DatabaseServer server) {
        record Item(Long id, String name) {}
        open(
                server,
                "CREATE TABLE item (id bigint, name varchar(9))",
                "INSERT INTO item VALUES (1, 'a'), (2, 'A'), (NULL, 'a '), (-9223372036854775807, NULL), (9223372036854775807, 'b')");

        for (String column : List.of("id", "name")) {
            Pipe<Item> items =
                    ctx.read(db.query(Item.class, "SELECT * FROM item -- all").splitBy(column, 3));
            assertThat(items.map(Item::name).collect()).containsExactlyInAnyOrder("a", "A", "a ", null, "b");
            assertThat(items.filter(item -> "a".equals(item.name())).count()).isOne();
        }
        assertThatJobFails(() -> ctx.read(
                                db.query(Item.class, "SELECT * FROM item").splitBy("nmae", 2))
                        .count())
                .hasMessageContainingAll("no column for nmae", "id, name");
    }

    @Test
    @EmbeddedOnly
    void aRowThatMovesBetweenSplitsIsReadOnce() {
        open(POSTGRES, "CREATE TABLE stock AS SELECT n AS id, 'n' || n AS name FROM generate_series(1, 100) n");
        reopen(settings -> settings.threads(1));
        String address = url;

        List<String> names = ctx.read(
                        db.query(Stock.class, "SELECT * FROM stock").splitBy("id", 4))
                .map(stock -> {
                    if (stock.id() == 1) {
                        execute(address, "UPDATE stock SET id = 101 - id");
                    }
                    return stock.name();
                })
                .collect();

        assertThat(names).hasSize(100).doesNotHaveDuplicates();
        assertThat(select("SELECT name FROM stock WHERE id = 1")).containsExactly("n100");
    }

    /** A driver that loaded either result would not end. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void resultsAreStreamed(DatabaseServer server) {
        open(server);
        String endless = server == POSTGRES
                ? "SELECT generate_series(1, 10000000000000) AS id"
                : "SELECT seq AS id FROM seq_1_to_10000000000000";

        assertThat(ctx.read(db.query(Id.class, endless)).take(30_000))
                .hasSize(30_000)
                .endsWith(new Id(30_000L));
        assertThatJobFails(() ->
                        ctx.read(db.query(Id.class, endless + "; SELECT 1")).count())
                .hasMessageContaining("syntax");
    }

    @Test
    void valuesThatSuitNoComponentAreErrors() {
        record Flag(boolean id) {}
        record Day(LocalDate id) {}
        open(SQLITE, "CREATE TABLE t (id integer)", "INSERT INTO t VALUES (1), ('xyz')");
        assertThatJobFails(() -> ctx.read(db.query(Id.class, "SELECT * FROM t")).collect())
                .hasMessageContainingAll("Row 2", "id", "xyz");

        open(MARIADB, "CREATE TABLE t (id tinyint(1), day date)", "INSERT INTO t VALUES (1, '0000-00-00'), (5, NULL)");
        assertThat(ctx.read(db.query(Id.class, "SELECT id FROM t")).collect()).containsExactly(new Id(1L), new Id(5L));
        assertThatJobFails(
                        () -> ctx.read(db.query(Flag.class, "SELECT id FROM t")).collect())
                .hasMessageContaining("Row 2");
        assertThatJobFails(() ->
                        ctx.read(db.query(Day.class, "SELECT day AS id FROM t")).collect())
                .hasMessageContaining("0000-00-00");

        open(POSTGRES);
        assertThatJobFails(() -> ctx.read(db.query(Day.class, "SELECT 'infinity'::date AS id"))
                        .collect())
                .hasMessageContaining("Row 1");
    }

    @Test
    void secretsReachNoMessage() {
        for (Database wrong : List.of(
                Database.at("jdbc:unknown://127.0.0.1/shop?password=hush"),
                Database.at("jdbc:unknown://ann:hush@127.0.0.1/shop"),
                Database.at("jdbc:mariadb:/127.0.0.1/shop?password=hush"),
                Database.at("jdbc:postgresql://127.0.0.1:9/shop", Map.of("password", "hush")))) {
            Pipe<Id> ids = ctx.read(wrong.query(Id.class, "SELECT ?", "hush"));
            StringWriter trace = new StringWriter();
            catchThrowable(ids::count).printStackTrace(new PrintWriter(trace));

            assertThat(trace + ids.explain()).contains("127.0.0.1").doesNotContain("hush");
        }
    }

    @Test
    void aMistypedFileIsNotCreated() {
        Database missing = Database.at("jdbc:sqlite:" + directory.resolve("shpo.db"));

        assertThatJobFails(() ->
                        ctx.read(missing.query(Id.class, "SELECT 1 AS id")).count())
                .hasMessageContaining("shpo.db: Cannot connect");
        assertThat(directory).isEmptyDirectory();
    }
}
