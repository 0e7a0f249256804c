package dev.windrow.internal.output;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A process that waits to be killed. For each scenario and each step of it, one thread writes into a directory of its
 * own and stops for good before that step. So a single kill hits every step.
 */
final class FrozenWriters {
    private FrozenWriters() {}

    public static void main(String[] arguments) throws IOException {
        for (Scenario scenario : Scenario.all()) {
            int step = 0;
            while (freeze(scenario, Path.of(arguments[0], scenario.toString(), Integer.toString(step)), step)) {
                step++;
            }
        }
        System.out.println("frozen");
        // Ends with the test, should that fail before the kill.
        System.in.read();
    }

    private static boolean freeze(Scenario scenario, Path directory, int step) throws IOException {
        scenario.setUp(directory);
        AtomicInteger steps = new AtomicInteger();
        CompletableFuture<Boolean> frozen = new CompletableFuture<>();
        Rig rig = new Rig(scenario.storage(change -> {
            if (steps.getAndIncrement() == step) {
                frozen.complete(true);
                new CompletableFuture<Void>().join();
            }
        }));
        Thread writer = new Thread(() -> {
            try {
                scenario.write(rig, directory);
                frozen.complete(false);
            } catch (IOException | RuntimeException | AssertionError e) {
                frozen.completeExceptionally(e);
            }
        });
        writer.setDaemon(true);
        writer.start();
        return frozen.join();
    }
}
