package dev.windrow.behaviour.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Counter;
import dev.windrow.Keyed;
import dev.windrow.WindrowException;
import dev.windrow.behaviour.BehaviourTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PageTest extends BehaviourTest {
    private String page() throws IOException {
        Path file = directory.resolve("reports/run.html");
        ctx.lastRun().writeHtml(file);
        return Files.readString(file);
    }

    @Test
    void drawsEachStageWithItsLinesAndFetchesNothing() throws IOException {
        Keyed<Long, Long> counts = ctx.range(100).groupBy(n -> n % 7).count();
        counts.outerJoin(ctx.range(5).groupBy(n -> n)).collect();

        String page = page();
        String graph = page.substring(page.indexOf("<svg"), page.indexOf("</svg>"));
        assertThat(graph.split("<rect", -1)).hasSize(3 + 1);
        assertThat(graph.split("class=\"edge\"", -1)).hasSize(2 + 1);
        assertThat(graph).containsPattern("outerJoin at PageTest.java:\\d+");
        assertThat(page).contains("Timeline").doesNotContain("http:", "https:", "src=", "url(", "<script");
    }

    @Test
    void usersTextStaysText() throws IOException {
        String text = "<b x=\"'\">&%s\u001b\ud800";
        Counter counter = ctx.counter(text);
        ctx.range(3)
                .filter(n -> {
                    counter.add(1);
                    return true;
                })
                .named(text)
                .count();

        assertThat(page())
                .doesNotContain("<b ", "\u001b")
                .contains("&lt;b x=&quot;&#39;&quot;&gt;&amp;%s\\u001b\\ud800");
    }

    @Test
    void aFileThatCannotBeWrittenIsNamed() {
        ctx.range(3).count();

        assertThatThrownBy(() -> ctx.lastRun().writeHtml(directory))
                .isInstanceOf(WindrowException.class)
                .hasMessageContaining(directory.toString());
    }
}
