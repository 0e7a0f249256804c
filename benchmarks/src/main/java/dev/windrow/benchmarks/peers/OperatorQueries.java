package dev.windrow.benchmarks.peers;

import static dev.windrow.benchmarks.peers.Queries.fetched;
import static dev.windrow.benchmarks.peers.Queries.folded;

import dev.windrow.benchmarks.job.Job;
import dev.windrow.benchmarks.peers.Queries.Query;

/** The operator jobs, in DuckDB's SQL. Where it has an aggregate that saves a window, that is used. */
final class OperatorQueries {
    private OperatorQueries() {}

    static Query of(Job job) {
        return switch (job) {
            case DISTINCT_ROWS ->
                folded("SELECT shopper, strlen(page) + strlen(device) FROM "
                        + "(SELECT DISTINCT shopper, page, device FROM clicks)");
            case DISTINCT_COUNTS -> folded("SELECT strlen(page), count(DISTINCT shopper) FROM clicks GROUP BY page");
            case TOP_BY_KEY -> folded("SELECT strlen(page), unnest(max_by(id, score, 3)) FROM clicks GROUP BY page");
            case LATEST_ROW ->
                folded("SELECT arg_max(id, time), strlen(arg_max(page, time)) FROM clicks GROUP BY shopper");
            case RUNNING_TOTALS -> folded("""
                    SELECT shopper, sum(millis) OVER (PARTITION BY shopper ORDER BY time ROWS UNBOUNDED PRECEDING)
                    FROM clicks
                    """);
            case WIDE_SORT -> folded("""
                    SELECT row_number() OVER (ORDER BY device, time DESC) - 1,
                        id + shopper + strlen(page) + millis + coalesce(campaign, 0) + sign(cost)
                            + CAST(country IS NULL AS INT) + CAST(search IS NULL AS INT) + CAST(score > 0.5 AS INT)
                    FROM clicks
                    """);
            case RECORD_REDUCE -> folded("""
                    SELECT shopper + count(*), sum(millis) + max(millis) + floor(sum(cost))
                    FROM clicks GROUP BY shopper
                    """);
            case MEDIANS -> folded("SELECT strlen(page), quantile_disc(millis, 0.5) FROM clicks GROUP BY page");
            case FIRST_VISITS -> folded("""
                    SELECT shopper, list_sum(min_by(millis, time, 5)) FROM clicks GROUP BY shopper
                    """);
            case SEARCH_WORDS -> fetched("""
                    SELECT word, count(*) FROM (SELECT unnest(string_split(search, ' ')) AS word FROM clicks)
                    GROUP BY word HAVING count(*) > 5
                    """);
            case UNION -> folded("""
                    SELECT shopper, sum(amount) FROM (
                        SELECT shopper, millis AS amount FROM clicks WHERE campaign IS NOT NULL
                        UNION ALL SELECT shopper, quantity FROM sales WHERE channel = 'web')
                    GROUP BY shopper
                    """);
            case LEFT_JOIN -> fetched("""
                    SELECT coalesce(segment, 'unknown'), device, sum(cost)
                    FROM clicks LEFT JOIN shoppers s ON shopper = s.id GROUP BY ALL
                    """);
            case OUTER_JOIN -> folded("""
                    SELECT coalesce(clicked, -1), coalesce(bought, -1)
                    FROM (SELECT shopper, count(*) AS clicked FROM clicks GROUP BY shopper)
                    FULL JOIN (SELECT shopper, sum(quantity) AS bought FROM sales WHERE channel = 'app' GROUP BY shopper)
                    USING (shopper)
                    """);
            case COGROUP -> folded("""
                    SELECT shopper, count(*) FILTER (millis > 1000 * most) FROM clicks
                    JOIN (SELECT shopper, max(quantity) AS most FROM sales WHERE channel = 'app' GROUP BY shopper)
                    USING (shopper) GROUP BY shopper
                    """);
            // A cache serves later questions that are not yet known, so it has every column.
            case CACHED -> fetched("""
                    CREATE OR REPLACE TEMPORARY TABLE paid AS FROM clicks WHERE campaign IS NOT NULL;
                    SELECT country, count(*) FROM paid GROUP BY country
                    UNION ALL SELECT device, sum(millis) FROM paid GROUP BY device
                    UNION ALL SELECT 'shoppers', count(DISTINCT shopper) FROM paid
                    """);
            case ROW_STEPS -> fetched("""
                    SELECT try_cast(substr(search, instr(search, ' size') + 5) AS INT) AS size, count(*)
                    FROM clicks WHERE search IS NOT NULL AND millis > 100 GROUP BY size
                    """);
            case SAMPLE -> fetched("""
                    SELECT device, CAST(10 * avg(score) AS BIGINT)
                    FROM clicks TABLESAMPLE 10 PERCENT (bernoulli, 7) GROUP BY device
                    """);
            case SAMPLE_BY_KEY -> fetched("""
                    SELECT device, CAST(10 * avg(score) AS BIGINT) FROM clicks WHERE hash(shopper) % 10 = 0 GROUP BY device
                    """);
            case MAP_PARTITIONS -> fetched("SELECT device, sum(millis) FROM clicks GROUP BY device");
            // SQL has no partitions. The nearest thing is to store the rows and read them again.
            case REPARTITION -> fetched("""
                    CREATE OR REPLACE TEMPORARY TABLE dealt AS SELECT device, millis FROM clicks;
                    SELECT device, sum(millis) FROM dealt GROUP BY device
                    """);
            case HASH_JOIN -> fetched("""
                    SELECT category, sum(quantity) FROM sales JOIN products p ON product = p.id GROUP BY category
                    """);
            case SEMI_JOIN -> fetched("""
                    SELECT device, count(*) FROM clicks
                    SEMI JOIN (FROM shoppers WHERE segment = 'segment 1') s ON shopper = s.id
                    ANTI JOIN (FROM sales WHERE channel = 'app') USING (shopper) GROUP BY device
                    """);
            case STATISTICS -> fetched("""
                    SELECT country, CAST(avg(millis) AS BIGINT) + CAST(1000 * stddev_pop(score) AS BIGINT) + max(millis)
                    FROM clicks GROUP BY country
                    """);
            case ESTIMATED_DISTINCT -> fetched("""
                    SELECT device, CAST(log10(approx_count_distinct(page)) AS BIGINT) FROM clicks GROUP BY device
                    """);
            case ESTIMATED_QUANTILE -> fetched("""
                    SELECT device, CAST(10 * approx_quantile(score, 0.9) AS BIGINT) FROM clicks GROUP BY device
                    """);
            case VALUE_STREAMS -> folded("""
                    SELECT shopper, millis FROM clicks
                    QUALIFY count(campaign) OVER (PARTITION BY shopper ORDER BY time ROWS UNBOUNDED PRECEDING) = 0
                    """);
            case FLAT_MAP_STREAM -> folded("""
                    SELECT strlen(label), count(*) FROM (SELECT device AS label FROM clicks UNION ALL SELECT page FROM clicks)
                    GROUP BY label
                    """);
            case LIMIT -> fetched("SELECT count(*) FROM (FROM clicks WHERE millis > 55000 LIMIT 10000)");
            case LOOKUP -> fetched("SELECT millis FROM clicks WHERE shopper = 7919");
            case RIGHT_JOIN -> folded("""
                    SELECT strlen(name), coalesce(quantity, 0)
                    FROM (FROM sales WHERE channel = 'app') RIGHT JOIN shoppers s ON shopper = s.id
                    """);
            case HASH_COGROUP ->
                folded("SELECT quantity, strlen(category) FROM sales JOIN products p ON product = p.id");
            case REDUCE_GROUP -> folded("""
                    SELECT shopper, sum(millis) FROM clicks
                    JOIN (SELECT shopper, min(time) AS since FROM clicks WHERE campaign IS NOT NULL GROUP BY shopper)
                    USING (shopper) WHERE time >= since GROUP BY shopper
                    """);
            case SETS -> folded("SELECT shopper, len(list(DISTINCT device)) FROM clicks GROUP BY shopper");
            case COLLECTOR -> folded("SELECT strlen(page) + max(millis), sum(millis) FROM clicks GROUP BY page");
            case FIRST_ROW ->
                folded("SELECT shopper, arg_min(id, time) FROM clicks WHERE shopper % 2 = 0 GROUP BY shopper");
            case MAP_SUMS -> folded("""
                    SELECT strlen(page) + count(*), max(clicks)
                    FROM (SELECT page, device, count(*) AS clicks FROM clicks GROUP BY ALL) GROUP BY page
                    """);
            case KEY_RANGES -> folded("SELECT shopper, max(millis) FROM clicks GROUP BY shopper ORDER BY shopper");
            case BROADCAST -> fetched("""
                    SELECT coalesce(category, 'bulk'), CASE WHEN category IS NULL THEN sum(bulk) ELSE sum(items) END
                    FROM (SELECT category, sum(quantity) AS items, count(*) FILTER (quantity > 10) AS bulk
                        FROM sales JOIN products p ON product = p.id GROUP BY category)
                    GROUP BY ROLLUP (category)
                    """);
            case SHUFFLE_BY_KEY ->
                folded("SELECT id, row_number() OVER (ORDER BY sha256('trial' || chr(0) || id)) - 1 FROM shoppers");
            case RANGE ->
                folded("SELECT i % 1000, sum(i) FROM range((SELECT count(*) FROM sales)) AS numbers(i) GROUP BY 1");
            case STREAM -> fetched("SELECT id, page FROM clicks WHERE millis > 40000");
            default -> throw new IllegalArgumentException(job + " is no operator job");
        };
    }
}
