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
