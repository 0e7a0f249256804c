package dev.windrow.benchmarks;

import dev.windrow.benchmarks.job.Contender;
import dev.windrow.benchmarks.job.Suite;
import dev.windrow.benchmarks.job.Trial;

/** What a job can run on. The classes go by name, since Spark's are on the class path of its own JVMs only. */
enum Engine {
    WINDROW("Windrow", "windrow.WindrowContender"),
    DUCKDB("DuckDB", "peers.DuckDbContender"),
    STREAMS("parallel streams", "peers.StreamsContender"),
    WINDROW_ON_SPARK("Windrow on Spark", "spark.WindrowOnSparkContender"),
    SPARK_RDD("Spark RDD", "spark.RddContender"),
    SPARK_SQL("Spark SQL", "spark.SqlContender");

    private final String title;
    private final String className;

    Engine(String title, String className) {
        this.title = title;
        this.className = className;
    }

    String title() {
        return title;
    }

    boolean needsSpark() {
        return className.startsWith("spark.");
    }

    /** In the memory suite DuckDB is there to supply the right answer. */
    boolean runs(Suite suite) {
        return switch (suite) {
            case CORE, KEYS, LATENCY -> true;
            case PARQUET, TABLES, EVERYDAY, TPCH -> this != STREAMS && this != SPARK_RDD;
            case SOLO -> this == WINDROW;
            case OPERATORS, ANALYTICS, ROWS, FORMATS, COMMAND, MEMORY -> this == WINDROW || this == DUCKDB;
        };
    }

    Contender start(Trial trial) throws ReflectiveOperationException {
        return Class.forName("dev.windrow.benchmarks.".concat(className))
                .asSubclass(Contender.class)
                .getConstructor(Trial.class)
                .newInstance(trial);
    }
}
