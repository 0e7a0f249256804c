package dev.windrow.behaviour.jdbc;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static dev.windrow.servers.DatabaseServer.MARIADB;
import static dev.windrow.servers.DatabaseServer.POSTGRES;
import static dev.windrow.servers.DatabaseServer.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Pipe;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.io.Sink;
import dev.windrow.jdbc.Database;
import dev.windrow.schema.Column;
import dev.windrow.servers.DatabaseServer;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DatabaseWritingTest extends OnDatabase {
    private static final String STOCK =
            "CREATE TABLE stock (id bigint PRIMARY KEY, name varchar(20) UNIQUE, kept int DEFAULT 7)";
    private static final String OLD = "INSERT INTO stock VALUES (1, 'a', 1), (2, 'b', 2)";

    private List<String> stock() {
        return select("SELECT * FROM stock ORDER BY id");
    }

    private Pipe<Stock> many(long count) {
        return ctx.range(10, 10 + count, 1, 3).map(id -> new Stock(id, "n" + id));
    }

    @ParameterizedTest
    @EnumSource
    void insertsOverwritesAndUpserts(DatabaseServer server) {
        open(server, STOCK, OLD);

        pipe(new Stock(3, "c")).write(db.insert(Stock.class, "stock"));
        pipe(new Stock(1, "a"), new Stock(2, "x"), new Stock(4, "d")).write(db.upsert(Stock.class, "stock", "id"));
        assertThat(stock()).containsExactly("1|a|1", "2|x|2", "3|c|7", "4|d|7");

        pipe(new Stock(5, "e")).write(db.overwrite(Stock.class, "stock", "id > ? OR id = 1", 2));
        assertThat(stock()).containsExactly("2|x|2", "5|e|7");

        ctx.read(db.query(Stock.class, "SELECT * FROM stock"))
                .map(stock -> new Stock(stock.id() + 1, stock.name()))
                .write(db.overwrite(Stock.class, "stock"));
        assertThat(stock()).containsExactly("3|x|7", "6|e|7");

        ctx.<Stock>empty().write(db.overwrite(Stock.class, "stock"));
        assertThat(stock()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aWriteThatFailsChangesNothing(DatabaseServer server) {
        open(server, STOCK, OLD);
        Pipe<Stock> lateClash = ctx.union(many(15_000), pipe(new Stock(3, "n10")));

        assertThatJobFails(() -> lateClash.write(db.overwrite(Stock.class, "stock")))
                .hasMessageContaining("unchanged");
        assertThatJobFails(
                        () -> pipe(new Stock(1, "x"), new Stock(3, "b")).write(db.upsert(Stock.class, "stock", "id")))
                .hasMessageContaining("unchanged");
        assertThatJobFails(() -> pipe(new Stock(9, "x")).write(db.overwrite(Stock.class, "stock", "id = 1")))
                .hasMessageContaining("do not meet the condition");

        assertThat(stock()).containsExactly("1|a|1", "2|b|2");
        assertThat(select(
                        server == SQLITE
                                ? "SELECT name FROM sqlite_master WHERE name LIKE 'windrow%'"
                                : "SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'windrow%'"))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void anUpsertNeedsKeysThatAreUniqueAndNotNull(DatabaseServer server) {
        open(server, STOCK, OLD, "CREATE TABLE loose (id bigint, name text)");

        assertThatJobFails(
                        () -> pipe(new Stock(1, "x"), new Stock(1, "y")).write(db.upsert(Stock.class, "stock", "id")))
                .hasMessageContaining("key [1] is repeated");
        assertThatJobFails(() -> pipe(new Stock(1, null)).write(db.upsert(Stock.class, "stock", "name")))
                .hasMessageContaining("name is null");
        assertThatJobFails(() -> pipe(new Stock(1, "x")).write(db.upsert(Stock.class, "loose", "id")))
                .hasMessageContaining("no primary key or unique index");
        assertThat(stock()).containsExactly("1|a|1", "2|b|2");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "SQLITE"})
    @EmbeddedOnly
    void anIndexThatLetsRowsShareTheKeyDoesNotServeAnUpsert(DatabaseServer server) {
        open(
                server,
                "CREATE TABLE history (id bigint, name text, latest int)",
                "CREATE UNIQUE INDEX one_latest ON history (id) WHERE latest = 1",
                "CREATE UNIQUE INDEX one_name ON history (id, (latest + 1))",
                "INSERT INTO history VALUES (1, 'a', 0), (1, 'b', 1)");

        assertThatJobFails(() -> pipe(new Stock(1, "x")).write(db.upsert(Stock.class, "history", "id")))
                .hasMessageContaining("with no condition");
        assertThat(select("SELECT name FROM history ORDER BY name")).containsExactly("a", "b");
    }

    @Test
    @EmbeddedOnly
    void keysThatACollationOfAnUntypedColumnFindsEqualAreRepeats() {
        open(
                SQLITE,
                "CREATE TABLE t (id bigint, name string COLLATE NOCASE PRIMARY KEY)",
                "INSERT INTO t VALUES (0, 'a')");

        assertThatJobFails(() -> pipe(new Stock(1, "a"), new Stock(2, "A")).write(db.upsert(Stock.class, "t", "name")))
                .hasMessageContaining("is repeated");
    }

    @Test
    @EmbeddedOnly
    void aRepeatIsFoundAmongMoreKeysThanAreHeld() {
        open(SQLITE, STOCK);

        assertThatJobFails(() ->
                        ctx.union(many(200_000), pipe(new Stock(77, "x"))).write(db.upsert(Stock.class, "stock", "id")))
                .hasMessageContaining("key [77] is repeated");
    }

    @Test
    void keysThatOnlyTheCollationFindsEqualAreRepeats() {
        open(MARIADB, STOCK, OLD);

        assertThatJobFails(
                        () -> pipe(new Stock(1, "a"), new Stock(5, "A")).write(db.upsert(Stock.class, "stock", "name")))
                .hasMessageContaining("is repeated");
        assertThatJobFails(
                        () -> pipe(new Stock(5, "z"), new Stock(6, "Z")).write(db.upsert(Stock.class, "stock", "name")))
                .hasMessageContaining("Duplicate");
        assertThat(stock()).containsExactly("1|a|1", "2|b|2");
    }

    @ParameterizedTest
    @EnumSource
    void namesStayNames(DatabaseServer server) {
        record Odd(@Column("Tax %?") int tax, int order) {}
        String name = "x'; DROP TABLE stock; --";
        open(server, STOCK, "CREATE TABLE \"" + name + "\" (\"Tax %?\" int PRIMARY KEY, \"Order\" int)");

        pipe(new Odd(1, 2)).write(db.insert(Odd.class, name));
        pipe(new Odd(1, 3)).write(db.upsert(Odd.class, name, "Tax %?"));

        String quote = server == MARIADB ? "`" : "\"";
        assertThat(select("SELECT * FROM " + quote + name + quote)).containsExactly("1|3");
        assertThatJobFails(() -> pipe(new Stock(1, "a")).write(db.insert(Stock.class, "stock WHERE 1 = 0 --")))
                .hasMessageContaining("cannot be read");
        assertThatJobFails(() -> pipe(new Odd(1, 2)).write(db.insert(Odd.class, "stock")))
                .hasMessageContaining("no column for Tax %?");
        assertThat(stock()).isEmpty();
    }

    @Test
    @EmbeddedOnly
    void aWriterNeedsNoRightToCreateTables() {
        String user = "u" + Long.toHexString(System.nanoTime());
        open(
                POSTGRES,
                "CREATE SCHEMA shop",
                STOCK.replace("stock", "shop.stock"),
                "CREATE USER " + user,
                "DO $$BEGIN EXECUTE 'REVOKE TEMPORARY ON DATABASE ' || current_database() || ' FROM PUBLIC'; END$$",
                "GRANT USAGE ON SCHEMA shop TO " + user,
                "GRANT SELECT, INSERT, UPDATE, DELETE ON shop.stock TO " + user);
        Database limited = Database.at(url.replace("user=root", "user=" + user)).schema("Shop");

        pipe(new Stock(1, "a")).write(limited.overwrite(Stock.class, "Stock"));
        pipe(new Stock(1, "b")).write(limited.upsert(Stock.class, "Stock", "id"));

        assertThat(select("SELECT * FROM shop.stock")).containsExactly("1|b|7");
        assertThatJobFails(() -> pipe(new Stock(1, "a")).write(limited.insert(Stock.class, "s".repeat(64))))
                .hasMessageContaining("63 bytes");
    }

    @Test
    void aTableWithoutTransactionsIsRefused() {
        open(MARIADB, STOCK + " ENGINE = MyISAM");

        assertThatJobFails(() -> many(1).write(db.insert(Stock.class, "stock")))
                .hasMessageContaining("no transactions");
    }

    @Test
    @EmbeddedOnly
    void racingOverwritesLeaveTheRowsOfOne() {
        open(POSTGRES, "CREATE TABLE stock (id bigint, name text)");

        CompletableFuture.allOf(Stream.of("a", "b", "c")
                        .map(name -> CompletableFuture.runAsync(
                                () -> ctx.range(20_000)
                                        .map(id -> new Stock(id, name))
                                        .write(db.overwrite(Stock.class, "stock")),
                                work -> new Thread(work).start()))
                        .toArray(CompletableFuture[]::new))
                .join();

        assertThat(select("SELECT count(*), count(DISTINCT name) FROM stock")).containsExactly("20000|1");
    }

    /** The file has no name to look for, but its directory must be made. */
    @Test
    @EmbeddedOnly
    void rowsAreGatheredInTheContextsTempDirectory() {
        reopen(settings -> settings.tempDirectory(directory.resolve("chosen")));
        open(DatabaseServer.SQLITE, "CREATE TABLE stock (id bigint, name text)");

        ctx.parallelize(List.of(new Stock(1, "a"))).write(db.insert(Stock.class, "stock"));

        assertThat(directory.resolve("chosen")).isEmptyDirectory();
        assertThat(stock()).containsExactly("1|a");
    }

    /** Drives the sink as a cluster would that ran a task twice to its end. */
    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void onlyTheAttemptThatCountedIsLoaded(DatabaseServer server) throws Exception {
        open(server, "CREATE TABLE stock (id bigint, name text)");

        runTwice(db.insert(Stock.class, "stock").begin(new Sink.Run("0".repeat(16), false, Optional.empty())));

        assertThat(stock()).containsExactly("1|second");
    }

    private static <R extends Serializable> void runTwice(Sink.Transaction<Stock, R> write) throws Exception {
        R receipt = null;
        for (String name : List.of("first", "second")) {
            Sink.Writer<Stock, R> writer =
                    write.writers().open(String.valueOf(name.length()).repeat(16));
            writer.write(new Stock(1, name));
            receipt = writer.finish();
            writer.close();
        }
        write.prepare(List.of(receipt));
        write.commit(List.of(receipt));
    }
}
