package dev.windrow.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.benchmarks.data.DataCache;
import dev.windrow.benchmarks.job.Contender;
import dev.windrow.benchmarks.job.Job;
import dev.windrow.benchmarks.job.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AgreementTest {
    /** Enough for every TPC-H query to have rows. */
    private static final long ROWS = 200_000;

    @TempDir
    static Path cache;

    @TempDir
    Path scratch;

    /** The command would have to be built first. */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.MATCH_NONE,
            names = {"CONVERT.*", "COUNT_ROWS", "HEAD", "SCHEMA"})
    void everyEngineGivesDuckDbsAnswer(Job job) throws Exception {
        Trial trial = new Trial(job, new DataCache(cache).provide(job.inputs(), ROWS), scratch.resolve("output"), 2);

        long expected = digest(Engine.DUCKDB, trial);

        assertThat(expected).as("the digest of no rows").isNotZero();
        assertThat(digest(Engine.WINDROW, trial)).as("Windrow").isEqualTo(expected);
        if (Engine.STREAMS.runs(job.suite())) {
            assertThat(digest(Engine.STREAMS, trial)).as("streams").isEqualTo(expected);
        }
    }

    private static long digest(Engine engine, Trial trial) throws Exception {
        try (Contender contender = engine.start(trial)) {
            return ForkedMain.once(contender, trial).digest();
        }
    }
}
