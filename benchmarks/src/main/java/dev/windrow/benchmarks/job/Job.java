package dev.windrow.benchmarks.job;

import dev.windrow.benchmarks.data.Dataset;
import java.util.List;

/** A question that every engine answers. The SQL in {@code Queries} defines each one exactly. */
public enum Job {
    WORD_COUNT(Suite.CORE, "word count", Dataset.WORDS),
    FEW_KEYS(Suite.CORE, "sum by 100 string keys", Dataset.EVENTS),
    MANY_KEYS(Suite.CORE, "sum by many long keys", Dataset.EVENTS),
    JOIN(Suite.CORE, "join to users, sum by country", Dataset.EVENTS, Dataset.USERS),
    SORT(Suite.CORE, "sort by time, write CSV", Dataset.EVENTS),
    SESSIONS(Suite.CORE, "sessions of each user", Dataset.EVENTS),

    RECORD_KEYS(Suite.KEYS, "sum by record keys", Dataset.EVENTS),
    LONG_STRINGS(Suite.KEYS, "sum by URLs with one prefix", Dataset.VISITS),
    SKEWED_KEYS(Suite.KEYS, "sum by skewed keys", Dataset.SKEWED_EVENTS),

    PARQUET_SUM(Suite.PARQUET, "sum by 100 string keys, from Parquet", Dataset.PARQUET_EVENTS),

    BUCKETED_JOIN(Suite.TABLES, "join of two bucketed tables", Dataset.EVENT_TABLE, Dataset.USER_TABLE),
    Q1(Suite.TPCH, "TPC-H 1: pricing summary", Dataset.LINEITEM),
    Q3(Suite.TPCH, "TPC-H 3: shipping priority", Dataset.LINEITEM, Dataset.ORDERS, Dataset.CUSTOMER),
    Q5(
            Suite.TPCH,
            "TPC-H 5: local supplier volume",
            Dataset.LINEITEM,
            Dataset.ORDERS,
            Dataset.CUSTOMER,
            Dataset.SUPPLIER,
            Dataset.NATION,
            Dataset.REGION),
    Q6(Suite.TPCH, "TPC-H 6: revenue change", Dataset.LINEITEM),
    Q13(Suite.TPCH, "TPC-H 13: customer distribution", Dataset.ORDERS, Dataset.CUSTOMER),
    Q18(Suite.TPCH, "TPC-H 18: large volume customers", Dataset.LINEITEM, Dataset.ORDERS, Dataset.CUSTOMER),
    Q21(
            Suite.TPCH,
            "TPC-H 21: suppliers who kept orders waiting",
            Dataset.LINEITEM,
            Dataset.ORDERS,
            Dataset.SUPPLIER,
            Dataset.NATION),

    TINY(Suite.LATENCY, "tiny CSV job, whole process", Dataset.EVENTS),
    WARM(Suite.LATENCY, "ten-row group and join, warm"),

    SPILL_SUM(Suite.MEMORY, "sum by nearly unique keys", Dataset.EVENTS),
    SPILL_SORT(Suite.MEMORY, "sort", Dataset.EVENTS),
    SPILL_JOIN(Suite.MEMORY, "join of two large sides", Dataset.EVENTS),
    ONE_KEY_SORTED(Suite.MEMORY, "one key, values sorted", Dataset.EVENTS),
    ONE_KEY_LEFT(Suite.MEMORY, "one key, left of a join", Dataset.EVENTS),
    ONE_KEY_RIGHT(Suite.MEMORY, "one key, right of a join", Dataset.EVENTS);

    private final Suite suite;
    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Dataset> inputs;

    Job(Suite suite, String title, Dataset... inputs) {
        this.suite = suite;
        this.title = title;
        this.inputs = List.of(inputs);
    }

    public Suite suite() {
        return suite;
    }

    public String title() {
        return title;
    }

    public List<Dataset> inputs() {
        return inputs;
    }
}
