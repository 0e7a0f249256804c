package dev.windrow.behaviour.jdbc;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static dev.windrow.servers.DatabaseServer.MARIADB;
import static dev.windrow.servers.DatabaseServer.POSTGRES;
import static dev.windrow.servers.DatabaseServer.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Pipe;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.schema.Row;
import dev.windrow.servers.DatabaseServer;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DatabaseValuesTest extends OnDatabase {
    enum Size {
        SMALL
    }

    record Sample(
            long id,
            boolean sold,
            BigDecimal price,
            double share,
            float weight,
            String note,
            Size size,
            UUID code,
            LocalDate soldOn,
            LocalTime opens,
            LocalDateTime seenAt,
            Instant paidAt,
            Integer absent) {}

    /** The times do not exist in New York. */
    @ParameterizedTest
    @EnumSource
    void everyTypeComesBackAsItWentInAnyZone(DatabaseServer server) {
        open(
                server,
                "CREATE TABLE sample (id bigint PRIMARY KEY, sold boolean, price decimal(9,2), share double precision,"
                        + " weight float4, note text, size varchar(9), code uuid, sold_on date, opens time(6), absent int, "
                        + (server == MARIADB
                                ? "seen_at datetime(6), paid_at timestamp(6) NULL)"
                                : "seen_at timestamp, paid_at timestamptz)"));
        Sample sample = new Sample(
                Long.MAX_VALUE,
                true,
                new BigDecimal("3.70"),
                0.1 + 0.2,
                1.2345678f,
                "a\tb\\N\r\n'é😀\"",
                Size.SMALL,
                UUID.fromString("123e4567-e89b-12d3-a456-426614174000"),
                LocalDate.of(1582, 10, 10),
                LocalTime.of(2, 30),
                LocalDateTime.of(2023, 3, 12, 2, 0),
                Instant.parse("2023-11-05T06:30:00.000001Z"),
                null);
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            pipe(sample).write(db.insert(Sample.class, "sample"));
            String both = "SELECT * FROM sample WHERE seen_at = ? AND paid_at = ? AND code = ? AND size = ?";
            Pipe<Sample> found = ctx.read(
                    db.query(Sample.class, both, sample.seenAt(), sample.paidAt(), sample.code(), sample.size()));
            assertThat(found.collect()).containsExactly(sample);

            pipe(sample).write(db.upsert(Sample.class, "sample", "id"));
            assertThat(found.collect()).containsExactly(sample);
            assertThat(select("SELECT count(*) FROM sample WHERE seen_at = '2023-03-12 02:00:00'"))
                    .containsExactly("1");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @ParameterizedTest
    @EnumSource
    void bytesAndRowsWithNoClassAreCopied(DatabaseServer server) {
        String columns = " (id int, content " + (server == POSTGRES ? "bytea" : "blob") + ")";
        open(server, "CREATE TABLE a" + columns, "CREATE TABLE b" + columns);
        byte[] content = {0, '\\', '\t', -1};

        pipe(Row.empty().with("id", "7").with("content", content)).write(db.insert(Row.class, "a"));
        ctx.read(db.query(Row.class, "SELECT * FROM a")).write(db.insert(Row.class, "b"));

        Row copied = ctx.read(db.query(Row.class, "SELECT * FROM b")).collect().get(0);
        assertThat(copied.getInt("id")).isEqualTo(7);
        assertThat(copied.get("content", byte[].class)).isEqualTo(content);
    }

    @Test
    void listsAreArrays() {
        record Tagged(List<String> tags, List<LocalDate> days, String details) {}
        open(POSTGRES, "CREATE TABLE t (tags text[], days date[], details jsonb)");
        Tagged row =
                new Tagged(Arrays.asList("a,\"b\\", null, "NULL"), List.of(LocalDate.of(2025, 1, 2)), "{\"a\": 1}");

        pipe(row).write(db.insert(Tagged.class, "t"));

        assertThat(ctx.read(db.query(Tagged.class, "SELECT * FROM t")).collect())
                .containsExactly(row);
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void textKeepsAnOffset(DatabaseServer server) {
        record Seen(OffsetDateTime seen) {}
        open(server, "CREATE TABLE t (seen text)");
        Seen row = new Seen(OffsetDateTime.parse("2025-01-01T00:30:00+02:00"));

        pipe(row).write(db.insert(Seen.class, "t"));

        assertThat(ctx.read(db.query(Seen.class, "SELECT * FROM t")).collect()).containsExactly(row);
    }

    @Test
    @EmbeddedOnly
    void aNegativeScaleRoundsNothing() {
        open(POSTGRES);
        assertRefused("numeric(5,-1)", 1234);
        assertRefused("numeric(5,-2)", 1230);

        pipe(Row.empty().with("v", 1200), Row.empty().with("v", 0)).write(db.insert(Row.class, "t"));
        assertThat(select("SELECT v FROM t ORDER BY v")).containsExactly("0", "1200");
    }

    private void assertRefused(String type, Object value) {
        execute(url, "DROP TABLE IF EXISTS t", "CREATE TABLE t (v " + type + ")");
        assertThatJobFails(() -> pipe(Row.empty().with("v", value)).write(db.insert(Row.class, "t")))
                .as(type + " " + value)
                .hasMessageMatching("(?s).*(cannot take a value|is unchanged).*");
        assertThat(select("SELECT * FROM t")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    @EmbeddedOnly
    void whatAColumnWouldChangeIsRefused(DatabaseServer server) {
        open(server);
        assertRefused("int", 2.5);
        assertRefused("int", "xyz");
        assertRefused("double precision", 9_007_199_254_740_993L);
        assertRefused("text", "half \uD83D");
        if (server == SQLITE) {
            assertRefused("decimal(30,2)", new BigDecimal("12345678901234567.89"));
            assertRefused("numeric", new BigDecimal("0.12345678901234567890"));
            assertRefused("string", "007");
            assertRefused("real", Double.NaN);
            return;
        }
        assertRefused("numeric(5,2)", new BigDecimal("3.755"));
        assertRefused("numeric(5,2)", 3.755);
        assertRefused("numeric(5,2)", 1000);
        assertRefused("smallint", 40_000);
        assertRefused("float4", 0.1 + 0.2);
        assertRefused("varchar(3)", "abc ");
        assertRefused("date", LocalDateTime.of(2025, 1, 1, 12, 0));
        assertRefused("time(0)", LocalTime.of(1, 2, 3, 500_000_000));
        String local = server == POSTGRES ? "timestamp(6)" : "datetime(6)";
        assertRefused(local, LocalDateTime.of(2025, 1, 1, 0, 0, 0, 1));
        assertRefused(local, Instant.EPOCH);
    }
}
