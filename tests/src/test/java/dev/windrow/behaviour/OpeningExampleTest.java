package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.io.Csv;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The job that introduces the library. */
class OpeningExampleTest extends BehaviourTest {
    record Flight(LocalDateTime date, int delay, int distance, String origin, String destination) {}

    record Airport(String iata, String name, String state) {}

    record Row(String airport, double delay) {}

    private List<Row> worstAirports(Path data) {
        Keyed<String, Double> delays = ctx.read(data + "/flights/*.csv.gz", Csv.of(Flight.class))
                .groupBy(Flight::origin)
                .aggregate(Aggregators.average(Flight::delay));
        Grouped<String, Airport> airports =
                ctx.read(data + "/airports.csv", Csv.of(Airport.class)).groupBy(Airport::iata);

        delays.join(airports, (delay, airport) -> new Row(airport.name(), delay))
                .values()
                .sort(Ordering.byDescending(Row::delay))
                .write(directory + "/worst.csv", Csv.of(Row.class));
        return ctx.read(directory + "/worst.csv", Csv.of(Row.class)).collect();
    }

    @Test
    @EmbeddedOnly
    void onRealFlights() {
        record Total(String name, long flights, long totalDelay) {}
        Path data = Path.of("../../shared/data");
        assumeTrue(Files.isDirectory(data), "the shared data is not beside the repository");
        List<Row> expected = ctx.read(data.resolve("delay-by-airport.csv"), Csv.of(Total.class))
                .map(total -> new Row(total.name(), (double) total.totalDelay() / total.flights()))
                .collect();

        assertThat(worstAirports(data)).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void onTheSampleData() {
        Path data = Path.of("../examples/data");
        Map<String, String> names = ctx.read(data.resolve("airports.csv"), Csv.of(Airport.class)).collect().stream()
                .collect(Collectors.toMap(Airport::iata, Airport::name));
        Map<String, Double> expected = ctx.read(data.resolve("flights"), Csv.of(Flight.class)).collect().stream()
                .filter(flight -> names.containsKey(flight.origin()))
                .collect(Collectors.groupingBy(
                        flight -> names.get(flight.origin()), Collectors.averagingInt(Flight::delay)));

        List<Row> rows = worstAirports(data);

        assertThat(rows)
                .isNotEmpty()
                .isSortedAccordingTo(Comparator.comparing(Row::delay).reversed());
        assertThat(rows.stream().collect(Collectors.toMap(Row::airport, Row::delay)))
                .isEqualTo(expected);
    }
}
