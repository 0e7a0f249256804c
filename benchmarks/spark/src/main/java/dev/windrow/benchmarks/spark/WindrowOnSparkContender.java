package dev.windrow.benchmarks.spark;

import dev.windrow.Context;
import dev.windrow.benchmarks.job.Answer;
import dev.windrow.benchmarks.job.Contender;
import dev.windrow.benchmarks.job.Trial;
import dev.windrow.benchmarks.windrow.WindrowContender;
import dev.windrow.spark.SparkEngine;
import org.apache.spark.api.java.JavaSparkContext;

/** Windrow's jobs as they are, on the same Spark as the RDD code. */
public final class WindrowOnSparkContender implements Contender {
    private final JavaSparkContext spark;
    private final Contender jobs;

    public WindrowOnSparkContender(Trial trial) {
        this.spark = new JavaSparkContext(LocalSpark.configuration(trial));
        this.jobs = new WindrowContender(
                Context.builder().engine(SparkEngine.of(spark)).build(), trial);
    }

    @Override
    public Answer run() throws Exception {
        return jobs.run();
    }

    @Override
    public void close() {
        jobs.close();
        spark.close();
    }
}
