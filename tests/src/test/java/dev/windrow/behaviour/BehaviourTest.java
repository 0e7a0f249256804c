package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives each test a context and a directory, and checks that it leaves no spill files. Functions may run in other
 * JVMs, so they must not capture the test object, and they report through counters, results or files.
 */
@Timeout(120)
public abstract class BehaviourTest {
    /** So small that a few thousand rows spill. */
    public static final long TINY_MEMORY = 32 * 1024;

    @TempDir
    protected Path directory;

    @TempDir
    protected Path spills;

    protected Context ctx;

    @BeforeEach
    void openContext() {
        ctx = builder().build();
    }

    @AfterEach
    void closeContext() {
        ctx.close();
        assertThat(spills).isEmptyDirectory();
    }

    protected Context.Builder builder() {
        return Engines.builder().tempDirectory(spills);
    }

    /** Replaces {@link #ctx} with a context that has other settings. */
    protected void reopen(UnaryOperator<Context.Builder> settings) {
        ctx.close();
        ctx = settings.apply(builder()).build();
    }
}
