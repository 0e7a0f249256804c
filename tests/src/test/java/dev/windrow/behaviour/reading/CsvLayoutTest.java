package dev.windrow.behaviour.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.io.Csv;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutTest extends ReadingTest {
    private static final Csv<Item> ITEMS = Csv.of(Item.class);

    record Item(int itemId, String name) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "itemId,name\n1,\"a, b\"\n2,c\n",
                "\uFEFFITEM_ID,Name \r\n1,\"a, b\"\r\n2,c",
                "name;extra;Item ID\ra, b;?;1\rc;;2\r",
                "item id\tname\n1\ta, b\n2\tc\n",
                "item-id|name|\n1|a, b|\n2|c\n",
                "itemId,name\n1,\"a, b\",\n2,c,\n",
                ",itemId,name\n0,1,\"a, b\"\n1,2,c\n",
                "\"item\nid\";\"name\"\n\"1\";\"a, b\"\n\"\";\"\"\n\"2\";\"c\"\n",
                "itemId, \"name\"\n1, \"a, b\" \n 2 , c \n",
                "\"Stock\" as of 1 May, by name\n\nsep=;\nitemId;name\n\n1;a, b\n  \n;\n2;c\n;;;\n\n"
            })
    void theSameTableHoweverItIsSaved(String text) {
        assertThat(csv(ITEMS, text).collect()).containsExactly(new Item(1, "a, b"), new Item(2, "c"));
    }

    @Test
    void spacesAndQuotesInTextAreKeptUnlessTold() {
        String text = "itemId,name\n 1 , a \n2,5\" nail\n";
        assertThat(csv(ITEMS, text).collect()).containsExactly(new Item(1, " a "), new Item(2, "5\" nail"));
        assertThat(csv(ITEMS.trim(), text).collect()).startsWith(new Item(1, "a"));
        String tabs = "itemId\tname\n1\t\"Hay\" she said\n2\t\"\n3\t🐀\n";
        assertFails(csv(ITEMS, tabs), "line 2, column 2 (name)", "noQuotes()");
        assertThat(csv(ITEMS.noQuotes(), tabs).collect())
                .containsExactly(new Item(1, "\"Hay\" she said"), new Item(2, "\""), new Item(3, "🐀"));
    }

    @Test
    void withoutAHeaderColumnsGoByPosition() {
        assertThat(csv(ITEMS.noHeader(), "\n1|a|\n2|b|\n").collect())
                .containsExactly(new Item(1, "a"), new Item(2, "b"));
        assertThat(csv(ITEMS.noHeader().delimiter('§'), "1§a,b\n").collect()).containsExactly(new Item(1, "a,b"));
        assertFails(csv(ITEMS.noHeader(), "1,Smith, Jo\n"), "line 1", "3 cells");
        assertFails(csv(ITEMS, "1,a\n2,b\n"), "itemId, name", "\"1\", \"a\"", "noHeader()");
    }

    @Test
    void backslashesEscapeWhereOnlyThatMakesSense() {
        String rows = "1,\"say \\\"hi\\\"\"\n2,\"a,\\\\\"\n3,b\\\\\n";
        List<Item> items = List.of(new Item(1, "say \"hi\""), new Item(2, "a,\\"), new Item(3, "b\\\\"));
        assertThat(csv(ITEMS, "itemId,name\n" + rows).collect()).isEqualTo(items);
        assertThat(csv(ITEMS.noHeader(), rows).collect()).isEqualTo(items);
        assertFails(csv(ITEMS.noHeader().escape('"'), rows), "line 1", "escape('\\\\')");
        assertThat(csv(ITEMS.noHeader(), "1,\"C:\\\"\n2,\"\\\\host\"\n").collect())
                .containsExactly(new Item(1, "C:\\"), new Item(2, "\\\\host"));

        Path out = directory.resolve("out.csv");
        ctx.parallelize(items).write(out, ITEMS.noHeader().escape('\\'));
        assertThat(out).hasContent(rows);
    }

    @Test
    void twoBackslashesInAFileOfSparksAreOneOrAnError() {
        String name = "part-00000-587fd8e8-61e0-4cd7-8882-37251353551e-c000.csv";
        String row = "1,\"a,\\\\b\"\n";
        Csv<Item> format = ITEMS.noHeader();
        assertThat(ctx.read(file(name, row), format).collect()).containsExactly(new Item(1, "a,\\b"));
        assertThat(ctx.read(file(name, row + "2,\"5\"\"\"\n"), format).collect())
                .startsWith(new Item(1, "a,\\\\b"));

        Path late = file(name, ("2," + "x".repeat(1000) + "\n").repeat(2000) + row);
        assertFails(ctx.read(late, format), "line 2001, column 2", "escape('\\\\')", "escape('\"')");
        assertThat(ctx.read(late, format.escape('\\')).collect()).endsWith(new Item(1, "a,\\b"));
        assertThat(ctx.read(late, format.escape('"')).collect()).endsWith(new Item(1, "a,\\\\b"));
    }

    @Test
    void withoutAHeaderADecimalCommaIsNotTakenForTheSeparator() {
        record Reading(String city, double degrees) {}
        Csv<Reading> format = Csv.of(Reading.class).noHeader();
        assertFails(csv(format, "Hamburg;12,5\n"), "line 1", "delimiter(");
        assertThat(csv(format.delimiter(';'), "Hamburg;12,5\n").collect())
                .containsExactly(new Reading("Hamburg", 12.5));
        assertThat(csv(format, "Hamburg;Altona,5\n").collect()).containsExactly(new Reading("Hamburg;Altona", 5));

        Path out = directory.resolve("out.csv");
        ctx.parallelize(List.of(new Reading("Hamburg;12", 5))).write(out, format);
        assertThat(ctx.read(out, format).collect()).containsExactly(new Reading("Hamburg;12", 5));
    }

    @Test
    void aFileWithoutRowsIsEmpty() {
        for (String text : List.of("", "\uFEFF", "\r\n \n", "itemId,name", "itemId,name\n,\n")) {
            assertThat(csv(ITEMS, text).collect()).isEmpty();
        }
    }

    @Test
    void aWrongHeaderListsWhatTheFileHas() {
        assertFails(
                csv(ITEMS, "Stock\nitem_id;title\n1;a\n"), "line 2", "no column for name", "\"item_id\", \"title\"");
        assertFails(csv(ITEMS, "itemId,Name,NAME\n1,a,b\n"), "in.csv", "\"Name\", \"NAME\"");
        assertThat(csv(ITEMS, "itemId,Name,name\n1,a,b\n").collect()).containsExactly(new Item(1, "b"));
    }

    @Test
    void aMalformedRowIsAnError() {
        assertFails(csv(ITEMS, "itemId,name\n1,a\n2"), "line 3", "1 cell,", "cut off");
        assertFails(csv(ITEMS, "itemId,name\n1,Smith, Jo\n"), "line 2", "3 cells", "quotes");
        assertFails(csv(ITEMS, "itemId,name,note\n1,a,\n2,Smith, Jo,\n"), "line 3", "4 cells");
        assertFails(csv(ITEMS, "itemId,name\n1,\"a\n2,b\n"), "line 2, column 2 (name)", "never closed");
        assertFails(csv(ITEMS, "itemId, name\n1, \"a\" \"b\"\n"), "line 2", "follows the quote");
        assertFails(csv(ITEMS, "itemId,name\n,a\n"), "line 2, column 1 (itemId)", "Optional", "\"itemId\", \"name\"");
    }

    @Test
    void nullsAndOptionals() {
        record Row(String text, Integer number, Optional<String> maybe, OptionalInt count) {}
        String text =
                "text,number,maybe,count\n,1,,\n\"\",\"\",\"\", \n\\N,\\N,\\N,\\N\n\"\\N\",NA,NA,2\n\"NA\",,x,NA\n";
        assertFails(csv(Csv.of(Row.class), text), "line 5", "\"NA\"", "nullValues(");
        assertThat(csv(Csv.of(Row.class).nullValues("NA"), text).collect())
                .containsExactly(
                        new Row(null, 1, Optional.empty(), OptionalInt.empty()),
                        new Row("", null, Optional.of(""), OptionalInt.empty()),
                        new Row(null, null, Optional.empty(), OptionalInt.empty()),
                        new Row("\\N", null, Optional.empty(), OptionalInt.of(2)),
                        new Row("NA", null, Optional.of("x"), OptionalInt.empty()));
    }

    @Test
    void aFormatThatCannotWorkIsRefusedAtTheCall() {
        record Nested(List<String> tags) {}
        assertThatThrownBy(() -> Csv.of(Nested.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("Nested.tags");
        assertThatThrownBy(() -> Csv.of(String.class)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> ITEMS.delimiter('"')).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> ITEMS.datePattern("{")).isInstanceOf(IllegalArgumentException.class);
    }
}
