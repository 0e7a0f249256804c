package dev.windrow.benchmarks.job;

import java.util.List;
import java.util.stream.Stream;

/** Jobs that are run and averaged together, with the sizes that they have unless told otherwise. */
public enum Suite {
    CORE(10_000_000, "4g"),
    KEYS(10_000_000, "4g"),
    PARQUET(10_000_000, "4g"),

    TABLES(10_000_000, "128m"),
    EVERYDAY(10_000_000, "4g"),
    OPERATORS(10_000_000, "4g"),
    ANALYTICS(10_000_000, "4g"),
    /** Ten million rows stand for scale factor 1. */
    TPCH(10_000_000, "4g"),
    /** Each file has a share of the rows, so that the jobs take about as long. */
    FORMATS(10_000_000, "4g"),
    /** What no peer does. DuckDB gets the same answers in other ways, for the tests. */
    SOLO(10_000_000, "4g"),
    /** Each job has a twin over records. */
    ROWS(10_000_000, "4g"),
    /** Whole processes, in which Windrow is its command. */
    COMMAND(10_000_000, "4g"),
    LATENCY(1_000, "4g"),
    /** The events file is over ten times the heap. */
    MEMORY(35_000_000, "128m");

    private final long rows;
    private final String heap;

    Suite(long rows, String heap) {
        this.rows = rows;
        this.heap = heap;
    }

    public long rows() {
        return rows;
    }

    public String heap() {
        return heap;
    }

    public List<Job> jobs() {
        return Stream.of(Job.values()).filter(job -> job.suite() == this).toList();
    }
}
