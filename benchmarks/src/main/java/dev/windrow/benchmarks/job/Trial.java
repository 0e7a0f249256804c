package dev.windrow.benchmarks.job;

import dev.windrow.benchmarks.data.Dataset;
import java.nio.file.Path;

/**
 * One job as an engine is given it.
 *
 * @param data the directory of the inputs
 * @param output an empty directory, for a job that writes files
 */
public record Trial(Job job, Path data, Path output, int threads) {
    public Path file(Dataset dataset) {
        return dataset.in(data);
    }
}
