import dev.windrow.Context;
import dev.windrow.Keyed;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.io.Csv;
import java.util.List;

/**
 * Prints each airport's departures and their total delay in minutes.
 *
 * <pre>./windrow run examples/FlightDelays.java examples/data/flights examples/data/airports.csv</pre>
 */
public class FlightDelays {
    // A record names only the columns that the job needs.
    record Flight(String origin, int delay) {}

    record Airport(String iata, String name) {}

    record Totals(long flights, long delay) {}

    record Row(String origin, Totals totals, String name) {}

    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Usage: FlightDelays.java FLIGHTS AIRPORTS");
            System.exit(2);
        }
        try (Context ctx = Context.create()) {
            Keyed<String, Totals> totals = ctx.read(args[0], Csv.of(Flight.class))
                    .groupBy(Flight::origin)
                    .aggregate(Aggregators.zip(Aggregators.count(), Aggregators.sumLong(Flight::delay), Totals::new));
            Keyed<String, String> names =
                    ctx.read(args[1], Csv.of(Airport.class)).groupBy(Airport::iata, Airport::name);

            // A left join keeps the flights of an airport that is not listed.
            List<Row> rows = totals.leftJoin(names)
                    .map((origin, joined) ->
                            new Row(origin, joined.first(), joined.second().orElse("unknown")))
                    .sortBy(Row::origin)
                    .collect();

            System.out.println("origin  flights    delay  name");
            for (Row row : rows) {
                System.out.printf(
                        "%-6s %8d %8d  %s%n",
                        row.origin(), row.totals().flights(), row.totals().delay(), row.name());
            }
        }
    }
}
