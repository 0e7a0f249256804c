package dev.windrow.behaviour;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.windrow.Context;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spill files: who may read them, and what happens when the disk or the process fails. */
@EmbeddedOnly
@EnabledOnOs({OS.LINUX, OS.MAC})
class SpillTest extends BehaviourTest {
    /** The child's job. It spills a few megabytes, and then either waits to be killed or says how it ended. */
    static final class Spiller {
        public static void main(String[] arguments) throws Exception {
            File spills = new File(System.getProperty("windrow.tempDirectory"));
            try (Context ctx = Context.builder().memory(TINY_MEMORY).build()) {
                Pipe<String> rows = ctx.range(4000).map(n -> "x".repeat(1000)).cache();
                try {
                    System.out.println(rows.count());
                } catch (WindrowException e) {
                    System.out.println(e.getMessage() + " Left: " + List.of(spills.list()));
                    System.out.println("Afterwards: " + ctx.range(3).distinct().count());
                }
                if (arguments[0].equals("wait")) {
                    System.in.read();
                }
            }
        }
    }

    private List<Path> spillFiles() throws IOException {
        try (Stream<Path> paths = Files.walk(spills)) {
            return paths.filter(path -> path.toString().endsWith(".spill")).toList();
        }
    }

    private Pipe<Long> spilledCache() {
        reopen(Memory.SPILLING);
        Pipe<Long> cached = ctx.range(5000).cache();
        cached.count();
        return cached;
    }

    @Test
    void aLargeSpillFileIsGoneWhenTheJobEnds() {
        reopen(builder -> builder.threads(1).memory(1 << 20));
        String row = "x".repeat(10_000);

        assertThat(ctx.range(4000)
                        .map(n -> row + n)
                        .sortBy(String::length)
                        .filter(text -> text.endsWith("7"))
                        .count())
                .isEqualTo(400);
        assertThat(ctx.lastRun().stages()).anyMatch(stage -> stage.spilledBytes() > 32 << 20);
        assertThat(spills).isEmptyDirectory();
    }

    @Test
    void onlyTheUserCanReadThem() throws IOException {
        spilledCache();

        assertThat(spillFiles()).isNotEmpty().allSatisfy(file -> {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
                    .isEqualTo("rwx------");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"changed", "cut short", "deleted"})
    void aDamagedOneIsAClearError(String damage) throws IOException {
        Pipe<Long> cached = spilledCache();
        Path file = spillFiles().get(0);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 1] ^= 1;
        switch (damage) {
            case "changed" -> Files.write(file, bytes);
            case "cut short" -> Files.write(file, Arrays.copyOf(bytes, bytes.length - 1));
            default -> Files.delete(file);
        }

        assertThatJobFails(cached::collect).hasMessageContainingAll(file.toString(), "damaged");
        assertThat(cached.uncache().count()).isEqualTo(5000);
    }

    @Test
    void aDamagedOneFailsTheJobEvenIfAFunctionCatchesTheError() {
        reopen(Memory.SPILLING);
        Keyed<String, Integer> careless = ctx.range(20_000).groupBy(n -> "all").reduceGroup((key, values) -> {
            for (Path file : spillFiles()) {
                Files.write(file, new byte[(int) Files.size(file)]);
            }
            int count = 0;
            try {
                for (; values.hasNext(); values.next()) {
                    count++;
                }
            } catch (RuntimeException e) {
                // The job must fail all the same.
            }
            return count;
        });

        assertThatJobFails(careless.values()::first).hasMessageContaining("damaged");
    }

    @Test
    void aTempDirectoryThatCannotBeUsedIsAClearError() throws IOException {
        Path file = Files.createFile(directory.resolve("file"));
        reopen(builder -> builder.memory(1).tempDirectory(file));

        assertThatJobFails(ctx.range(100).distinct()::count).hasMessageContainingAll(file.toString(), "tempDirectory");
    }

    @Test
    void aFullDiskIsAClearErrorThatLeavesNothing() throws IOException {
        List<String> smallDisk = List.of(
                "unshare",
                "-rm",
                "sh",
                "-c",
                "mount -t tmpfs -o size=256k tmpfs \"$0\" && exec \"$@\"",
                spills.toString());
        assumeTrue(works(smallDisk), "a small file system cannot be mounted here");

        assertCannotSpill(smallDisk);
    }

    @Test
    void soIsALimitOnFileSizes() throws IOException {
        assertCannotSpill(List.of("sh", "-c", "ulimit -f 256 && exec \"$@\"", "sh"));
    }

    private static boolean works(List<String> wrapper) {
        try {
            return new ProcessBuilder(Stream.concat(wrapper.stream(), Stream.of("true"))
                                    .toList())
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }

    private void assertCannotSpill(List<String> wrapper) throws IOException {
        try (ChildJvm child = new ChildJvm(wrapper, spills, List.of(), Spiller.class, "end")) {
            assertThat(child.output())
                    .contains("Cannot write spill files under " + spills, "tempDirectory", "Left: []", "Afterwards: 3");
        }
    }

    @Test
    void aLaterRunRemovesThoseOfAKilledProcessButNotOfALiveOne() throws IOException {
        try (ChildJvm child = new ChildJvm(List.of(), spills, List.of(), Spiller.class, "wait")) {
            assertThat(child.readLine()).isEqualTo("4000");
            ctx.range(1).count();
        }
        assertThat(spillFiles()).isNotEmpty();

        reopen(Memory.AMPLE);
        ctx.range(1).count();

        assertThat(spills).isEmptyDirectory();
    }
}
