package dev.windrow.behaviour.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.WindrowException;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.io.FileOptions;
import dev.windrow.io.Text;
import dev.windrow.json.JsonLines;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Lines and JSON are cut from bytes, and large archives are inflated by another thread. Neither shows in the rows. */
class BytesOfTextTest extends BehaviourTest {
    private record Stop(String name, BigDecimal fare) {}

    private record Route(
            Long id, Double km, Boolean open, Instant at, List<Stop> stops, Map<String, Integer> seats, Object more) {}

    private static final String ROUTE = """
            {"id":10, "km":-1.5e1,"open":true,"at":"2024-02-29T10:00:00.5Z","skipped":[{"a":"\\t\\u00e9"},null,0.5,false],\
            "stops":[{"name":"Malmö \\"C\\"\\ud83d\\ude00\\/","fare":1.50},{"fare":20}],"seats":{"a":1},"more":{"b":[1,2.0]}}""";

    /** A comment keeps a line from the reader of bytes, and means nothing. */
    @Test
    void aDamagedLineOfJsonMeansTheSameWithACommentBeforeIt() throws IOException {
        Random random = new Random(3);
        List<String> lines = new ArrayList<>(List.of(ROUTE));
        for (int i = 0; i < 4000; i++) {
            int at = 1 + random.nextInt(ROUTE.length() - 1);
            String put = i % 5 == 0 ? "" : "\"\\,:{}[]0-.e \tnu".substring(i % 16, i % 16 + 1);
            lines.add(ROUTE.substring(0, at) + put + ROUTE.substring(at + random.nextInt(2)));
        }
        List<List<Route>> read = new ArrayList<>();
        for (String prefix : List.of("", " /**/")) {
            Path file = directory.resolve(read.size() + ".jsonl");
            // One name that merely resembles a component's would put the whole file in doubt.
            Files.write(
                    file,
                    lines.stream()
                            .filter(line ->
                                    !line.matches(".*\"[a-z]*([^a-z\"][a-z]+|[a-z][^a-z\"]|[^a-z\"]{2}\\b)[a-z]*\":.*"))
                            .map(line -> line.equals(ROUTE) ? line : prefix + line)
                            .toList());
            FileOptions options = FileOptions.defaults().rejectsTo(directory.resolve("bad" + read.size()));
            read.add(ctx.read(file, JsonLines.of(Route.class), options).collect());
        }

        assertThat(read.get(0)).hasSizeBetween(500, 3000).isEqualTo(read.get(1));
        assertThat(read.get(0).get(0).stops().get(0)).isEqualTo(new Stop("Malmö \"C\"😀/", new BigDecimal("1.50")));
    }

    @Test
    void linesOfAnyLengthKeepTheirCharacters() throws IOException {
        List<String> lines = IntStream.of(0, 1, 6553, 6554, 26_214, 26_215, 0, 90_001, 2)
                .mapToObj("aé€😀"::repeat)
                .toList();
        Path file = Files.writeString(directory.resolve("long.txt"), String.join("\r\n", lines));

        assertThat(ctx.textFile(file).collect()).isEqualTo(lines);
    }

    @Test
    void aLargeArchiveIsReadWholeOrRefused() throws IOException {
        List<String> lines =
                IntStream.range(0, 30_000).mapToObj(i -> (i + " ").repeat(15)).toList();
        Path file = directory.resolve("lines.txt.gz");
        ctx.parallelize(lines).write(file, Text.lines());

        assertThat(ctx.textFile(file).collect()).isEqualTo(lines);
        assertThat(ctx.textFile(file).take(20_000)).isEqualTo(lines.subList(0, 20_000));

        byte[] bytes = Files.readAllBytes(file);
        Path cut = Files.write(directory.resolve("cut.txt.gz"), Arrays.copyOf(bytes, bytes.length - 100));
        assertThatThrownBy(() -> ctx.textFile(cut).count())
                .isInstanceOf(WindrowException.class)
                .hasMessageContaining("cut.txt.gz");
    }
}
