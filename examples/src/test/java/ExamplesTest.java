import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.windrow.Context;
import dev.windrow.io.Csv;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures for the sample data were worked out without Windrow, and those for the public flights by DuckDB. */
class ExamplesTest {
    private static final Path PUBLIC_DATA = Path.of("../../shared/data");

    @TempDir
    Path directory;

    @Test
    void wordCount() {
        assertThat(printedBy(WordCount::main, "data/text"))
                .hasSize(20)
                .startsWith("     22 the", "      6 it", "      5 a", "      5 of", "      4 and");
    }

    @Test
    void wordCountKeepsAccentsAndApostrophes() throws IOException {
        Path first = Files.writeString(directory.resolve("first.txt"), "Café, café! It's\n\n");
        Path second = Files.writeString(directory.resolve("second.txt"), "'CAFÉ'");

        assertThat(printedBy(WordCount::main, first.toString(), second.toString()))
                .containsExactly("      3 café", "      1 it's");
    }

    @Test
    void nearDuplicates() {
        List<String> printed = printedBy(NearDuplicates::main, "data/notices");

        assertThat(printed)
                .extracting(line -> line.substring(6))
                .containsExactly(
                        "tedder-again.txt  tedder.txt",
                        "tedder-again.txt  tedder-edited.txt",
                        "tedder-edited.txt  tedder.txt");
        // The edit changes 3 of 48 shingles, so the true similarity is 45/51.
        assertThat(printed)
                .extracting(line -> Double.valueOf(line.substring(0, 4)))
                .startsWith(1.0)
                .allMatch(similarity -> similarity > 0.78);
    }

    @Test
    void flightDelays() {
        assertThat(printedBy(FlightDelays::main, "data/flights/*.csv.gz", "data/airports.csv"))
                .containsExactly(
                        "origin  flights    delay  name",
                        "ALD          31      -15  Alder Field",
                        "BRC          18      -59  Birch County Regional",
                        "CDR          43      375  Cedar Point International",
                        "DGW           5      125  Dogwood Municipal",
                        "ELM          24      320  Elm Valley, North",
                        "FIR           7      103  Fir Ridge",
                        "GUM          52      523  Sweetgum International",
                        "HZL          20      289  Hazel Creek");
    }

    @Test
    void flightDelaysOfThePublicFlights() {
        List<Totals> expected = publicTotals();

        List<String> printed =
                printedBy(FlightDelays::main, PUBLIC_DATA + "/flights/*.csv.gz", PUBLIC_DATA + "/airports.csv");

        assertThat(printed.stream().skip(1).map(line -> line.split(" +", 4)))
                .map(cells -> new Totals(cells[0], cells[3], Long.parseLong(cells[1]), Long.parseLong(cells[2])))
                .containsExactlyElementsOf(expected);
    }

    @Test
    void worstAirports() throws IOException {
        Path output = directory.resolve("worst.csv");

        printedBy(WorstAirports::main, "data/flights", "data/airports.csv", output.toString());

        assertThat(Files.readAllLines(output))
                .hasSize(9)
                .startsWith("airport,delay", "Dogwood Municipal,25.0", "Fir Ridge," + 103 / 7.0)
                .contains("\"Elm Valley, North\"," + 320 / 24.0)
                .endsWith("Birch County Regional," + -59 / 18.0);
    }

    @Test
    void worstAirportsOfThePublicFlights() {
        List<WorstAirports.Row> expected = publicTotals().stream()
                .map(totals -> new WorstAirports.Row(totals.name(), (double) totals.totalDelay() / totals.flights()))
                .toList();
        Path output = directory.resolve("worst.csv");

        printedBy(
                WorstAirports::main,
                PUBLIC_DATA + "/flights/*.csv.gz",
                PUBLIC_DATA + "/airports.csv",
                output.toString());

        assertThat(read(output, WorstAirports.Row.class))
                .containsExactlyInAnyOrderElementsOf(expected)
                .isSortedAccordingTo(Comparator.comparingDouble(row -> -row.delay()));
    }

    @Test
    void sessions() {
        assertThat(printedBy(Sessions::main, "data/events.csv"))
                .containsExactly(
                        "user 1 at 2024-05-06T09:00:00Z: home > download > docs > download",
                        "user 1 at 2024-05-06T13:30:00Z: home > reference",
                        "user 2 at 2024-05-06T09:05:00Z: home > blog > reference",
                        "user 3 at 2024-05-06T08:40:00Z: home",
                        "user 3 at 2024-05-06T11:00:00Z: home > blog > blog > reference > blog",
                        "user 3 at 2024-05-06T17:15:00Z: home > docs",
                        "user 4 at 2024-05-06T12:10:00Z: home > blog > docs");
    }

    @Test
    void pageRank() {
        assertThat(printedBy(PageRank::main, "data/links.csv"))
                .containsExactly(
                        "0.2281 docs",
                        "0.1853 home",
                        "0.1795 licence",
                        "0.1603 download",
                        "0.1078 reference",
                        "0.0957 blog",
                        "0.0432 about");
    }

    private record Totals(String origin, String name, long flights, long totalDelay) {}

    private static List<Totals> publicTotals() {
        assumeTrue(Files.isDirectory(PUBLIC_DATA), "There is no public data in " + PUBLIC_DATA);
        List<Totals> totals = read(PUBLIC_DATA.resolve("delay-by-airport.csv"), Totals.class);
        assertThat(totals).isNotEmpty();
        return totals;
    }

    private static <T extends Record> List<T> read(Path file, Class<T> type) {
        try (Context ctx = Context.create()) {
            return ctx.read(file, Csv.of(type)).collect();
        }
    }

    private static List<String> printedBy(Consumer<String[]> main, String... arguments) {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            main.accept(arguments);
        } finally {
            System.setOut(original);
        }
        return printed.toString(UTF_8).lines().toList();
    }
}
