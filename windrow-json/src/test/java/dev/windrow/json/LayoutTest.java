package dev.windrow.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Pipe;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest extends JsonFixture {
    record Row(int id, String userName) {}

    record Reject(String place, String text) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':1,'userName':'a'}\n{'id':2,'userName':null}",
                "\uFEFF{'id':1,'userName':'a'}\r\n\r\n  \r\n\uFEFF{'id':2}\r\n",
                "{'User Name':'a','ID':1,'x':{'id':[9]}}\r{'id':'2'}\r",
                "{'user_name':'b','userName':'a','id':1.0,}\n{'id':2e0}\n",
                "[{'id':1,'userName':'a'},{'id':2}]",
                "// [saved]\n{'id':1,'userName':'a'} // first\n{'id':2}",
                "// {saved}\n[\n{'id':1,'userName':'a'},\n{'id':2}]",
                "/* saved\n{'id':0}\n*/\n{'id':1,'userName':'a'}\n{'id':2}",
                "\uFEFF\n[\n  {'id':1,'userName':'a'},\n  {'id':2},\n]\n[]",
                "{\n  'id': 1,\n  'userName': 'a'\n}\n{\n  'id': 2\n}\n"
            })
    void everyUsualLayoutGivesTheSameRows(String json) throws IOException {
        assertThat(read(Row.class, json)).containsExactly(new Row(1, "a"), new Row(2, null));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowsMayChangeTheirOrderAndSpacing(boolean document) throws IOException {
        Random random = new Random(3);
        List<Row> rows = new ArrayList<>();
        List<String> objects = new ArrayList<>();
        List<String> names =
                new ArrayList<>(List.of("id", "userName", "i", "userNames", "a name that goes beyond three words"));
        String space = "";
        for (int id = 0; id < 9000; id++) {
            if (random.nextInt(4) == 0) {
                Collections.shuffle(names, random);
                space = List.of("", "", " ", document ? "\n  " : "\t ").get(random.nextInt(4));
            }
            Row row = new Row(id, random.nextInt(9) == 0 ? null : "u" + id);
            StringJoiner object = new StringJoiner("," + space, "{" + space, "}");
            for (String name : names) {
                String value = name.equals("id") ? "" + id : name.equals("userName") ? "'u" + id + "'" : "{'id':-1}";
                if (row.userName() != null || !name.equals("userName")) {
                    object.add("'" + name + "':" + space + (random.nextInt(9) == 0 ? " " : "") + value);
                }
            }
            rows.add(row);
            objects.add(object.toString());
        }

        assertThat(read(Row.class, document ? "[" + String.join(",", objects) + "]" : String.join("\n", objects)))
                .isEqualTo(rows);
    }

    @Test
    void longNamesAreToldApartByTheirEnds() throws IOException {
        record Sizes(Integer theSizeOfTheParcelAsDeclaredA, Integer theSizeOfTheParcelAsDeclaredB) {}
        String first = "{'theSizeOfTheParcelAsDeclaredA':1}\n";

        assertThat(read(Sizes.class, first + first + "{'theSizeOfTheParcelAsDeclaredB':2}\n{}\n{}\n" + first))
                .containsExactly(
                        new Sizes(1, null),
                        new Sizes(1, null),
                        new Sizes(null, 2),
                        new Sizes(null, null),
                        new Sizes(null, null),
                        new Sizes(1, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "[]"})
    void aFileMayHaveNoRows(String json) throws IOException {
        assertThat(read(Row.class, json)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'id':2", "{'id':2} 3", "{'id':2},", "null", "[2]", "{'id':2,'id':3}", "{}", "id"})
    void aBadLineStopsTheJobOrIsDiverted(String bad) throws IOException {
        Path file = save("rows.json", "{'id':1,'userName':'a'}\n\n" + bad + "\n{'id':4}\n");

        assertThatThrownBy(() -> context.read(file, JsonLines.of(Row.class)).count())
                .hasMessageContainingAll("rows.json, line 3, column", "LayoutTest.java");
        assertThat(diverting(file).collect()).containsExactly(new Row(1, "a"), new Row(4, null));
        assertThat(rejects()).extracting(Reject::text).containsExactly(bad.replace('\'', '"'));
    }

    @Test
    void anArrayGoesOnAfterABadItemButNotAfterBadSyntax() throws IOException {
        Path file = save("rows.json", "[{'id':1,'userName':'a'},\n{'id':[[2]],'x':{}},\n7,[8],{},{'id':4}]");
        assertThat(diverting(file).map(Row::id).collect()).containsExactly(1, 4);
        assertThat(rejects()).hasSize(4).first().isEqualTo(new Reject("line 2, column 7 (id)", ""));

        assertThatThrownBy(() -> read(Row.class, "[{'id':1,'userName':'a'},\n{'id':2}"))
                .hasMessageContainingAll("line 2", "Check that the file is whole");
    }

    @Test
    void aLargeFileIsSplitByLinesAndKeepsItsLineNumbers() throws IOException {
        List<String> lines = IntStream.range(0, 60_000)
                .mapToObj(id -> "{'id':" + id + ",'userName':'" + "x".repeat(id % 300) + "'}")
                .collect(Collectors.toList());
        Path array = save("array.json", "[" + String.join(",\n", lines) + "]");
        lines.set(59_000, "oops");
        Path file = save("rows.json", String.join("\r\n", lines));

        Pipe<Row> rows = diverting(file);
        assertThat(rows.numPartitions()).isGreaterThan(1);
        assertThat(rows.map(Row::id).collect())
                .isEqualTo(IntStream.range(0, 60_000)
                        .filter(id -> id != 59_000)
                        .boxed()
                        .toList());
        assertThat(rejects().get(0).place()).startsWith("line 59001,");
        assertThatThrownBy(() -> context.read(file, JsonLines.of(Row.class)).count())
                .hasMessageContaining("line 59001,");
        assertThat(context.read(array, JsonLines.of(Row.class)).map(Row::id).collect())
                .isEqualTo(IntStream.range(0, 60_000).boxed().toList());
    }

    @Test
    void aComponentThatNoFileMentionsIsAnErrorUnlessItIsOptional() throws IOException {
        record Lenient(int id, Optional<String> userName) {}
        record Outer(List<Row> rows) {}
        Path parts = save("parts/a.json", "{'id':1,'usr':'a'}\n").getParent();

        assertThatThrownBy(() -> context.read(parts, JsonLines.of(Row.class)).count())
                .hasMessageContainingAll("userName of the record Row", "\"id\", \"usr\"");
        assertThatThrownBy(() -> read(Outer.class, "{'rows':[{'id':1}]}")).hasMessageContaining("userName");
        assertThat(context.read(parts, JsonLines.of(Lenient.class)).collect())
                .containsExactly(new Lenient(1, Optional.empty()));

        save("parts/b.json", "{'id':2}\n{'id':3,'userName':'c'}\n");
        assertThat(context.read(parts, JsonLines.of(Row.class))
                        .map(Row::userName)
                        .collect())
                .containsExactly(null, null, "c");
    }

    @Test
    void aDirectoryFillsWhatARowLacks() throws IOException {
        record Dated(int id, LocalDate day) {}
        save("day=2024-02-29/a.json", "{'id':1}");
        save("day=__HIVE_DEFAULT_PARTITION__/a.json", "{'id':2}");

        assertThat(context.read(directory, JsonLines.of(Dated.class)).collect())
                .containsExactly(new Dated(1, LocalDate.of(2024, 2, 29)), new Dated(2, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n{\"id\":1,\"userName\":\"\u00e9\"}", "[\n{\"id\":1,\"userName\":\"\u00e9\"}]"})
    void anotherEncodingMustBeNamed(String json) throws IOException {
        Path file = Files.writeString(directory.resolve("rows.json"), json, ISO_8859_1);

        assertThatThrownBy(() -> context.read(file, JsonLines.of(Row.class)).count())
                .hasMessageContainingAll("line 2", "encoding");
        assertThat(context.read(
                                file,
                                JsonLines.of(Row.class),
                                FileOptions.defaults().encoding(ISO_8859_1))
                        .collect())
                .containsExactly(new Row(1, "\u00e9"));
    }

    @Test
    void nestingAndNumbersHaveLimits() throws IOException {
        String start = "{'id':1,'userName':'a','x':";
        assertThat(read(Row.class, start + "[".repeat(499) + "]".repeat(499) + "}"))
                .hasSize(1);
        assertThatThrownBy(() -> read(Row.class, start + "[".repeat(100_000)))
                .hasMessageContainingAll("nesting", "(500), which is the limit");
        assertThatThrownBy(() -> read(Row.class, start + "1".repeat(10_001) + "}"))
                .hasMessageContaining("(10000), which is the limit");
    }

    private Pipe<Row> diverting(Path file) {
        return context.read(
                file, JsonLines.of(Row.class), FileOptions.defaults().rejectsTo(directory.resolve("rejects.csv")));
    }

    private List<Reject> rejects() {
        return context.read(directory.resolve("rejects.csv"), Csv.of(Reject.class))
                .collect();
    }
}
