package dev.windrow.benchmarks.services;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Times two ways of doing one job, in turns, and prints the best time of each. */
final class Race {
    /** One way. Only {@link #run} is timed. */
    @FunctionalInterface
    interface Way {
        /** Gives the answer, or something that stands for it. */
        Object run() throws Exception;
    }

    private static final int ROUNDS = Integer.getInteger("rounds", 3);

    private Race() {}

    /** Does {@code reset} before each run, and fails unless the answers agree. */
    static void run(String job, Way reset, Way measured, Way baseline) throws Exception {
        double[] best = {Double.MAX_VALUE, Double.MAX_VALUE};
        Set<Object> answers = new HashSet<>();
        for (int turn = 0; turn < 2 * ROUNDS; turn++) {
            reset.run();
            long start = System.nanoTime();
            answers.add((turn % 2 == 0 ? measured : baseline).run());
            best[turn % 2] = Math.min(best[turn % 2], (System.nanoTime() - start) / 1e9);
        }
        if (answers.size() > 1) {
            throw new IllegalStateException("The answers to " + job + " differ: " + answers);
        }
        System.out.printf(Locale.ROOT, "| %s | %.2f | %.2f | %.2f |%n", job, best[0], best[1], best[0] / best[1]);
    }

    static void run(String job, Way measured, Way baseline) throws Exception {
        run(job, () -> "", measured, baseline);
    }
}
