package dev.windrow.behaviour.table;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static dev.windrow.table.BucketScheme.HIVE_V1;
import static dev.windrow.table.BucketScheme.HIVE_V2;
import static dev.windrow.table.BucketScheme.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Pair;
import dev.windrow.ToLongFn;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Tables that the real Spark and Hive wrote, each with the figures that its engine gave. */
class ForeignTablesTest extends TableTest {
    record Order(long orderId, Long customerId, long amountCents, LocalDate orderDate, String region) {}

    record Customer(long customerId, String name, String region) {}

    private static BucketSpec byCustomer(BucketScheme scheme, int buckets) {
        return BucketSpec.of(scheme, buckets, "customer_id");
    }

    private static JsonNode expected(String table) {
        return new JsonMapper().readTree(resource(table + ".expected.json"));
    }

    private <T> Table<T> assertFigures(String name, Class<T> type, ToLongFn<T> summed) {
        JsonNode expected = expected(name);
        BucketSpec spec = byCustomer(
                        expected.get("scheme").asString().equals("spark") ? SPARK : HIVE_V1,
                        expected.get("buckets").asInt())
                .sortedBy(expected.get("sortColumns")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toArray(String[]::new));
        Table<T> table = Table.open(ctx, resource(name), type, spec);
        List<String> buckets = table.keyed(Long.class)
                .values()
                .mapPartitions(rows -> {
                    long count = 0;
                    long sum = 0;
                    for (; rows.hasNext(); count++) {
                        sum += summed.apply(rows.next());
                    }
                    return List.of(count + " " + sum).iterator();
                })
                .collect();

        assertThat(buckets)
                .isEqualTo(IntStream.range(0, spec.buckets())
                        .mapToObj(Integer::toString)
                        .map(bucket -> expected.get("rowsPerBucket").get(bucket) + " "
                                + expected.get("sumPerBucket").get(bucket))
                        .toList());
        assertThat(table.rows().count()).isEqualTo(expected.get("rows").asLong());
        assertThat(table.lookup(null)).hasSize(expected.get("nullKeyRows").asInt());
        table.verify();
        return table;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spark-orders",
                "spark-orders-multifile",
                "spark-orders-partitioned",
                "hive-v1-orders",
                "hive-v1-orders-by-spark"
            })
    void ordersGiveTheirFiguresAndJoinTheCustomers(String name) {
        Table<Order> orders = assertFigures(name, Order.class, Order::amountCents);
        Table<Customer> customers = Table.open(ctx, resource("spark-customers"), Customer.class, byCustomer(SPARK, 8));

        Map<String, Long> sums = orders.keyed(Long.class)
                .join(customers.keyed(Long.class), (order, customer) -> Pair.of(customer.region(), order.amountCents()))
                .values()
                .groupBy(Pair::first, Pair::second)
                .reduce(Long::sum)
                .toMap();

        assertThat(ctx.lastRun().shuffles()).isEqualTo(name.startsWith("spark") ? 1 : 2);
        assertThat(sums)
                .isEqualTo(expected("spark-orders")
                        .get("innerJoinWithSparkCustomersByRegion")
                        .valueStream()
                        .collect(Collectors.toMap(
                                row -> row.get("region").asString(),
                                row -> row.get("sum_amount_cents").asLong())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark-customers", "spark-customers-empty-bucket"})
    void customersGiveTheirFigures(String name) {
        assertThat(assertFigures(name, Customer.class, Customer::customerId).lookup(2))
                .extracting(Customer::customerId)
                .containsExactly(2L);
    }

    @Test
    void aWrongSpecIsRefusedAtOnceWithTheOneThatFits() {
        for (BucketSpec wrong :
                List.of(byCustomer(SPARK, 4), byCustomer(SPARK, 16), byCustomer(HIVE_V1, 8), byCustomer(HIVE_V2, 8))) {
            assertThatJobFails(() -> Table.open(ctx, resource("spark-orders"), Order.class, wrong))
                    .hasMessageContainingAll("snappy.parquet", "fit SPARK with 8 buckets.", "ForeignTablesTest.java");
        }
        assertThatThrownBy(() -> Table.open(ctx, resource("hive-v1-orders"), Order.class, byCustomer(SPARK, 4)))
                .hasMessageContainingAll("000000_0", "fit HIVE_V1 with 4 buckets.");
        assertThatThrownBy(() ->
                        Table.open(ctx, resource("spark-orders"), Order.class, BucketSpec.of(SPARK, 8, "order_id")))
                .hasMessageContaining("No scheme and count fit");
        assertThatThrownBy(() -> Table.open(ctx, resource("spark-orders"), Order.class))
                .hasMessageContaining("BucketSpec");
        assertThatThrownBy(() -> Table.open(ctx, resource("none"), Order.class)).hasMessageContaining("no directory");
    }

    @Test
    void aTableWithNoManifestGetsOneWhenItIsWrittenTo() throws IOException {
        Table<Order> hive = Table.open(ctx, copyOf(resource("hive-v1-orders")), Order.class, byCustomer(HIVE_V1, 4));
        hive.overwrite(hive.rows().filter(order -> order.customerId() == null));
        assertThat(files(path()))
                .containsExactly("000000_0_copy_1", "000001_0_copy_1", "000002_0_copy_1", "000003_0_copy_1");
        assertThat(Table.open(ctx, path(), Order.class).rows().count()).isEqualTo(10);

        Table<Order> spark =
                Table.open(ctx, copyOf(resource("spark-orders-partitioned")), Order.class, byCustomer(SPARK, 4));
        Order added = new Order(0, -1L, 1, LocalDate.EPOCH, "south");
        spark.append(ctx.parallelize(List.of(added)));
        Table<Order> reopened = Table.open(ctx, path(), Order.class);
        assertThat(reopened.lookup(-1)).contains(added);
        assertThat(reopened.rows().count()).isEqualTo(1001);
        reopened.verify();
    }
}
