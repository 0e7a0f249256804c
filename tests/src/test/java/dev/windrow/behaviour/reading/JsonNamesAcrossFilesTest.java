package dev.windrow.behaviour.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Pipe;
import dev.windrow.json.JsonLines;
import org.junit.jupiter.api.Test;

class JsonNamesAcrossFilesTest extends ReadingTest {
    private static final String BOTH = "{\"_rev\": \"7-f3\", \"rev\": \"B\"}\n";
    private static final String MARKED = "{\"_rev\": \"2-0a\"}\n";
    private static final String EXACT = "{\"rev\": \"C\"}\n";

    record Drawing(String rev) {}

    private Pipe<String> revisions(String first, String second) {
        file("in/1.jsonl", first);
        file("in/2.jsonl", second);
        return ctx.read(directory.resolve("in"), JsonLines.of(Drawing.class)).map(Drawing::rev);
    }

    @Test
    void aNameThatOneFileShowsToBeAnotherMemberFillsNothingInTheNext() {
        assertFails(revisions(BOTH, MARKED), "2.jsonl", "has \"_rev\"", "begins with \"rev\"");
        assertFails(revisions(MARKED, BOTH), "2.jsonl", "has \"rev\"", "begins with \"_rev\"");
    }

    @Test
    void aMarkedNameDoesNotStandInForOneThatAnotherFileHas() {
        assertFails(revisions(EXACT, MARKED), "2.jsonl", "has \"_rev\"", "begins with \"rev\"");
        assertFails(revisions(MARKED, EXACT), "2.jsonl", "has \"rev\"", "begins with \"_rev\"");
        assertThat(revisions(EXACT, MARKED + BOTH).collect()).containsExactly("C", null, "B");
    }

    record Change(Drawing from, Drawing to) {}

    @Test
    void eachPlaceOfARecordHasItsOwnName() {
        String row = "{\"from\": {\"rev\": \"A\"}, \"to\": {\"_rev\": \"B\"}}";
        file("in/1.jsonl", row);
        file("in/2.jsonl", row);
        assertThat(ctx.read(directory.resolve("in"), JsonLines.of(Change.class))
                        .distinct()
                        .collect())
                .containsExactly(new Change(new Drawing("A"), new Drawing("B")));
    }

    @Test
    void filesThatAgreeAreRead() {
        assertThat(revisions(MARKED + BOTH, EXACT).collect()).containsExactly(null, "B", "C");
        assertThat(revisions(MARKED, MARKED).collect()).containsExactly("2-0a", "2-0a");
        assertThat(revisions(BOTH, EXACT).collect()).containsExactly("B", "C");
        assertThat(revisions(BOTH, MARKED + BOTH).collect()).containsExactly("B", null, "B");
    }
}
