package dev.windrow.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.input.RejectWriter.Reject;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvSplitsTest {
    private static final int WHOLE = 1 << 20;

    record Item(int id, String name) {}

    record Cells(String a, String b) {}

    @TempDir
    Path directory;

    @Test
    void quotedLineBreaksAndStrayQuotesSurviveEveryCut() throws IOException {
        String text = "\uFEFF\"Stöck\" list\r\n\r\nid,name\r\n1,\"a\r\n2,b\"\r\n3,5\" nail\r\n4,\"\"\"\n\"\"\"\r5,é";
        Path file = Files.writeString(directory.resolve("a.csv"), text);
        for (int split = 1; split <= text.length() + 5; split++) {
            for (int buffer : new int[] {1, 2, 3, 7, 12, 100}) {
                assertThat(Reads.rows(file, Csv.of(Item.class), split, buffer))
                        .containsExactly(
                                new Item(1, "a\r\n2,b"),
                                new Item(3, "5\" nail"),
                                new Item(4, "\"\n\""),
                                new Item(5, "é"));
            }
        }
    }

    @Test
    void backslashEscapesSurviveEveryCut() throws IOException {
        String text = "id,name\n1,\"a\\\"\n2,b\\\\\"\n3,\"\\\"\"\n4,\"c\\\nd\"\n5,\"\\\\e\"\n6,f\\\n";
        Path file = Files.writeString(directory.resolve("a.csv"), text);
        for (int split = 1; split <= text.length(); split++) {
            for (int buffer : new int[] {1, 2, 3, 7, 12, 100}) {
                assertThat(Reads.rows(file, Csv.of(Item.class).escape('\\'), split, buffer))
                        .containsExactly(
                                new Item(1, "a\"\n2,b\\"),
                                new Item(3, "\""),
                                new Item(4, "c\\\nd"),
                                new Item(5, "\\e"),
                                new Item(6, "f\\"));
            }
        }
    }

    @Test
    void aFileWhoseLineBreaksAreMostlyQuotedIsStillCut() throws IOException {
        Path file = Files.writeString(
                directory.resolve("a.csv"), "id,name\n" + ("1,\"" + "text\n".repeat(19) + "\"\n").repeat(100));
        FileSource source = Reads.source(file, Csv.of(Item.class), FileOptions.defaults(), 1001, 4096);
        assertThat(new Reads(false).open(source).splits()).hasSize(10);
        assertThat(new Reads(true).<Item>rows(source)).hasSize(100).containsOnly(new Item(1, "text\n".repeat(19)));
    }

    @Test
    void aBadCellGivesItsTrueLineAndColumnInAnySplit() throws IOException {
        Path file =
                Files.writeString(directory.resolve("a.csv"), "Title\nname,id\r\n\"a\r\nb\rc\",1\n\nd,2\ne,x\nf,3\n");
        for (int size = 1; size <= 45; size++) {
            int split = size;
            assertThatThrownBy(() -> Reads.rows(file, Csv.of(Item.class), split, 1 + split % 13))
                    .hasMessageContaining("a.csv, line 8, column 2 (id): \"x\" is not a number");
        }
    }

    @Test
    void rejectsKeepTheirTextAndOrderWhenEverySplitRunsTwice() throws Exception {
        String text = "id,name\r\n1,a\r\nx,\"b\"\"\r\nb\"\r\n2,\"c\"c,\"\r\n3\r\n4,café\r\n5,e\r\n";
        Path file = Files.writeString(directory.resolve("a.csv"), text, ISO_8859_1);
        for (int split = 3; split < 70; split += 6) {
            Path rejects = directory.resolve(split + ".csv");
            Reads reads = new Reads(false);
            Scan scan = reads.open(Reads.source(
                    file, Csv.of(Item.class), FileOptions.defaults().rejectsTo(rejects), split, 1 + split % 7));
            List<Object> rows = new ArrayList<>();
            List<Serializable> receipts = new ArrayList<>();
            for (Scan.Placed placed : scan.splits()) {
                placed.split().read((key, row) -> {}, reads, lost -> {});
                placed.split().read((key, row) -> rows.add(row), reads, receipts::add);
            }
            assertThat(rejects).doesNotExist();
            assertThat(scan.finish(receipts)).isEqualTo(4);
            assertThat(rows).containsExactly(new Item(1, "a"), new Item(5, "e"));
            assertThat(Reads.rows(rejects, Csv.of(Reject.class), WHOLE, WHOLE))
                    .extracting(reject -> reject.place() + " " + reject.text())
                    .containsExactly(
                            "line 3, column 1 (id) x,\"b\"\"\r\nb\"",
                            "line 5, column 2 (name) 2,\"c\"c,\"",
                            "line 6 3",
                            "line 7 4,caf\uFFFD");
        }
    }

    @Test
    void randomBytesGiveTheSameRowsRejectsAndErrorsHoweverTheyAreCut() throws IOException {
        String[] pieces = {
            "\"",
            "\"",
            "\"\"",
            ",",
            ",",
            ",\"",
            "\"\n",
            "\n",
            "\n",
            "\r",
            "\r\n",
            " ",
            "x",
            "\\",
            "\n\"\\\"\",y\n",
            "x,y\n",
            "\nx,y\n",
            "\n\"x\ny\",z\r",
            "ÿ"
        };
        int rows = 0;
        for (int seed = 0; seed < 1200; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder(random.nextBoolean() ? "a,b\n" : "a, b\r");
            random.ints(random.nextInt(40), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            Path file = Files.writeString(directory.resolve("a.csv"), text, ISO_8859_1);
            boolean diverts = seed % 3 != 0;
            Csv<Cells> format =
                    seed % 2 == 0 ? Csv.of(Cells.class) : Csv.of(Cells.class).escape('\\');
            List<Object> whole = outcome(file, format, diverts, WHOLE, 4096);
            assertThat(outcome(file, format, diverts, 1 + random.nextInt(20), 1 + random.nextInt(20)))
                    .as("seed %d", seed)
                    .isEqualTo(whole);
            rows += (int) whole.stream().filter(Cells.class::isInstance).count();
        }
        assertThat(rows).isGreaterThan(300);
    }

    @Test
    void longRandomFilesGiveTheRowsThatWentIntoThem() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<Item> items = new ArrayList<>();
            StringBuilder text = new StringBuilder("id,name\n");
            for (int id = 0; id < 4000; id++) {
                boolean quoted = random.nextInt(1 << (seed % 11)) == 0;
                String name =
                        quoted ? "7,\"x\r\n".repeat(seed % 3) + "8,y\n".repeat(random.nextInt(1 << seed % 11)) : "5";
                items.add(new Item(id, name));
                text.append(id).append(',').append(quoted ? '"' + name.replace("\"", "\"\"") + '"' : name);
                text.append(random.nextBoolean() ? "\n" : "\r\n");
            }
            Path file = Files.writeString(directory.resolve("a.csv"), text);
            assertThat(Reads.rows(file, Csv.of(Item.class), 2000 + random.nextInt(20_000), 1 << 16))
                    .as("seed %d", seed)
                    .isEqualTo(items);
        }
    }

    /** The rows and then the rejects, or the message of the failure. */
    private List<Object> outcome(Path file, Csv<Cells> format, boolean diverts, int split, int buffer)
            throws IOException {
        Path rejects = directory.resolve("rejects.csv");
        Files.deleteIfExists(rejects);
        FileOptions options = diverts ? FileOptions.defaults().rejectsTo(rejects) : FileOptions.defaults();
        try {
            List<Object> outcome = new Reads(false).rows(Reads.source(file, format, options, split, buffer));
            if (diverts) {
                outcome.add(Files.readString(rejects));
            }
            return outcome;
        } catch (Failure e) {
            assertThat(e).hasNoCause().hasMessageContaining("a.csv, line ");
            return List.of(e.getMessage());
        }
    }
}
