package dev.windrow.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Documents of a few megabytes, which are cut for the threads. */
class DocumentTest extends JsonFixture {
    private static final String[] TEXTS = {"}", "},{", "]", "[{", "\"", "\\", "\\\\\"}", "é", "🌱", "//", "plain words"
    };

    record Note(int id, String text, List<Note> replies) {}

    private static Note note(int id, Random random, int replies) {
        StringBuilder text = new StringBuilder();
        random.ints(id == 77 ? 100_000 : 20, 0, TEXTS.length).forEach(piece -> text.append(TEXTS[piece]));
        return new Note(id, text.toString(), replies == 0 ? List.of() : List.of(note(-id, random, replies - 1)));
    }

    private static String json(Note note, String space) {
        return "{" + space + "'id'" + space + ":" + note.id() + ",'text':" + space + "'"
                + note.text().replace("\\", "\\\\").replace("\"", "\\\"") + "'," + space + "'replies':["
                + (note.replies().isEmpty() ? "" : json(note.replies().get(0), space)) + "]"
                + (note.id() % 1000 == 999 ? "," : "") + space + "}";
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"[|,|]|", "[|,|]|~  ", "|~||~", "[|],~[|]|"})
    void everyLayoutIsCutBetweenItsRows(String open, String between, String close, String space) throws IOException {
        Random random = new Random(1);
        List<Note> notes = new ArrayList<>();
        StringJoiner json =
                new StringJoiner(between.replace(",~", ""), open == null ? "" : open, close == null ? "" : close);
        for (int id = 0; id < 12_000; id++) {
            notes.add(note(id, random, id % 3));
            json.add(json(notes.get(id), space == null ? "" : space));
        }

        assertThat(read(Note.class, json.toString().replace("~", "\r\n\t"))).isEqualTo(notes);
        assertThat(context.lastRun().stages().get(0).tasks()).isGreaterThan(2);
    }

    @Test
    void aCommentDoesNotMisleadTheCuts() throws IOException {
        String row = "{'id':1,'text':'" + "x".repeat(500) + "','replies':[{'id':2,'text':'','replies':[]}]},\n";
        List<Note> notes = read(Note.class, "[" + row.repeat(2500) + "/* } ] */" + row.repeat(4000) + "]");

        assertThat(notes).hasSize(6500).allMatch(note -> note.id() == 1);
    }

    @Test
    void aLateFaultHasItsLineAndColumn() {
        String row = "{'id':1,'text':'🌱" + "é".repeat(500) + "','replies':[]},";
        String rows = row.repeat(3000);

        assertThatThrownBy(() -> read(Note.class, "\uFEFF[" + rows + "{'id':[]}]"))
                .hasMessageContaining("line 1, column " + (rows.length() + 8) + " (id)");
        assertThatThrownBy(() -> read(Note.class, "[" + (row + "\r\n").repeat(3000) + "{\n  'id':[]}]"))
                .hasMessageContaining("line 3002, column 8 (id)");
        assertThatThrownBy(() -> read(Note.class, "[" + rows)).hasMessageContaining("Check that the file is whole");
    }
}
