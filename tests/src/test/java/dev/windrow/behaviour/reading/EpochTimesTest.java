package dev.windrow.behaviour.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.json.JsonLines;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class EpochTimesTest extends BehaviourTest {
    record Ping(Instant at) {}

    record LocalPing(LocalDateTime at) {}

    private <T> List<T> read(JsonLines<T> format, String... values) throws IOException {
        String lines = "{\"at\":" + String.join("}\n{\"at\":", values) + "}";
        return ctx.read(Files.writeString(directory.resolve("in.jsonl"), lines), format)
                .collect();
    }

    @Test
    void aCountIsReadInTheUnitThatWasStated() throws IOException {
        assertThat(read(
                        JsonLines.of(Ping.class).epochSeconds(),
                        "86400",
                        "-0.25",
                        "\"1.5e1\"",
                        "\"1970-01-01T00:01:00Z\""))
                .extracting(ping -> ping.at().toEpochMilli())
                .containsExactly(86_400_000L, -250L, 15_000L, 60_000L);
        assertThat(read(JsonLines.of(Ping.class).epochMillis(), "1709251200007.5"))
                .containsExactly(new Ping(Instant.parse("2024-03-01T00:00:00.0075Z")));
        assertThat(read(JsonLines.of(LocalPing.class).epochSeconds().timeZone(ZoneId.of("Asia/Tokyo")), "0"))
                .containsExactly(new LocalPing(LocalDateTime.of(1970, 1, 1, 9, 0)));
    }

    @Test
    void aRowsGetterCountsInThatUnitToo() throws IOException {
        assertThat(read(JsonLines.of(Row.class).epochSeconds(), "86400", "-0.25", "\"15\"", "\"1970-01-01T00:01:00Z\""))
                .extracting(row -> row.getInstant("at").toEpochMilli())
                .containsExactly(86_400_000L, -250L, 15_000L, 60_000L);
        Row row = read(JsonLines.of(Row.class).epochSeconds(), "0").get(0);
        assertThat(row.to(Ping.class)).isEqualTo(new Ping(Instant.EPOCH));
        assertThatThrownBy(() -> row.getLocalDateTime("at")).hasMessageContaining("timeZone(...)");
    }

    @Test
    void noUnitOrZoneIsGuessed() {
        assertThatThrownBy(() -> read(JsonLines.of(Ping.class), "1709251200"))
                .hasMessageContainingAll("line 1", "epochSeconds() or epochMillis()");
        assertThatThrownBy(() -> read(JsonLines.of(Ping.class).epochSeconds(), "1709251200000"))
                .hasMessageContaining("Check the unit");
        assertThatThrownBy(() -> read(JsonLines.of(LocalPing.class).epochSeconds(), "5"))
                .hasMessageContaining("timeZone(...)");
    }
}
