package dev.windrow.benchmarks.peers;

/** TPC-H queries with the specification's validation parameters. Columns go without their table's prefix. */
final class TpchQueries {
    static final String Q1 = """
            SELECT returnflag, linestatus, sum(quantity), sum(extendedprice), sum(extendedprice * (1 - discount)),
              sum(extendedprice * (1 - discount) * (1 + tax)), CAST(avg(quantity) AS DECIMAL(15,2)),
              CAST(avg(extendedprice) AS DECIMAL(15,2)), CAST(avg(discount) AS DECIMAL(15,2)), count(*)
            FROM lineitem WHERE shipdate <= DATE '1998-09-02'
            GROUP BY returnflag, linestatus ORDER BY returnflag, linestatus
            """;

    static final String Q3 = """
            SELECT l.orderkey, sum(l.extendedprice * (1 - l.discount)) AS revenue, o.orderdate, o.shippriority
            FROM customer c JOIN orders o ON c.custkey = o.custkey JOIN lineitem l ON l.orderkey = o.orderkey
            WHERE c.mktsegment = 'BUILDING' AND o.orderdate < DATE '1995-03-15' AND l.shipdate > DATE '1995-03-15'
            GROUP BY l.orderkey, o.orderdate, o.shippriority ORDER BY revenue DESC, o.orderdate LIMIT 10
            """;

    static final String Q5 = """
            SELECT n.name, sum(l.extendedprice * (1 - l.discount)) AS revenue
            FROM customer c JOIN orders o ON c.custkey = o.custkey JOIN lineitem l ON l.orderkey = o.orderkey
              JOIN supplier s ON l.suppkey = s.suppkey AND c.nationkey = s.nationkey
              JOIN nation n ON s.nationkey = n.nationkey JOIN region r ON n.regionkey = r.regionkey
            WHERE r.name = 'ASIA' AND o.orderdate >= DATE '1994-01-01' AND o.orderdate < DATE '1995-01-01'
            GROUP BY n.name ORDER BY revenue DESC
            """;

    static final String Q6 = """
            SELECT sum(extendedprice * discount) FROM lineitem
            WHERE shipdate >= DATE '1994-01-01' AND shipdate < DATE '1995-01-01'
              AND discount BETWEEN 0.05 AND 0.07 AND quantity < 24
            """;

    static final String Q13 = """
            SELECT placed, count(*) AS customers
            FROM (SELECT count(o.orderkey) AS placed
                  FROM customer c LEFT JOIN orders o ON c.custkey = o.custkey AND o.comment NOT LIKE '%special%requests%'
                  GROUP BY c.custkey)
            GROUP BY placed ORDER BY customers DESC, placed DESC
            """;

    static final String Q18 = """
            SELECT c.name, c.custkey, o.orderkey, o.orderdate, o.totalprice, sum(l.quantity)
            FROM customer c JOIN orders o ON c.custkey = o.custkey JOIN lineitem l ON o.orderkey = l.orderkey
            WHERE o.orderkey IN (SELECT orderkey FROM lineitem GROUP BY orderkey HAVING sum(quantity) > 300)
            GROUP BY c.name, c.custkey, o.orderkey, o.orderdate, o.totalprice
            ORDER BY o.totalprice DESC, o.orderdate LIMIT 100
            """;

    static final String Q21 = """
            SELECT s.name, count(*) AS waits
            FROM supplier s JOIN lineitem l ON s.suppkey = l.suppkey JOIN orders o ON o.orderkey = l.orderkey
              JOIN nation n ON s.nationkey = n.nationkey
            WHERE o.orderstatus = 'F' AND l.receiptdate > l.commitdate AND n.name = 'SAUDI ARABIA'
              AND EXISTS (SELECT * FROM lineitem other WHERE other.orderkey = l.orderkey AND other.suppkey <> l.suppkey)
              AND NOT EXISTS (SELECT * FROM lineitem other
                WHERE other.orderkey = l.orderkey AND other.suppkey <> l.suppkey AND other.receiptdate > other.commitdate)
            GROUP BY s.name ORDER BY waits DESC, s.name LIMIT 100
            """;

    private TpchQueries() {}
}
