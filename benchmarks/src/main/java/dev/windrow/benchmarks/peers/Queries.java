package dev.windrow.benchmarks.peers;

import dev.windrow.benchmarks.data.Event;
import dev.windrow.benchmarks.job.Digests;
import dev.windrow.benchmarks.job.Job;
import dev.windrow.benchmarks.job.TenRows;
import java.util.stream.Collectors;

/** The jobs in the SQL that DuckDB and Spark share. */
public final class Queries {
    /** What becomes of a query's rows; see {@link Answer}. */
    public enum Delivery {
        FETCHED,
        FOLDED,
        WRITTEN
    }

    public record Query(String sql, Delivery delivery) {}

    private Queries() {}

    public static Query of(Job job, Dialect dialect) {
        return switch (job) {
            case WORD_COUNT ->
                fetched("SELECT word, count(*) FROM (SELECT " + dialect.wordsOfLine()
                        + " AS word FROM words) GROUP BY word");
            case FEW_KEYS, TINY, ROWS_FEW_KEYS, BEANS_FEW_KEYS ->
                fetched("SELECT product, sum(amount) FROM events GROUP BY product");
            case MANY_KEYS -> folded("SELECT buyer, sum(amount) FROM events GROUP BY buyer");
            case JOIN -> fetched("SELECT country, sum(amount) FROM events JOIN users ON buyer = id GROUP BY country");
            case SORT, SPILL_SORT, ROWS_SORT, BEANS_SORT ->
                new Query("SELECT * FROM events ORDER BY time", Delivery.WRITTEN);
            case SESSIONS -> folded("""
                    SELECT buyer, time
                    FROM (SELECT buyer, time, lag(time) OVER (PARTITION BY buyer ORDER BY time) AS previous FROM events)
                    WHERE previous IS NULL OR time - previous > %s
                    """.formatted(Event.SESSION_GAP_MILLIS));
            case RECORD_KEYS -> folded("""
                    SELECT minute + length(product), sum(amount)
                    FROM (SELECT product, %s AS minute, amount FROM events) GROUP BY product, minute
                    """.formatted(dialect.quotient("time", 60_000)));
            case LONG_STRINGS -> folded("SELECT length(url), sum(millis) FROM visits GROUP BY url");
            case SKEWED_KEYS -> folded("SELECT buyer, sum(amount) FROM skewed_events GROUP BY buyer");
            case PARQUET_SUM -> fetched("SELECT product, sum(amount) FROM parquet_events GROUP BY product");
            case BUCKETED_JOIN ->
                folded("SELECT buyer + length(country), amount FROM event_table JOIN user_table ON buyer = id");
            case COUNT -> fetched("SELECT count(*) FROM sales");
            case FILTER_COUNT -> fetched("SELECT count(*) FROM sales WHERE quantity > 10 AND discount < 0.1");
            case FILTER_SUM, ROWS_FILTER_SUM, BEANS_FILTER_SUM ->
                fetched("SELECT sum(price * quantity) FROM sales WHERE channel = 'web'");
            case ONE_WEEK -> fetched("""
                    SELECT day, sum(price * quantity) FROM sales
                    WHERE day >= DATE '2025-06-02' AND day < DATE '2025-06-09' GROUP BY day
                    """);
            case ONE_ROW -> fetched("SELECT * FROM sales WHERE id = 54321");
            case TEXT_SEARCH -> fetched("SELECT count(*) FROM sales WHERE contains(note, 'FF')");
            case IN_SET ->
                fetched("SELECT region, count(*) FROM sales WHERE channel IN ('app', 'phone') GROUP BY region");
            case BY_MONTH -> fetched("SELECT month(day), sum(price * quantity) FROM sales GROUP BY 1");
            case BY_RECORD -> fetched("""
                    SELECT region, channel, count(*), sum(quantity), sum(discount), max(price)
                    FROM sales GROUP BY region, channel
                    """);
            case BEST_SHOPPERS -> fetched("""
                    SELECT shopper, sum(price * quantity) AS total FROM sales
                    GROUP BY shopper ORDER BY total DESC, shopper LIMIT 10
                    """);
            case DEAREST -> fetched("SELECT * FROM sales ORDER BY price * quantity DESC, id LIMIT 20");
            case DISTINCT_PAIRS -> fetched("SELECT count(*) FROM (SELECT DISTINCT product, channel FROM sales)");
            case BY_COUNTRY, ROWS_BY_COUNTRY, BEANS_BY_COUNTRY -> fetched("""
                    SELECT country, sum(price * quantity) FROM sales JOIN shoppers s ON shopper = s.id
                    GROUP BY country
                    """);
            case STAR_JOIN -> fetched("""
                    SELECT country, sum(price * quantity)
                    FROM sales JOIN products p ON product = p.id JOIN shoppers s ON shopper = s.id
                    WHERE category = 'category 7' AND segment = 'segment 1' GROUP BY country
                    """);
            case Q1 -> fetched(TpchQueries.Q1);
            case Q2 -> fetched(TpchQueries.Q2);
            case Q3 -> fetched(TpchQueries.Q3);
            case Q4 -> fetched(TpchQueries.Q4);
            case Q5 -> fetched(TpchQueries.Q5);
            case Q6 -> fetched(TpchQueries.Q6);
            case Q7 -> fetched(TpchQueries.Q7);
            case Q8 -> fetched(TpchQueries.Q8);
            case Q9 -> fetched(TpchQueries.Q9);
            case Q10 -> fetched(TpchQueries.Q10);
            case Q11 -> fetched(TpchQueries.Q11);
            case Q12 -> fetched(TpchQueries.Q12);
            case Q13 -> fetched(TpchQueries.Q13);
            case Q14 -> fetched(TpchQueries.Q14);
            case Q15 -> fetched(TpchQueries.Q15);
            case Q16 -> fetched(TpchQueries.Q16);
            case Q17 -> fetched(TpchQueries.Q17);
            case Q18 -> fetched(TpchQueries.Q18);
            case Q19 -> fetched(TpchQueries.Q19);
            case Q20 -> fetched(TpchQueries.Q20);
            case Q21 -> fetched(TpchQueries.Q21);
            case Q22 -> fetched(TpchQueries.Q22);
            case WARM -> fetched(tenRows());
            case SPILL_SUM ->
                folded("SELECT " + dialect.quotient("time", 3) + " AS moment, sum(amount) FROM events GROUP BY moment");
            case SPILL_JOIN -> folded("SELECT a.buyer, b.amount FROM events a JOIN events b ON a.time = b.time");
            case ONE_KEY_SORTED -> folded("SELECT lag(amount, 1, 0) OVER (ORDER BY time), amount FROM events");
            case ONE_KEY_LEFT, ONE_KEY_RIGHT ->
                folded("SELECT time, amount + one FROM events CROSS JOIN (VALUES (1)) AS other(one)");
            case MIN_HASH -> fetched("""
                    SELECT count(DISTINCT devices)
                    FROM (SELECT list_sort(list(DISTINCT device)) AS devices FROM clicks GROUP BY shopper)
                    """);
            case MAP_CONCURRENTLY -> folded("SELECT id, strlen(name) FROM shoppers");
            default ->
                switch (job.suite()) {
                    case OPERATORS -> OperatorQueries.of(job);
                    case ANALYTICS -> AnalyticQueries.of(job);
                    default -> FormatQueries.of(job);
                };
        };
    }

    private static String tenRows() {
        String events = TenRows.EVENTS.stream()
                .map(event -> "(" + event.buyer() + ", " + event.amount() + ")")
                .collect(Collectors.joining(", "));
        String users = TenRows.USERS.stream()
                .map(user -> "(" + user.id() + ", '" + user.country() + "')")
                .collect(Collectors.joining(", "));
        return """
                SELECT country, total
                FROM (SELECT buyer, sum(amount) AS total FROM (VALUES %s) AS events(buyer, amount) GROUP BY buyer)
                JOIN (VALUES %s) AS users(id, country) ON buyer = id
                """.formatted(events, users);
    }

    static Query fetched(String sql) {
        return new Query(sql, Delivery.FETCHED);
    }

    static Query folded(String sql) {
        return new Query(Digests.mixedSum(sql), Delivery.FOLDED);
    }
}
