package dev.windrow.behaviour.report;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.windrow.Pipe;
import dev.windrow.Progress;
import dev.windrow.ProgressListener;
import dev.windrow.behaviour.BehaviourTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest extends BehaviourTest {
    @Test
    void aLongActionTellsItsShareAndThenEnds() {
        List<Progress> updates = new ArrayList<>();
        List<Integer> ends = new ArrayList<>();
        Path gate = directory.resolve("gate");
        reopen(settings -> settings.threads(2).progress(new ProgressListener() {
            @Override
            public void update(Progress progress) {
                updates.add(progress);
                if (progress.shareDone() > 0) {
                    gate.toFile().mkdir();
                }
            }

            @Override
            public void end() {
                ends.add(updates.size());
            }
        }));

        assertThat(heldAtTheLastRow(gate).count()).isEqualTo(1_000_000);

        Progress last = updates.get(updates.size() - 1);
        assertThat(ends).containsExactly(updates.size());
        assertThat(last.action()).startsWith("count at ProgressTest.java:");
        assertThat(last.stage()).isEqualTo(1);
        assertThat(last.rows()).isPositive();
        assertThat(last.shareDone()).isCloseTo(last.rows() / 1e6, within(1e-6));
        assertThat(last.timeLeft()).isPresent();
    }

    @Test
    void aListenerThatThrowsStopsTheAction() {
        IllegalStateException enough = new IllegalStateException("enough");
        reopen(settings -> settings.progress(progress -> {
            throw enough;
        }));

        assertThatJobFails(heldAtTheLastRow(directory.resolve("gate"))::count).hasCause(enough);
    }

    @Test
    void aListenerMayCloseTheContext() {
        reopen(settings -> settings.progress(progress -> ctx.close()));

        assertThatJobFails(heldAtTheLastRow(directory.resolve("gate"))::count)
                .hasMessageContaining("context was closed");
    }

    private Pipe<Long> heldAtTheLastRow(Path gate) {
        return ctx.range(0, 1_000_000, 1, 8).map(n -> {
            while (n == 999_999 && !Files.exists(gate)) {
                Thread.sleep(10);
            }
            return n;
        });
    }
}
