package dev.windrow.behaviour.lifting;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import dev.windrow.behaviour.Witness;
import dev.windrow.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A flatMap that splits text runs on batches, and gives what {@code String.split} gives. */
class SplitTest extends BehaviourTest {
    private static final String[] PARTS = {
        " ", " ", ",", ", ", "\t", "|", ".", "a", "aa", "B", "7", "_", "é", "→", "\u00A0", "😀", "𝒜", "+", "\\"
    };

    private record Note(long id, String text) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private static List<String> texts() {
        Random random = new Random(14);
        List<String> texts = new ArrayList<>();
        while (texts.size() < 1500) {
            StringBuilder text = new StringBuilder();
            for (int parts = random.nextInt(9); parts > 0; parts--) {
                text.append(PARTS[random.nextInt(PARTS.length)]);
            }
            texts.add(text.toString());
        }
        return texts;
    }

    private Pipe<String> lines(List<String> texts) throws IOException {
        return ctx.textFile(Files.write(directory.resolve("lines.txt"), texts));
    }

    /** Every seventh text is null. */
    private List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        for (String text : texts()) {
            notes.add(new Note(notes.size(), notes.size() % 7 == 6 ? null : text));
        }
        return notes;
    }

    private Pipe<Note> stored(List<Note> notes) {
        Path file = directory.resolve("notes.parquet");
        ctx.parallelize(notes, 1).write(file, Parquet.of(Note.class));
        return ctx.read(file, Parquet.of(Note.class));
    }

    private static <T> void check(Pipe<T> pipe, List<T> rows, Fn<T, List<String>> function, boolean read)
            throws Exception {
        List<String> expected = new ArrayList<>();
        for (T row : rows) {
            expected.addAll(function.apply(row));
        }
        Pipe<String> pieces = pipe.flatMap(function);
        assertThat(pieces.collect()).isEqualTo(expected);
        assertThat(pieces.explain().contains("opaque")).isEqualTo(!read);
    }

    @Test
    void literalsAndClassesSplitAsJavaDoes() throws Exception {
        List<String> texts = texts();
        Pipe<String> lines = lines(texts);
        List<String> separators = List.of(
                " ",
                ", ",
                "aa",
                "a+",
                "\\|",
                "\\.",
                "\\\\",
                "a\\+",
                "\t",
                "\\t",
                "→",
                "é+",
                "\\s",
                "\\s+",
                "\\W+",
                "\\h",
                "[ ,.]+",
                "[^a-z]",
                "[^\\p{L}\\d]+",
                "\\P{L}+",
                "[😀a]",
                "[\\]a]");
        for (int i = 0; i < separators.size(); i++) {
            String regex = separators.get(i);
            int limit = i % 3 == 0 ? -1 : 0;
            check(lines, texts, line -> Arrays.asList(line.split(regex, limit)), true);
        }
    }

    @Test
    void otherSplitsAreCalled() throws Exception {
        List<String> texts = texts();
        Pipe<String> lines = lines(texts);
        for (String regex : List.of("", "|", "\\s*", "a|B", "\\b")) {
            check(lines, texts, line -> List.of(line.split(regex)), false);
        }
        check(lines, texts, line -> List.of(line.split(" ", 2)), false);
        check(lines, texts, line -> List.of(line.length() > 3 ? line.split(" ") : line.split(",")), false);
    }

    @Test
    void aFunctionMayChooseAndChangeItsText() throws Exception {
        List<Note> notes = notes();
        Pipe<Note> pipe = stored(notes);
        check(
                pipe,
                notes,
                note -> note.text() == null ? List.of() : List.of(note.text().split(" ")),
                true);
        check(
                pipe,
                notes,
                note -> {
                    if (note.text() == null || note.id() % 3 == 0) {
                        return Collections.emptyList();
                    }
                    String[] words = note.text().toLowerCase(Locale.ROOT).split("\\W+");
                    return Arrays.asList(words);
                },
                true);
        check(pipe, notes, note -> List.of((note.id() % 2 == 0 ? note.text() + ",x" : "y,").split(",")), true);
        // This cuts some surrogate pairs in two.
        check(pipe, notes, note -> List.of((note.text() + "a b").substring(1).split(" ")), true);
    }

    @Test
    void streamsOfPiecesAreCountedAndKeepTheirKeys() {
        List<Note> notes = notes();
        Map<String, Long> counts = new HashMap<>();
        List<Pair<Long, String>> keyed = new ArrayList<>();
        for (Note note : notes) {
            for (String word : note.text() == null ? new String[0] : note.text().split(" ")) {
                counts.merge(word, 1L, Long::sum);
                keyed.add(new Pair<>(note.id(), word));
            }
        }
        Pipe<Note> pipe = stored(notes);
        Pipe<String> words = pipe.flatMapStream(note ->
                note.text() == null ? Stream.empty() : Arrays.stream(note.text().split(" ")));

        assertThat(words.explain()).doesNotContain("opaque");
        assertThat(words.groupBy(word -> word).count().toMap()).isEqualTo(counts);
        assertThat(pipe.groupBy(Note::id, Note::text)
                        .flatMapValues(text -> text == null ? List.<String>of() : List.of(text.split(" ")))
                        .collect())
                .containsExactlyInAnyOrderElementsOf(keyed);
    }

    @Test
    void thePiecesOfALongTextShareItAsInTheFunction() {
        List<Note> notes = new ArrayList<>();
        while (notes.size() < 6) {
            notes.add(new Note(notes.size(), notes.size() == 2 ? null : ("é" + notes.size() + " ").repeat(600)));
        }
        Pipe<Pair<String, String>> words = stored(notes)
                .flatMapStream(
                        note -> Arrays.stream((note.text() + "!").split(" ")).map(word -> Pair.of(word, note.text())));

        // A copy for each piece would take memory by the square of the length.
        List<Integer> identities = words.map(new Witness<Pair<String, String>>(ctx))
                .map(word -> System.identityHashCode(word.second()))
                .collect();
        assertThat(ctx.counter("from kernels").value()).isPositive();
        assertThat(new HashSet<>(identities)).hasSizeLessThanOrEqualTo(notes.size());
        assertThat(words.groupBy(Pair::second).count().toMap())
                .hasSize(notes.size())
                .containsEntry(null, 1L)
                .containsEntry(notes.get(5).text(), 601L);
    }

    @Test
    void longSubstringsForEachPieceAreNotAllMadeAtOnce() throws IOException {
        Pipe<String> tails = lines(List.of("ab ".repeat(1500)))
                .flatMapStream(line -> Arrays.stream(line.split(" ")).map(word -> line.substring(word.length())));

        assertThat(tails.map(new Witness<String>(ctx)).distinct().collect()).containsExactly(" " + "ab ".repeat(1499));
        assertThat(ctx.counter("from kernels").value()).isZero();
    }

    @Test
    void norAreThePiecesOfALongTextThatRowsShare() throws IOException {
        String text = "x".repeat(5000) + ",a".repeat(999);
        Pipe<String> pieces = lines(List.of(text))
                .flatMapStream(line -> Arrays.stream(line.split(",")).map(word -> line))
                .flatMap(line -> List.of(line.split(";")));

        assertThat(pieces.map(new Witness<String>(ctx))
                        .groupBy(piece -> piece)
                        .count()
                        .toMap())
                .isEqualTo(Map.of(text, 1000L));
        assertThat(ctx.counter("from kernels").value()).isZero();
    }

    @Test
    void aNullTextStillFailsTheJob() {
        Pipe<String> words = stored(notes()).flatMap(note -> List.of(note.text().split(" ")));

        assertThatJobFails(words::count).hasRootCauseInstanceOf(NullPointerException.class);
    }

    @Test
    void aBatchWithVeryManyPiecesIsReplayed() throws IOException {
        Pipe<String> lines = lines(List.of("a ".repeat(300_000), "b c"));

        assertThat(lines.flatMap(line -> List.of(line.split(" "))).count()).isEqualTo(300_002);
    }
}
