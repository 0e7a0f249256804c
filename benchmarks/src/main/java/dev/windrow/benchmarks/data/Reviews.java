package dev.windrow.benchmarks.data;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The inputs of the format jobs, as DuckDB queries. Every value is a hash of the row's number, so it never varies. */
final class Reviews {
    static final String COLUMNS = """
            id BIGINT, shopper BIGINT, bought DATE, posted TIMESTAMP, price DECIMAL(10,2), stars INT, score DOUBLE,
            verified BOOLEAN, city STRING, title STRING, body STRING""";

    static final String BASKET_COLUMNS = """
            id BIGINT, placed TIMESTAMP, shopper STRUCT(id BIGINT,name STRING,address STRUCT(city STRING,code STRING)),
            items STRUCT(sku STRING,quantity INT,price DECIMAL(10,2))[], tags STRING[], note STRING""";

    private Reviews() {}

    /** The statement that writes a data set, or null if it is none of these. */
    static @Nullable String copy(Dataset dataset, long rows, Path file) {
        String to = ") TO " + DuckDb.literal(file);
        return switch (dataset) {
            case REVIEWS -> "COPY (" + reviews(rows / 5) + to + " (FORMAT parquet)";
            case FEW_REVIEWS -> "COPY (" + reviews(rows / 40) + to + " (FORMAT parquet)";
            case ZSTD_REVIEWS -> "COPY (" + reviews(rows / 2) + to + " (FORMAT parquet, COMPRESSION zstd)";
            case PARTITIONED_REVIEWS -> "COPY (" + reviews(rows / 5) + to + " (FORMAT parquet, PARTITION_BY stars)";
            case CSV_REVIEWS -> "COPY (" + reviews(rows / 5) + to + " (FORMAT csv)";
            case GZIP_REVIEWS -> "COPY (" + reviews(rows / 15) + to + " (FORMAT csv, COMPRESSION gzip)";
            case JSON_REVIEWS -> "COPY (" + reviews(rows / 10) + to + " (FORMAT json)";
            case GZIP_JSON_REVIEWS -> "COPY (" + reviews(rows / 20) + to + " (FORMAT json, COMPRESSION gzip)";
            case DOCUMENT_REVIEWS -> "COPY (" + reviews(rows / 20) + to + " (FORMAT json, ARRAY)";
            case DAILY_REVIEWS ->
                "COPY (" + reviews(rows / 10) + " ORDER BY bought" + to
                        + " (FORMAT csv, PARTITION_BY bought, WRITE_PARTITION_COLUMNS)";
            case BASKETS -> "COPY (" + baskets(rows / 3) + to + " (FORMAT parquet)";
            case JSON_BASKETS -> "COPY (" + baskets(rows / 10) + to + " (FORMAT json)";
            default -> null;
        };
    }

    /** A third have no body. Of the others, half need quotes in CSV, and one in fifty has a line break. */
    private static String reviews(long rows) {
        return """
                SELECT i AS id, CAST(%2$s AS BIGINT) AS shopper,
                    DATE '2025-01-01' + CAST(hash(i, 3) %% 365 AS INT) AS bought,
                    TIMESTAMP '2025-01-01' + to_milliseconds(CAST(i * 9000 + hash(i, 4) %% 9000 AS BIGINT)) AS posted,
                    CAST((100 + hash(i, 5) %% 49900) * 0.01 AS DECIMAL(10,2)) AS price,
                    CAST(5 - hash(i, 6) %% (1 + hash(i, 7) %% 5) AS INT) AS stars,
                    CASE WHEN hash(i, 8) %% 10 > 0 THEN hash(i, 9) %% 1000000 / 10000 END AS score,
                    hash(i, 10) %% 4 > 0 AS verified, %3$s AS city, %4$s AS title, %5$s AS body
                FROM range(%1$d) AS numbers(i)
                """.formatted(rows, skewed(1, rows / 5), city(), words(20, 3), body());
    }

    private static String baskets(long rows) {
        return """
                SELECT i AS id, TIMESTAMP '2025-01-01' + to_seconds(CAST(i * 20 AS BIGINT)) AS placed,
                    {id: CAST(%2$s AS BIGINT), name: %4$s,
                        address: {city: %3$s, code: CAST(10000 + hash(i, 3) %% 90000 AS STRING)}} AS shopper,
                    [{sku: 'SKU-' || hash(i, n, 4) %% 5000, quantity: CAST(1 + hash(i, n, 5) %% 4 AS INT),
                        price: CAST((100 + hash(i, n, 6) %% 49900) * 0.01 AS DECIMAL(10,2))}
                        FOR n IN range(CAST(1 + hash(i, 7) %% 4 AS BIGINT))] AS items,
                    ['gift', 'express', 'réduit'][1:CAST(hash(i, 8) %% 4 AS INT)] AS tags, %5$s AS note
                FROM range(%1$d) AS numbers(i)
                """.formatted(rows, skewed(1, rows / 5), city(), words(20, 2), body());
    }

    private static String city() {
        return pick(
                12,
                "London|São Paulo|Berlin|Zürich|New York|Kraków|Paris|Washington, D.C.|Oslo|Malmö|Madrid|東京|"
                        + "Lagos|Montréal|Sydney|Lima|Reykjavík|Dublin|Cairo|Москва");
    }

    private static String body() {
        return """
                CASE WHEN hash(i, 14) %% 3 > 0 THEN %s
                    || CASE WHEN hash(i, 15) %% 50 = 0 THEN chr(10) ELSE ' ' END
                    || ['and ', 'but ', 'or so, ', 'a "must": '][CAST(1 + hash(i, 16) %% 4 AS INT)]
                    || CASE WHEN hash(i, 17) %% 8 = 0 THEN %s ELSE %s END || ' #' || hash(i, 18) %% 100000 END
                """.formatted(words(30, 4), words(50, 30), words(40, 3));
    }

    private static String words(int seed, int count) {
        StringBuilder sql = new StringBuilder("concat_ws(' '");
        for (int word = 0; word < count; word++) {
            sql.append(", ").append(pick(100 * seed + 2 * word, """
                    the|very|good|it|was|not|fast|price|great|works|arrived|would|quality|small|again|broken|late|\
                    café|perfect|box|colour|recommend|size|returned|cheap|sturdy|naïve|delivery|love|smell|battery|\
                    instructions|gift|soft|loud|refund|€5|week|easy|disappointing"""));
        }
        return sql.append(')').toString();
    }

    /** One of the choices, the first most often. */
    private static String pick(int seed, String choices) {
        return "['%s'][CAST(1 + %s AS INT)]"
                .formatted(choices.replace("|", "', '"), skewed(seed, choices.split("\\|", -1).length));
    }

    private static String skewed(int seed, long bound) {
        return "hash(i, %d) %% (1 + hash(i, %d) %% %d)".formatted(seed, seed + 1, bound);
    }
}
