package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.io.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StrayPartTest {
    @Test
    void anOverwriteSparesALaterFileThatIsOnlyNamedLikeAPart(@TempDir Path directory) throws IOException {
        try (Context ctx = Engines.builder().build()) {
            Path out = directory.resolve("out");
            Pipe<String> lines = ctx.parallelize(List.of("a", "b", "c"), 3);
            lines.write(out, Text.lines());
            Path stray = Files.writeString(out.resolve("part-99999.txt"), "added by hand\n");
            Files.setLastModifiedTime(stray, FileTime.from(Instant.now().plusSeconds(60)));

            assertThatThrownBy(() -> lines.overwrite(out, Text.lines())).hasMessageContaining("part-99999.txt");
            assertThat(stray).hasContent("added by hand");

            // Nor is one that goes on with the numbers, whatever its time.
            stray = Files.move(stray, out.resolve("part-00003.txt"));
            Files.setLastModifiedTime(stray, FileTime.fromMillis(0));
            assertThatThrownBy(() -> lines.overwrite(out, Text.lines())).hasMessageContaining("part-00003.txt");
            assertThat(stray).hasContent("added by hand");

            // A gap alone, as from deleting an empty part, makes no file foreign.
            Files.delete(stray);
            Files.delete(out.resolve("part-00000.txt"));
            lines.overwrite(out, Text.lines());
            assertThat(ctx.textFile(out).collect()).containsExactly("a", "b", "c");
        }
    }
}
