package dev.windrow.internal.output;

import static dev.windrow.internal.output.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Context;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Stops each kind of write at each of its steps. A reader gets the old rows or the new, and the next write tidies up. */
@Tag("embedded")
class CrashTest {
    private static final List<String> AGAIN = List.of("again 1", "again 2", "again 3");

    @TempDir
    static Path root;

    private static Context ctx;
    private static List<String> whileAlive;
    private static List<String> afterAnotherRun;

    @BeforeAll
    static void killAProcessAtEveryStep() throws Exception {
        ctx = Context.create();
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FrozenWriters.class.getName(),
                        root.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            assertThat(process.inputReader().readLine()).isEqualTo("frozen");
            Scenario live = Scenario.Kind.DIRECTORY.onDisk();
            Path midway = root.resolve(live + "/8");
            whileAlive = Rig.tree(midway);
            live.write(live.rig(), midway, OLD, true);
            afterAnotherRun = Rig.tree(midway);
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    @AfterAll
    static void close() {
        ctx.close();
    }

    @Test
    void aRunLeavesTheStagingOfALiveProcessAlone() {
        assertThat(whileAlive).anyMatch(path -> path.contains("/scratch/"));
        assertThat(afterAnotherRun).isEqualTo(whileAlive);
    }

    @ParameterizedTest
    @MethodSource("dev.windrow.internal.output.Scenario#all")
    void aKillAtAnyStepLeavesTheOldRowsOrTheNew(Scenario scenario, @TempDir Path clean) throws IOException {
        Map<Optional<List<String>>, List<String>> tidy = undisturbed(scenario, clean);
        Path single = clean.resolve("once");
        scenario.setUp(single);
        scenario.write(scenario.rig(), single);
        List<String> once = Rig.tree(single);
        List<Optional<List<String>>> seen = new ArrayList<>();
        for (int step = 0; Files.exists(root.resolve(scenario + "/" + step)); step++) {
            Path directory = root.resolve(scenario + "/" + step);
            Optional<List<String>> rows = scenario.read(ctx, directory);
            if (seen.isEmpty() || !seen.get(seen.size() - 1).equals(rows)) {
                seen.add(rows);
            }
            if (scenario.isRepeatable()) {
                scenario.write(scenario.rig(), directory);
                rows = scenario.read(ctx, directory);
                assertThat(rows).as("the rerun after step %d", step).isEqualTo(scenario.after());
                // What other tools find is right too, and the number of commits shows only in Hive's names.
                assertThat(withoutGenerations(Rig.tree(directory))).isEqualTo(withoutGenerations(once));
                continue;
            }
            assertThat(writeAgain(scenario, directory, rows))
                    .as("step %d", step)
                    .isEqualTo(tidy.get(rows));
        }
        assertThat(seen).containsExactly(scenario.before(), scenario.after());
    }

    @ParameterizedTest
    @MethodSource("dev.windrow.internal.output.Scenario#all")
    void anErrorAtAnyStepLeavesNoTraceUnlessTheOutcomeIsUnknown(Scenario scenario, @TempDir Path scratch)
            throws IOException {
        int failures = 0;
        int unknown = 0;
        for (int step = 0; failures == step; step++) {
            Path directory = scratch.resolve(Integer.toString(step));
            scenario.setUp(directory);
            List<String> before = Rig.tree(directory);
            AtomicInteger countdown = new AtomicInteger(step);
            Rig failing = new Rig(scenario.storage(change -> {
                if (!change.equals("delete") && countdown.getAndDecrement() == 0) {
                    throw new IOException("disk full");
                }
            }));
            try {
                scenario.write(failing, directory);
            } catch (IOException | Failure e) {
                failures++;
                assertThat(e).hasMessageContaining("disk full");
                assertThat(scenario.read(ctx, directory)).isEqualTo(scenario.before());
                List<String> left = new ArrayList<>(Rig.tree(directory));
                if (e.getMessage().contains("did not say whether")) {
                    unknown++;
                    assertThat(left).anyMatch(path -> path.contains(".windrow"));
                } else {
                    // A foreign table keeps the manifest that it was given.
                    left.removeIf(path -> scenario.kind() == Scenario.Kind.FOREIGN_TABLE && path.endsWith(".json"));
                    // And the record of the whole output may have taken over from a partition's.
                    left.remove("out/n=2/_SUCCESS");
                    assertThat(left)
                            .as("step %d", step)
                            .isEqualTo(before.stream()
                                    .filter(path -> !path.equals("out/n=2/_SUCCESS"))
                                    .toList());
                }
            }
        }
        assertThat(failures).isGreaterThan(10);
        assertThat(unknown).isEqualTo(scenario.objectStore() ? 1 : 0);
    }

    /** The store makes the change and the writer hears nothing. It can ask again, or its line stays down. */
    @ParameterizedTest
    @MethodSource("dev.windrow.internal.output.Scenario#all")
    void aLostReplyAtTheCommitPointLosesNoRows(Scenario scenario, @TempDir Path scratch) throws IOException {
        Map<Optional<List<String>>, List<String>> tidy = undisturbed(scenario, scratch);
        for (boolean staysDown : List.of(false, true)) {
            Path directory = scratch.resolve("down " + staysDown);
            scenario.setUp(directory);
            AtomicBoolean lost = new AtomicBoolean();
            Storage store = scenario.storage(new SteppedStorage.Step() {
                @Override
                public void before(String change) {}

                @Override
                public void after(URI place) throws IOException {
                    if (!lost.get()
                            && !place.getPath().contains(".windrow")
                            && scenario.read(ctx, directory).equals(scenario.after())) {
                        lost.set(true);
                        throw new IOException("timed out");
                    }
                }
            });
            if (staysDown) {
                assertThatThrownBy(() -> scenario.write(new Rig(downOnce(lost, store)), directory))
                        .hasMessageContainingAll("did not say whether", "timed out");
            } else {
                scenario.write(new Rig(store), directory);
                assertThat(Rig.tree(directory)).noneMatch(path -> path.contains(".windrow"));
            }

            assertThat(lost).isTrue();
            assertThat(scenario.read(ctx, directory)).isEqualTo(scenario.after());
            assertThat(writeAgain(scenario, directory, scenario.after())).isEqualTo(tidy.get(scenario.after()));
        }
    }

    private static List<String> withoutGenerations(List<String> paths) {
        return paths.stream().map(path -> path.replaceAll("_copy_\\d+", "")).toList();
    }

    private static Storage downOnce(AtomicBoolean down, Storage store) {
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    if (down.get() && method.getExceptionTypes().length > 0) {
                        throw new IOException("no route");
                    }
                    try {
                        return method.invoke(store, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    /** The files after a further write, by whether the one before it never began or ran to its end. */
    private static Map<Optional<List<String>>, List<String>> undisturbed(Scenario scenario, Path scratch)
            throws IOException {
        Path never = scratch.resolve("never");
        Path whole = scratch.resolve("whole");
        scenario.setUp(never);
        scenario.setUp(whole);
        scenario.write(scenario.rig(), whole);
        return Map.of(
                scenario.before(), writeAgain(scenario, never, scenario.before()),
                scenario.after(), writeAgain(scenario, whole, scenario.after()));
    }

    private static List<String> writeAgain(Scenario scenario, Path directory, Optional<List<String>> rows)
            throws IOException {
        scenario.write(scenario.rig(), directory, AGAIN, rows.isPresent());
        assertThat(scenario.read(ctx, directory).orElseThrow()).startsWith(AGAIN.toArray(String[]::new));
        return Rig.tree(directory);
    }
}
