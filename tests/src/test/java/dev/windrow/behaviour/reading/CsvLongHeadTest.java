package dev.windrow.behaviour.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.io.Csv;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLongHeadTest extends ReadingTest {
    record Note(int id, String text) {}

    @ParameterizedTest
    @ValueSource(strings = {"abcdefg", "abcdefé", "語語語語語語語"})
    void anEscapeAtTheEndOfTheHeadCountsHoweverManyBytesComeBeforeIt(String text) {
        String rows = ("1," + text + "\n").repeat(6500);
        List<Note> notes = ctx.read(
                        file("a.csv", "id,text\n" + rows + "2,\"a \\\"b\\\"\"\n" + rows), Csv.of(Note.class))
                .collect();

        assertThat(notes).hasSize(13_001).containsOnly(new Note(1, text), new Note(2, "a \"b\""));
    }
}
