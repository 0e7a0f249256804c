package dev.windrow.benchmarks.peers;

import static dev.windrow.benchmarks.peers.Queries.fetched;
import static dev.windrow.benchmarks.peers.Queries.folded;

import dev.windrow.benchmarks.job.Job;
import dev.windrow.benchmarks.peers.Queries.Query;

/** The analytic jobs, in DuckDB's SQL. */
final class AnalyticQueries {
    private AnalyticQueries() {}

    static Query of(Job job) {
        return switch (job) {
            case RANKS -> folded("""
                    SELECT row_number() OVER w, rank() OVER w + dense_rank() OVER w
                    FROM clicks WINDOW w AS (PARTITION BY page ORDER BY cost DESC)
                    """);
            case PREVIOUS_ROW -> folded("""
                    SELECT rank() OVER w, millis + lag(millis, 1, 0) OVER w
                    FROM clicks WINDOW w AS (PARTITION BY shopper ORDER BY time)
                    """);
            case NEXT_ROW -> folded("""
                    SELECT id, coalesce(lead(device) OVER (PARTITION BY shopper ORDER BY time) = device, false) FROM clicks
                    """);
            case RUNNING_COSTS -> folded("""
                    SELECT id, floor(sum(cost) OVER (PARTITION BY shopper ORDER BY time ROWS UNBOUNDED PRECEDING))
                    FROM clicks
                    """);
            case SLIDING_TOTALS -> folded("""
                    SELECT shopper, sum(millis) OVER (PARTITION BY shopper ORDER BY time ROWS 6 PRECEDING) FROM clicks
                    """);
            case SLIDING_MAXIMA -> folded("""
                    SELECT id, max(millis) OVER (PARTITION BY page ORDER BY time ROWS 99 PRECEDING) FROM clicks
                    """);
            case AS_OF_JOIN -> folded("""
                    SELECT s.id, coalesce(millis, -1) FROM (FROM sales WHERE channel = 'app') s
                    ASOF LEFT JOIN clicks c ON s.shopper = c.shopper AND CAST(day AS TIMESTAMP) >= time
                    """);
            case COGROUP_THREE -> folded("""
                    SELECT shopper, coalesce(clicked, 0) + coalesce(most, 0) + coalesce(strlen(country), 0)
                    FROM (SELECT shopper, sum(millis) AS clicked FROM clicks GROUP BY shopper)
                    FULL JOIN (SELECT shopper, max(quantity) AS most FROM sales WHERE channel = 'app' GROUP BY shopper)
                    USING (shopper)
                    FULL JOIN (SELECT id AS shopper, country FROM shoppers) USING (shopper)
                    """);
            case INTERSECT -> folded("""
                    SELECT shopper, length(region) FROM (
                        SELECT shopper, region FROM sales WHERE channel = 'web'
                        INTERSECT SELECT shopper, region FROM sales WHERE channel = 'app')
                    """);
            case EXCEPT -> folded("""
                    SELECT shopper, 1 FROM (SELECT shopper FROM clicks EXCEPT SELECT shopper FROM sales WHERE channel = 'app')
                    """);
            case CROSS -> folded("SELECT s.id, p.id FROM shoppers s CROSS JOIN products p WHERE p.id < 50");
            case EXACT_MEDIANS ->
                folded("SELECT strlen(page), CAST(2 * median(millis) AS BIGINT) FROM clicks GROUP BY page");
            case QUANTILES -> fetched("""
                    SELECT CAST(100 * unnest(quantile_cont(millis, [0.5, 0.9, 0.99])) AS BIGINT) FROM clicks
                    """);
            default -> throw new IllegalArgumentException(job + " is no analytic job");
        };
    }
}
