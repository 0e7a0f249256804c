package dev.windrow.benchmarks.windrow;

import static dev.windrow.benchmarks.job.Digests.mix;

import dev.windrow.Context;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.avro.Avro;
import dev.windrow.benchmarks.data.Review;
import dev.windrow.benchmarks.job.Answer;
import dev.windrow.benchmarks.job.Trial;
import dev.windrow.benchmarks.job.Written;
import dev.windrow.benchmarks.windrow.Everyday.Shopper;
import dev.windrow.benchmarks.windrow.Operators.Click;
import dev.windrow.parquet.Parquet;
import java.nio.file.Path;
import java.util.List;

/** Jobs that no peer can be timed on. */
record SoloJobs(Context ctx, Trial trial) {
    Answer run() {
        Path input = trial.file(trial.job().inputs().get(0));
        return switch (trial.job()) {
            case CONVERT_FROM_AVRO -> CommandJobs.run(trial);
            case CONVERT_TO_AVRO -> {
                Path file = trial.output().resolve("out.avro");
                CommandJobs.windrow(trial, "convert", input.toString(), file.toString());
                yield () -> {
                    Written copy = new Written(trial);
                    ctx.read(file, Avro.of(Review.class)).write(copy.path(), Parquet.of(Review.class));
                    return copy.digest();
                };
            }
            case MIN_HASH ->
                Answer.ofRecords(List.of(ctx.read(input, Parquet.of(Click.class))
                        .groupBy(Click::shopper, Click::device)
                        .aggregate(Aggregators.minHash(64, 7))
                        .map((shopper, devices) -> devices.bands(1))
                        .distinct()
                        .count()));
            case MAP_CONCURRENTLY ->
                WindrowContender.folded(ctx.read(input, Parquet.of(Shopper.class))
                        .mapConcurrently(
                                16, shopper -> mix(shopper.id(), shopper.name().length())));
            default -> new FormatJobs(ctx, trial).run();
        };
    }
}
