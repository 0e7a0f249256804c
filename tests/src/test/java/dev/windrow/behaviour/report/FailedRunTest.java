package dev.windrow.behaviour.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.windrow.Pipe;
import dev.windrow.RunReport;
import dev.windrow.behaviour.BehaviourTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FailedRunTest extends BehaviourTest {
    private Pipe<Long> failingAfterAShuffle() {
        return ctx.range(100).groupBy(n -> n % 7).count().map((key, count) -> count / key);
    }

    @Test
    void theReportEndsWithTheStageThatFailed() throws IOException {
        Throwable thrown = catchThrowable(failingAfterAShuffle()::collect);

        RunReport report = ctx.lastRun();
        assertThat(report.failure()).contains(thrown.getMessage());
        assertThat(report.stages()).extracting(RunReport.Stage::failed).containsExactly(false, true);
        assertThat(report.stages().get(1).inputs()).containsExactly(1);
        assertThat(report.stages().get(1).steps()).anyMatch(step -> step.startsWith("map at FailedRunTest.java:"));
        assertThat(report.toString()).contains("failed after", "100 rows in", ", failed\n", "/ by zero");

        Path page = directory.resolve("run.html");
        report.writeHtml(page);
        assertThat(Files.readString(page)).contains("<rect class=\"failed\"", "/ by zero");
    }

    @Test
    void aStreamAndALimitReportTheirFailedStageToo() {
        Pipe<Long> failing = failingAfterAShuffle();
        Runnable stream = () -> {
            try (Stream<Long> rows = failing.stream()) {
                rows.forEach(row -> {});
            }
        };
        for (Runnable action : List.of(stream, () -> failing.take(50))) {
            Throwable thrown = catchThrowable(action::run);

            assertThat(ctx.lastRun().failure()).contains(thrown.getMessage());
            assertThat(ctx.lastRun().stages())
                    .extracting(RunReport.Stage::failed)
                    .endsWith(true)
                    .containsOnlyOnce(true);
        }
    }

    @Test
    void aFailureOutsideTheStagesBlamesNone() {
        Throwable thrown = catchThrowable(ctx.textFile(directory.resolve("absent"))::count);

        assertThat(ctx.lastRun().failure()).contains(thrown.getMessage());
        assertThat(ctx.lastRun().stages()).isEmpty();

        ctx.range(3).count();
        assertThat(ctx.lastRun().failure()).isEmpty();
    }
}
