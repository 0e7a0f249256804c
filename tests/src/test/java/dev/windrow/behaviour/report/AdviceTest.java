package dev.windrow.behaviour.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Grouped;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AdviceTest extends BehaviourTest {
    static final class Legacy implements Serializable {}

    @Test
    void aLostCombiner() {
        Grouped<Long, Long> groups = ctx.range(20_000).groupBy(n -> n % 100);

        groups.reduceLeft(Long::sum).collect();
        assertThat(ctx.lastRun().advice())
                .singleElement()
                .asString()
                .startsWith("reduceLeft at AdviceTest.java:")
                .contains("no combiner", "all 20,000 rows", "gave 100.");

        groups.reduce(Long::sum).collect();
        assertThat(ctx.lastRun().advice()).isEmpty();
        groups.sortBy(n -> -n).reduceLeft(Long::sum).collect();
        assertThat(ctx.lastRun().advice()).isEmpty();
    }

    @Test
    void aHotKey() {
        ctx.range(20_000).groupBy(n -> n % 2 == 0 ? -1 : n).drop(1).collect();

        assertThat(ctx.lastRun().advice())
                .singleElement()
                .asString()
                .startsWith("drop at AdviceTest.java:")
                .contains("hot key: 50% of its 20,000 rows");
    }

    @Test
    void aClassOnJavaSerialization() {
        ctx.range(10).map(n -> new Legacy()).repartition(2).count();

        assertThat(ctx.lastRun().advice())
                .singleElement()
                .asString()
                .contains("Legacy went through Java serialization");
    }

    @Test
    void anInputReadTwice() throws IOException {
        Path file = Files.writeString(directory.resolve("words.txt"), "hay\n");
        Pipe<String> lines = ctx.textFile(file);

        lines.union(lines).count();
        assertThat(ctx.lastRun().advice()).isEmpty();
        lines.collect();
        assertThat(ctx.lastRun().advice()).singleElement().asString().contains("words.txt was read twice", "cache()");
        ctx.textFile(file).union(ctx.textFile(file)).count();
        assertThat(ctx.lastRun().advice()).singleElement().asString().contains("read twice", "Read it once");
    }
}
