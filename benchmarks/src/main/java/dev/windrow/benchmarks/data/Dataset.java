package dev.windrow.benchmarks.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** An input file. Its size follows from the number of event rows, and its contents from a fixed seed. */
public enum Dataset {
    EVENTS("events.csv", "time BIGINT, buyer BIGINT, product STRING, amount BIGINT"),
    SKEWED_EVENTS("skewed-events.csv", EVENTS.declarations),
    USERS("users.csv", "id BIGINT, country STRING"),
    VISITS("visits.csv", "millis BIGINT, url STRING"),
    WORDS("words.txt", "line STRING"),
    PARQUET_EVENTS("events.parquet", EVENTS.declarations),
    EVENT_TABLE("events.table", EVENTS.declarations),
    USER_TABLE("users.table", USERS.declarations),
    SALES("sales.parquet", """
            id BIGINT, shopper BIGINT, product BIGINT, day DATE, price DECIMAL(10,2), quantity INT, discount DOUBLE,
            channel STRING, region STRING, note STRING"""),
    SHOPPERS("shoppers.parquet", "id BIGINT, name STRING, segment STRING, country STRING"),
    PRODUCTS("products.parquet", "id BIGINT, name STRING, category STRING"),
    CLICKS("clicks.parquet", """
            id BIGINT, shopper BIGINT, time TIMESTAMP, page STRING, country STRING, device STRING, campaign BIGINT,
            millis INT, cost DECIMAL(10,2), score DOUBLE, search STRING"""),

    REVIEWS("reviews.parquet", Reviews.COLUMNS),
    FEW_REVIEWS("few-reviews.parquet", Reviews.COLUMNS),
    ZSTD_REVIEWS("zstd-reviews.parquet", Reviews.COLUMNS),
    PARTITIONED_REVIEWS("reviews.partitions", Reviews.COLUMNS),
    CSV_REVIEWS("reviews.csv", Reviews.COLUMNS),
    GZIP_REVIEWS("reviews.csv.gz", Reviews.COLUMNS),
    JSON_REVIEWS("reviews.jsonl", Reviews.COLUMNS),
    GZIP_JSON_REVIEWS("reviews.jsonl.gz", Reviews.COLUMNS),
    DOCUMENT_REVIEWS("reviews.json", Reviews.COLUMNS),
    DAILY_REVIEWS("reviews.days", Reviews.COLUMNS),
    AVRO_REVIEWS("reviews.avro", Reviews.COLUMNS),
    BASKETS("baskets.parquet", Reviews.BASKET_COLUMNS),
    JSON_BASKETS("baskets.jsonl", Reviews.BASKET_COLUMNS),

    LINEITEM("lineitem.parquet", """
            orderkey BIGINT, partkey BIGINT, suppkey BIGINT, linenumber INT, quantity DECIMAL(15,2),
            extendedprice DECIMAL(15,2), discount DECIMAL(15,2), tax DECIMAL(15,2), returnflag STRING,
            linestatus STRING, shipdate DATE, commitdate DATE, receiptdate DATE, shipinstruct STRING, shipmode STRING,
            comment STRING"""),
    ORDERS("orders.parquet", """
            orderkey BIGINT, custkey BIGINT, orderstatus STRING, totalprice DECIMAL(15,2), orderdate DATE,
            orderpriority STRING, clerk STRING, shippriority INT, comment STRING"""),
    CUSTOMER("customer.parquet", """
            custkey BIGINT, name STRING, address STRING, nationkey BIGINT, phone STRING, acctbal DECIMAL(15,2),
            mktsegment STRING, comment STRING"""),
    SUPPLIER("supplier.parquet", """
            suppkey BIGINT, name STRING, address STRING, nationkey BIGINT, phone STRING, acctbal DECIMAL(15,2),
            comment STRING"""),
    PART("part.parquet", """
            partkey BIGINT, name STRING, mfgr STRING, brand STRING, type STRING, size INT, container STRING,
            retailprice DECIMAL(15,2), comment STRING"""),
    PARTSUPP(
            "partsupp.parquet",
            "partkey BIGINT, suppkey BIGINT, availqty INT, supplycost DECIMAL(15,2), comment STRING"),
    NATION("nation.parquet", "nationkey BIGINT, name STRING, regionkey BIGINT, comment STRING"),
    REGION("region.parquet", "regionkey BIGINT, name STRING, comment STRING");

    private final String fileName;
    private final String declarations;

    Dataset(String fileName, String declarations) {
        this.fileName = fileName;
        this.declarations = declarations;
    }

    /** Tells a CSV file's rows from its header: every row starts with a number. */
    public static boolean isRow(String line) {
        return line.charAt(0) <= '9';
    }

    public Path in(Path directory) {
        return directory.resolve(fileName);
    }

    public String extension() {
        return fileName.substring(fileName.indexOf('.') + 1);
    }

    /** Whether it is a directory that Windrow wrote in Spark's buckets. */
    public boolean isTable() {
        return extension().equals("table");
    }

    boolean isParquet() {
        return extension().equals("parquet");
    }

    public String tableName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<Column> columns() {
        return Column.parseAll(declarations);
    }
}
