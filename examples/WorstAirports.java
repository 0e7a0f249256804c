import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.io.Csv;
import java.time.LocalDateTime;

/**
 * Ranks airports by their average delay, and writes the ranking as CSV.
 *
 * <pre>./windrow run examples/WorstAirports.java examples/data/flights examples/data/airports.csv worst.csv</pre>
 */
public class WorstAirports {
    record Flight(LocalDateTime date, int delay, int distance, String origin, String destination) {}

    record Airport(String iata, String name, String state) {}

    record Row(String airport, double delay) {}

    public static void main(String[] args) {
        if (args.length != 3) {
            System.err.println("Usage: WorstAirports.java FLIGHTS AIRPORTS OUTPUT");
            System.exit(2);
        }
        try (Context ctx = Context.create()) {
            Keyed<String, Double> delays = ctx.read(args[0], Csv.of(Flight.class))
                    .groupBy(Flight::origin)
                    .aggregate(Aggregators.average(Flight::delay));
            Grouped<String, Airport> airports =
                    ctx.read(args[1], Csv.of(Airport.class)).groupBy(Airport::iata);

            delays.join(airports, (delay, airport) -> new Row(airport.name(), delay))
                    .values()
                    .sort(Ordering.byDescending(Row::delay))
                    .write(args[2], Csv.of(Row.class));
        }
    }
}
