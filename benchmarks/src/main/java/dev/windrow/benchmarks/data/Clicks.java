package dev.windrow.benchmarks.data;

/** The input of the operator jobs, as a DuckDB query. Every value is a hash of the row's number, so it never varies. */
final class Clicks {
    private Clicks() {}

    /**
     * Clicks out of order, with skewed shoppers and pages, and three columns with nulls. No two have the same time or
     * score, so no answer rests on a tie. A fifth of the shoppers' numbers are not in their table.
     */
    static String clicks(long rows) {
        return """
                SELECT i AS id,
                    CAST(pow(hash(i, 1) %% 1000003 / 1000003, 3) * %2$d AS BIGINT) * 7919 %% %2$d AS shopper,
                    TIMESTAMP '2025-01-01' + to_microseconds(i * 15485863 %% %1$d * 5003017) AS time,
                    '/shop/catalogue/item-' || CAST(pow(hash(i, 2) %% 1000003 / 1000003, 4) * 20000 AS INT) AS page,
                    CASE WHEN hash(i, 3) %% 20 > 0 THEN 'país ' || hash(i, 4) %% (1 + hash(i, 5) %% 60) END AS country,
                    ['phone', 'phone', 'phone', 'desktop', 'tablet'][CAST(1 + hash(i, 6) %% 5 AS INT)] AS device,
                    CASE WHEN hash(i, 7) %% 4 = 0 THEN CAST(hash(i, 8) %% 300 AS BIGINT) END AS campaign,
                    CAST(hash(i, 9) %% (1 + hash(i, 10) %% 60000) AS INT) AS millis,
                    CAST(hash(i, 11) %% 2000 * 0.01 AS DECIMAL(10,2)) AS cost,
                    i * 32452843 %% %1$d / %1$d AS score,
                    CASE WHEN hash(i, 12) %% 2 = 0
                        THEN ['red', 'cheap', 'used', 'café'][CAST(1 + hash(i, 13) %% 4 AS INT)]
                            || ' item' || hash(i, 14) %% (1 + hash(i, 15) %% 9000) || ' size' || hash(i, 16) %% 50
                    END AS search
                FROM range(%1$d) AS numbers(i)
                """.formatted(rows / 2, rows / 16);
    }
}
