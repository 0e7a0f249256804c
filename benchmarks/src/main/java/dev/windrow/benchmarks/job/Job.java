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
    COUNT(Suite.EVERYDAY, "count", Dataset.SALES),
    FILTER_COUNT(Suite.EVERYDAY, "filter on numbers, count", Dataset.SALES),
    FILTER_SUM(Suite.EVERYDAY, "filter on text, sum decimals", Dataset.SALES),
    ONE_WEEK(Suite.EVERYDAY, "one week of the year", Dataset.SALES),
    ONE_ROW(Suite.EVERYDAY, "one row by its id", Dataset.SALES),
    TEXT_SEARCH(Suite.EVERYDAY, "search in text", Dataset.SALES),
    IN_SET(Suite.EVERYDAY, "filter by a set, count by text", Dataset.SALES),
    BY_MONTH(Suite.EVERYDAY, "sum by month", Dataset.SALES),
    BY_RECORD(Suite.EVERYDAY, "four aggregates by a record", Dataset.SALES),
    BEST_SHOPPERS(Suite.EVERYDAY, "sum by many keys, top ten", Dataset.SALES),
    DEAREST(Suite.EVERYDAY, "top twenty rows", Dataset.SALES),
    DISTINCT_PAIRS(Suite.EVERYDAY, "distinct pairs", Dataset.SALES),
    BY_COUNTRY(Suite.EVERYDAY, "join, sum by country", Dataset.SALES, Dataset.SHOPPERS),
    STAR_JOIN(Suite.EVERYDAY, "join to two filtered tables", Dataset.SALES, Dataset.SHOPPERS, Dataset.PRODUCTS),

    DISTINCT_ROWS(Suite.OPERATORS, "distinct rows", Dataset.CLICKS),
    DISTINCT_COUNTS(Suite.OPERATORS, "distinct count by key", Dataset.CLICKS),
    TOP_BY_KEY(Suite.OPERATORS, "top three by key", Dataset.CLICKS),
    LATEST_ROW(Suite.OPERATORS, "latest row of a key", Dataset.CLICKS),
    RUNNING_TOTALS(Suite.OPERATORS, "running totals", Dataset.CLICKS),
    WIDE_SORT(Suite.OPERATORS, "sort wide records, number them", Dataset.CLICKS),
    RECORD_REDUCE(Suite.OPERATORS, "reduce records", Dataset.CLICKS),
    MEDIANS(Suite.OPERATORS, "median of each list", Dataset.CLICKS),
    FIRST_VISITS(Suite.OPERATORS, "fold the first five of a key", Dataset.CLICKS),
    SEARCH_WORDS(Suite.OPERATORS, "flatMap, count, filter", Dataset.CLICKS),
    UNION(Suite.OPERATORS, "union, sum by many keys", Dataset.CLICKS, Dataset.SALES),
    LEFT_JOIN(Suite.OPERATORS, "left join, sum by a pair", Dataset.CLICKS, Dataset.SHOPPERS),
    OUTER_JOIN(Suite.OPERATORS, "outer join of two aggregates", Dataset.CLICKS, Dataset.SALES),
    COGROUP(Suite.OPERATORS, "cogroup", Dataset.CLICKS, Dataset.SALES),
    CACHED(Suite.OPERATORS, "three actions on a cache", Dataset.CLICKS),
    ROW_STEPS(Suite.OPERATORS, "parallelDo and tryMap", Dataset.CLICKS),
    SAMPLE(Suite.OPERATORS, "sample, average by key", Dataset.CLICKS),
    SAMPLE_BY_KEY(Suite.OPERATORS, "sample whole keys, average by key", Dataset.CLICKS),
    MAP_PARTITIONS(Suite.OPERATORS, "mapPartitions", Dataset.CLICKS),
    REPARTITION(Suite.OPERATORS, "repartition", Dataset.CLICKS),
    HASH_JOIN(Suite.OPERATORS, "hash join, sum by key", Dataset.SALES, Dataset.PRODUCTS),
    SEMI_JOIN(Suite.OPERATORS, "semi join and anti join", Dataset.CLICKS, Dataset.SHOPPERS, Dataset.SALES),
    STATISTICS(Suite.OPERATORS, "average, deviation and maximum by key", Dataset.CLICKS),
    ESTIMATED_DISTINCT(Suite.OPERATORS, "estimated distinct count by key", Dataset.CLICKS),
    ESTIMATED_QUANTILE(Suite.OPERATORS, "estimated quantile by key", Dataset.CLICKS),
    VALUE_STREAMS(Suite.OPERATORS, "a stream of each key's values", Dataset.CLICKS),
    FLAT_MAP_STREAM(Suite.OPERATORS, "flatMapStream, count", Dataset.CLICKS),
    LIMIT(Suite.OPERATORS, "filter, limit", Dataset.CLICKS),
    LOOKUP(Suite.OPERATORS, "the values of one key", Dataset.CLICKS),
    RIGHT_JOIN(Suite.OPERATORS, "right join", Dataset.SALES, Dataset.SHOPPERS),
    HASH_COGROUP(Suite.OPERATORS, "hash cogroup", Dataset.SALES, Dataset.PRODUCTS),
    REDUCE_GROUP(Suite.OPERATORS, "dropWhile, reduceGroup", Dataset.CLICKS),
    SETS(Suite.OPERATORS, "a set for each key", Dataset.CLICKS),
    COLLECTOR(Suite.OPERATORS, "a JDK collector by key", Dataset.CLICKS),
    FIRST_ROW(Suite.OPERATORS, "filterKeys, sort, head", Dataset.CLICKS),
    MAP_SUMS(Suite.OPERATORS, "sum maps by key", Dataset.CLICKS),
    KEY_RANGES(Suite.OPERATORS, "partition by ranges, reduce, coalesce", Dataset.CLICKS),
    BROADCAST(Suite.OPERATORS, "a broadcast map and a counter", Dataset.SALES, Dataset.PRODUCTS),
    SHUFFLE_BY_KEY(Suite.OPERATORS, "shuffle by key, number the rows", Dataset.SHOPPERS),
    RANGE(Suite.OPERATORS, "sum a range by key", Dataset.SALES),
    STREAM(Suite.OPERATORS, "filter, stream to the caller", Dataset.CLICKS),

    RANKS(Suite.ANALYTICS, "row number, rank and dense rank", Dataset.CLICKS),
    PREVIOUS_ROW(Suite.ANALYTICS, "rank and previous row", Dataset.CLICKS),
    NEXT_ROW(Suite.ANALYTICS, "next row", Dataset.CLICKS),
    RUNNING_COSTS(Suite.ANALYTICS, "running totals of decimals", Dataset.CLICKS),
    SLIDING_TOTALS(Suite.ANALYTICS, "sliding totals of 7", Dataset.CLICKS),
    SLIDING_MAXIMA(Suite.ANALYTICS, "sliding maxima of 100", Dataset.CLICKS),
    AS_OF_JOIN(Suite.ANALYTICS, "as-of join", Dataset.CLICKS, Dataset.SALES),
    COGROUP_THREE(Suite.ANALYTICS, "cogroup of three", Dataset.CLICKS, Dataset.SALES, Dataset.SHOPPERS),
    INTERSECT(Suite.ANALYTICS, "intersect of records", Dataset.SALES),
    EXCEPT(Suite.ANALYTICS, "except", Dataset.CLICKS, Dataset.SALES),
    CROSS(Suite.ANALYTICS, "cross", Dataset.SHOPPERS, Dataset.PRODUCTS),
    EXACT_MEDIANS(Suite.ANALYTICS, "median by key", Dataset.CLICKS),
    QUANTILES(Suite.ANALYTICS, "three quantiles of all rows", Dataset.CLICKS),

    Q1(Suite.TPCH, "TPC-H 1: pricing summary", Dataset.LINEITEM),
    Q2(
            Suite.TPCH,
            "TPC-H 2: minimum cost supplier",
            Dataset.PART,
            Dataset.PARTSUPP,
            Dataset.SUPPLIER,
            Dataset.NATION,
            Dataset.REGION),
    Q3(Suite.TPCH, "TPC-H 3: shipping priority", Dataset.LINEITEM, Dataset.ORDERS, Dataset.CUSTOMER),
    Q4(Suite.TPCH, "TPC-H 4: order priority checking", Dataset.LINEITEM, Dataset.ORDERS),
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
    Q7(
            Suite.TPCH,
            "TPC-H 7: volume shipping",
            Dataset.LINEITEM,
            Dataset.ORDERS,
            Dataset.CUSTOMER,
            Dataset.SUPPLIER,
            Dataset.NATION),
    Q8(
            Suite.TPCH,
            "TPC-H 8: national market share",
            Dataset.LINEITEM,
            Dataset.ORDERS,
            Dataset.CUSTOMER,
            Dataset.SUPPLIER,
            Dataset.PART,
            Dataset.NATION,
            Dataset.REGION),
    Q9(
            Suite.TPCH,
            "TPC-H 9: product type profit",
            Dataset.LINEITEM,
            Dataset.ORDERS,
            Dataset.SUPPLIER,
            Dataset.PART,
            Dataset.PARTSUPP,
            Dataset.NATION),
    Q10(Suite.TPCH, "TPC-H 10: returned items", Dataset.LINEITEM, Dataset.ORDERS, Dataset.CUSTOMER, Dataset.NATION),
    Q11(Suite.TPCH, "TPC-H 11: important stock", Dataset.PARTSUPP, Dataset.SUPPLIER, Dataset.NATION),
    Q12(Suite.TPCH, "TPC-H 12: shipping modes", Dataset.LINEITEM, Dataset.ORDERS),
    Q13(Suite.TPCH, "TPC-H 13: customer distribution", Dataset.ORDERS, Dataset.CUSTOMER),
    Q14(Suite.TPCH, "TPC-H 14: promotion effect", Dataset.LINEITEM, Dataset.PART),
    Q15(Suite.TPCH, "TPC-H 15: top supplier", Dataset.LINEITEM, Dataset.SUPPLIER),
    Q16(Suite.TPCH, "TPC-H 16: parts and suppliers", Dataset.PARTSUPP, Dataset.PART, Dataset.SUPPLIER),
    Q17(Suite.TPCH, "TPC-H 17: small orders", Dataset.LINEITEM, Dataset.PART),
    Q18(Suite.TPCH, "TPC-H 18: large volume customers", Dataset.LINEITEM, Dataset.ORDERS, Dataset.CUSTOMER),
    Q19(Suite.TPCH, "TPC-H 19: discounted revenue", Dataset.LINEITEM, Dataset.PART),
    Q20(
            Suite.TPCH,
            "TPC-H 20: part promotion",
            Dataset.LINEITEM,
            Dataset.PARTSUPP,
            Dataset.PART,
            Dataset.SUPPLIER,
            Dataset.NATION),
    Q21(
            Suite.TPCH,
            "TPC-H 21: suppliers who kept orders waiting",
            Dataset.LINEITEM,
            Dataset.ORDERS,
            Dataset.SUPPLIER,
            Dataset.NATION),
    Q22(Suite.TPCH, "TPC-H 22: sales opportunity", Dataset.CUSTOMER, Dataset.ORDERS),

    READ_CSV(Suite.FORMATS, "read CSV with quotes and accents", Dataset.CSV_REVIEWS),
    READ_GZIP(Suite.FORMATS, "read gzip CSV", Dataset.GZIP_REVIEWS),
    READ_LINES(Suite.FORMATS, "search lines of text", Dataset.WORDS),
    READ_JSON(Suite.FORMATS, "read flat JSON", Dataset.JSON_REVIEWS),
    READ_GZIP_JSON(Suite.FORMATS, "read gzip JSON", Dataset.GZIP_JSON_REVIEWS),
    READ_DOCUMENT(Suite.FORMATS, "read one JSON array", Dataset.DOCUMENT_REVIEWS),
    READ_SMALL_FILES(Suite.FORMATS, "read 365 CSV files", Dataset.DAILY_REVIEWS),
    WHOLE_TEXT_FILES(Suite.FORMATS, "read 365 files whole, as text", Dataset.DAILY_REVIEWS),
    BINARY_FILES(Suite.FORMATS, "read 365 files whole, as bytes", Dataset.DAILY_REVIEWS),
    NESTED_JSON(Suite.FORMATS, "read nested JSON", Dataset.JSON_BASKETS),
    NESTED_PARQUET(Suite.FORMATS, "read nested Parquet", Dataset.BASKETS),
    READ_ZSTD(Suite.FORMATS, "read zstd Parquet", Dataset.ZSTD_REVIEWS),
    READ_PARTITIONS(Suite.FORMATS, "read Parquet in 5 partitions", Dataset.PARTITIONED_REVIEWS),
    WRITE_LINES(Suite.FORMATS, "filter, write lines of text", Dataset.WORDS),
    WRITE_NESTED_JSON(Suite.FORMATS, "filter, write nested JSON", Dataset.BASKETS),
    WRITE_NESTED_PARQUET(Suite.FORMATS, "filter, write nested Parquet", Dataset.BASKETS),
    WRITE_CSV(Suite.FORMATS, "filter, map, write CSV", Dataset.REVIEWS),
    WRITE_GZIP(Suite.FORMATS, "filter, map, write gzip CSV", Dataset.FEW_REVIEWS),
    WRITE_JSON(Suite.FORMATS, "filter, map, write JSON", Dataset.REVIEWS),
    WRITE_PARQUET(Suite.FORMATS, "filter, map, write Parquet", Dataset.REVIEWS),
    WRITE_ZSTD(Suite.FORMATS, "filter, map, write zstd Parquet", Dataset.REVIEWS),
    WRITE_TABLE(Suite.FORMATS, "filter, map, write a table of 16 sorted buckets", Dataset.REVIEWS),
    GROW_PARTITIONS(Suite.FORMATS, "replace 20 partitions, append to them twice", Dataset.FEW_REVIEWS),
    WRITE_PARTITIONS(Suite.FORMATS, "filter, map, write Parquet in 20 partitions", Dataset.REVIEWS),
    CSV_TO_PARQUET(Suite.FORMATS, "convert CSV to Parquet", Dataset.CSV_REVIEWS),

    READ_AVRO(Suite.SOLO, "read Avro", Dataset.AVRO_REVIEWS, Dataset.REVIEWS),
    WRITE_AVRO(Suite.SOLO, "filter, map, write Avro", Dataset.REVIEWS),
    CONVERT_FROM_AVRO(Suite.SOLO, "windrow convert, Avro to Parquet", Dataset.AVRO_REVIEWS, Dataset.REVIEWS),
    CONVERT_TO_AVRO(Suite.SOLO, "windrow convert, Parquet to Avro", Dataset.REVIEWS),
    MIN_HASH(Suite.SOLO, "a MinHash for each key", Dataset.CLICKS),
    MAP_CONCURRENTLY(Suite.SOLO, "mapConcurrently, of a function that does not wait", Dataset.SHOPPERS),

    ROWS_FILTER_SUM(Suite.ROWS, "rows: filter on text, sum decimals", Dataset.SALES),
    BEANS_FILTER_SUM(Suite.ROWS, "beans: filter on text, sum decimals", Dataset.SALES),
    ROWS_BY_COUNTRY(Suite.ROWS, "rows: join, sum by country", Dataset.SALES, Dataset.SHOPPERS),
    BEANS_BY_COUNTRY(Suite.ROWS, "beans: join, sum by country", Dataset.SALES, Dataset.SHOPPERS),
    ROWS_FEW_KEYS(Suite.ROWS, "rows: sum CSV by 100 string keys", Dataset.EVENTS),
    BEANS_FEW_KEYS(Suite.ROWS, "beans: sum CSV by 100 string keys", Dataset.EVENTS),
    ROWS_SORT(Suite.ROWS, "rows: sort by time, write CSV", Dataset.EVENTS),
    BEANS_SORT(Suite.ROWS, "beans: sort by time, write CSV", Dataset.EVENTS),
    CONVERT(Suite.COMMAND, "windrow convert, CSV to Parquet", Dataset.CSV_REVIEWS),
    CONVERT_FROM_JSON(Suite.COMMAND, "windrow convert, JSON to Parquet", Dataset.JSON_REVIEWS),
    CONVERT_TO_CSV(Suite.COMMAND, "windrow convert, Parquet to CSV", Dataset.REVIEWS),
    CONVERT_TO_JSON(Suite.COMMAND, "windrow convert, Parquet to JSON", Dataset.REVIEWS),
    COUNT_ROWS(Suite.COMMAND, "windrow count", Dataset.CSV_REVIEWS),
    HEAD(Suite.COMMAND, "windrow head", Dataset.CSV_REVIEWS),
    SCHEMA(Suite.COMMAND, "windrow schema", Dataset.CSV_REVIEWS),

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

    /** Whether Windrow runs it as its command, in a process of its own. */
    public boolean isCommand() {
        return suite == Suite.COMMAND || this == CONVERT_FROM_AVRO || this == CONVERT_TO_AVRO;
    }

    public String title() {
        return title;
    }

    public List<Dataset> inputs() {
        return inputs;
    }
}
