package dev.windrow.benchmarks.windrow;

import dev.windrow.Context;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.benchmarks.data.Dataset;
import dev.windrow.benchmarks.job.Answer;
import dev.windrow.benchmarks.job.Trial;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * TPC-H queries as Windrow programs, in exact decimal arithmetic. Each declares records with just the columns that it
 * reads.
 */
final class Tpch {
    private static final LocalDate START_OF_1994 = LocalDate.of(1994, 1, 1);
    private static final LocalDate START_OF_1995 = LocalDate.of(1995, 1, 1);

    private record Nation(long nationKey, String name, long regionKey) {}

    private record Supplier(long suppKey, String name, long nationKey) {}

    private final Context ctx;
    private final Trial trial;

    Tpch(Context ctx, Trial trial) {
        this.ctx = ctx;
        this.trial = trial;
    }

    /** Query 1: totals and averages of what has been shipped, by status. */
    Answer pricingSummary() {
        record Item(
                String returnFlag,
                String lineStatus,
                BigDecimal quantity,
                BigDecimal extendedPrice,
                BigDecimal discount,
                BigDecimal tax,
                LocalDate shipDate) {
            BigDecimal revenue() {
                return discounted(extendedPrice, discount);
            }
        }
        record Sums(
                BigDecimal quantity,
                BigDecimal price,
                BigDecimal revenue,
                BigDecimal charge,
                BigDecimal discount,
                long count) {
            BigDecimal average(BigDecimal sum) {
                return sum.divide(BigDecimal.valueOf(count), 2, RoundingMode.HALF_UP);
            }
        }
        LocalDate lastDay = LocalDate.of(1998, 9, 2);
        List<Pair<Pair<String, String>, Sums>> rows = read(Dataset.LINEITEM, Item.class)
                .filter(item -> !item.shipDate().isAfter(lastDay))
                .groupBy(item -> Pair.of(item.returnFlag(), item.lineStatus()))
                .aggregate(Aggregators.zip(
                        Aggregators.sumDecimal(Item::quantity),
                        Aggregators.sumDecimal(Item::extendedPrice),
                        Aggregators.sumDecimal(Item::revenue),
                        Aggregators.sumDecimal((Item item) -> item.revenue().multiply(BigDecimal.ONE.add(item.tax()))),
                        Aggregators.sumDecimal(Item::discount),
                        Aggregators.count(),
                        Sums::new))
                .toPipe()
                .sortBy(Pair::first)
                .collect();
        return Answer.ofRows(rows, row -> {
            Sums sums = row.second();
            return List.of(
                    row.first().first(),
                    row.first().second(),
                    sums.quantity(),
                    sums.price(),
                    sums.revenue(),
                    sums.charge(),
                    sums.average(sums.quantity()),
                    sums.average(sums.price()),
                    sums.average(sums.discount()),
                    sums.count());
        });
    }

    /** Query 3: the ten most valuable orders of one market segment that were not yet shipped on a day. */
    Answer shippingPriority() {
        record Customer(long custKey, String mktSegment) {}
        record Order(long orderKey, long custKey, LocalDate orderDate, int shipPriority) {}
        record Item(long orderKey, BigDecimal extendedPrice, BigDecimal discount, LocalDate shipDate) {}
        record Row(Order order, BigDecimal revenue) {}
        LocalDate day = LocalDate.of(1995, 3, 15);
        Keyed<Long, Customer> builders = read(Dataset.CUSTOMER, Customer.class)
                .filter(customer -> customer.mktSegment().equals("BUILDING"))
                .groupBy(Customer::custKey);
        Keyed<Long, Order> orders = read(Dataset.ORDERS, Order.class)
                .filter(order -> order.orderDate().isBefore(day))
                .groupBy(Order::custKey)
                .semiJoin(builders)
                .values()
                .groupBy(Order::orderKey);
        List<Row> rows = read(Dataset.LINEITEM, Item.class)
                .filter(item -> item.shipDate().isAfter(day))
                .groupBy(Item::orderKey, item -> discounted(item.extendedPrice(), item.discount()))
                .reduce(BigDecimal::add)
                .join(orders, (revenue, order) -> new Row(order, revenue))
                .values()
                .sort(
                        Ordering.byDescending(Row::revenue),
                        Ordering.by(row -> row.order().orderDate()))
                .take(10);
        return Answer.ofRows(
                rows,
                row -> List.of(
                        row.order().orderKey(),
                        row.revenue(),
                        row.order().orderDate(),
                        row.order().shipPriority()));
    }

    /** Query 5: a year's revenue in each Asian nation from sales by its own suppliers. */
    Answer localSupplierVolume() {
        record Region(long regionKey, String name) {}
        record Customer(long custKey, long nationKey) {}
        record Order(long orderKey, long custKey, LocalDate orderDate) {}
        record Item(long orderKey, long suppKey, BigDecimal extendedPrice, BigDecimal discount) {}
        record Sale(long suppKey, Nation nation, BigDecimal revenue) {}
        Keyed<Long, Nation> asia = read(Dataset.NATION, Nation.class)
                .groupBy(Nation::regionKey)
                .semiJoin(read(Dataset.REGION, Region.class)
                        .filter(region -> region.name().equals("ASIA"))
                        .groupBy(Region::regionKey))
                .values()
                .groupBy(Nation::nationKey);
        Keyed<Long, Nation> nationOfCustomer = read(Dataset.CUSTOMER, Customer.class)
                .groupBy(Customer::nationKey, Customer::custKey)
                .join(asia)
                .values()
                .groupBy(Pair::first, Pair::second);
        Keyed<Long, Nation> nationOfOrder = read(Dataset.ORDERS, Order.class)
                .filter(order -> isIn1994(order.orderDate()))
                .groupBy(Order::custKey, Order::orderKey)
                .join(nationOfCustomer)
                .values()
                .groupBy(Pair::first, Pair::second);
        List<Pair<String, BigDecimal>> rows = read(Dataset.LINEITEM, Item.class)
                .groupBy(Item::orderKey)
                .join(
                        nationOfOrder,
                        (item, nation) ->
                                new Sale(item.suppKey(), nation, discounted(item.extendedPrice(), item.discount())))
                .values()
                .groupBy(sale -> Pair.of(sale.suppKey(), sale.nation().nationKey()))
                .semiJoin(read(Dataset.SUPPLIER, Supplier.class)
                        .groupBy(supplier -> Pair.of(supplier.suppKey(), supplier.nationKey())))
                .values()
                .groupBy(sale -> sale.nation().name(), Sale::revenue)
                .reduce(BigDecimal::add)
                .toPipe()
                .sort(Ordering.byDescending(Pair::second))
                .collect();
        return ofPairs(rows);
    }

    /** Query 6: what a year's middling discounts on small quantities cost. */
    Answer forecastRevenueChange() {
        record Item(LocalDate shipDate, BigDecimal quantity, BigDecimal extendedPrice, BigDecimal discount) {}
        BigDecimal lowest = new BigDecimal("0.05");
        BigDecimal highest = new BigDecimal("0.07");
        BigDecimal large = new BigDecimal("24.00");
        BigDecimal lost = read(Dataset.LINEITEM, Item.class)
                .filter(item -> isIn1994(item.shipDate())
                        && item.discount().compareTo(lowest) >= 0
                        && item.discount().compareTo(highest) <= 0
                        && item.quantity().compareTo(large) < 0)
                .aggregate(Aggregators.sumDecimal(item -> item.extendedPrice().multiply(item.discount())));
        return Answer.ofRows(List.of(lost), List::of);
    }

    /** Query 13: how many customers placed each number of ordinary orders. */
    Answer customerDistribution() {
        record Customer(long custKey) {}
        record Order(long custKey, String comment) {
            boolean isSpecial() {
                int special = comment.indexOf("special");
                return special >= 0 && comment.indexOf("requests", special) >= 0;
            }
        }
        Keyed<Long, Long> placed = read(Dataset.ORDERS, Order.class)
                .filter(order -> !order.isSpecial())
                .groupBy(Order::custKey)
                .count();
        return ofPairs(read(Dataset.CUSTOMER, Customer.class)
                .groupBy(Customer::custKey)
                .leftJoin(placed, (customer, orders) -> orders.orElse(0L))
                .values()
                .groupBy(orders -> orders)
                .count()
                .toPipe()
                .sort(Ordering.byDescending(Pair::second), Ordering.byDescending(Pair::first))
                .collect());
    }

    /** Query 18: the hundred dearest orders of more than 300 pieces. */
    Answer largeVolumeCustomers() {
        record Customer(long custKey, String name) {}
        record Order(long orderKey, long custKey, LocalDate orderDate, BigDecimal totalPrice) {}
        record Item(long orderKey, BigDecimal quantity) {}
        record Row(String customer, Order order, BigDecimal quantity) {}
        BigDecimal large = new BigDecimal("300.00");
        Keyed<Long, BigDecimal> quantities = read(Dataset.LINEITEM, Item.class)
                .groupBy(Item::orderKey, Item::quantity)
                .reduce(BigDecimal::add)
                .filter((order, quantity) -> quantity.compareTo(large) > 0);
        Keyed<Long, Pair<Order, BigDecimal>> largeOrders = read(Dataset.ORDERS, Order.class)
                .groupBy(Order::orderKey)
                .join(quantities)
                .values()
                .groupBy(order -> order.first().custKey());
        List<Row> rows = read(Dataset.CUSTOMER, Customer.class)
                .groupBy(Customer::custKey, Customer::name)
                .join(largeOrders, (name, order) -> new Row(name, order.first(), order.second()))
                .values()
                .sort(
                        Ordering.byDescending(row -> row.order().totalPrice()),
                        Ordering.by(row -> row.order().orderDate()))
                .take(100);
        return Answer.ofRows(
                rows,
                row -> List.of(
                        row.customer(),
                        row.order().custKey(),
                        row.order().orderKey(),
                        row.order().orderDate(),
                        row.order().totalPrice(),
                        row.quantity()));
    }

    private record Delivery(long suppKey, boolean late) {}

    /** Query 21: one nation's suppliers, by how often they alone held up an order that several supplied. */
    Answer suppliersWhoKeptOrdersWaiting() {
        record Order(long orderKey, String orderStatus) {}
        record Item(long orderKey, long suppKey, LocalDate commitDate, LocalDate receiptDate) {}
        Keyed<Long, String> names = read(Dataset.SUPPLIER, Supplier.class)
                .groupBy(Supplier::nationKey)
                .semiJoin(read(Dataset.NATION, Nation.class)
                        .filter(nation -> nation.name().equals("SAUDI ARABIA"))
                        .groupBy(Nation::nationKey))
                .values()
                .groupBy(Supplier::suppKey, Supplier::name);
        Keyed<Long, Order> finished = read(Dataset.ORDERS, Order.class)
                .filter(order -> order.orderStatus().equals("F"))
                .groupBy(Order::orderKey);
        return ofPairs(read(Dataset.LINEITEM, Item.class)
                .groupBy(
                        Item::orderKey,
                        item -> new Delivery(item.suppKey(), item.receiptDate().isAfter(item.commitDate())))
                .semiJoin(finished)
                .toList()
                .values()
                .flatMap(Tpch::lateAlone)
                .groupBy(Delivery::suppKey)
                .count()
                .join(names, (waits, name) -> Pair.of(name, waits))
                .values()
                .sort(Ordering.byDescending(Pair::second), Ordering.by(Pair::first))
                .take(100));
    }

    /** An order's late deliveries, if they all came from one of its several suppliers. */
    private static List<Delivery> lateAlone(List<Delivery> order) {
        List<Delivery> late = new ArrayList<>(order);
        late.removeIf(delivery -> !delivery.late());
        return haveOneSupplier(late) && !haveOneSupplier(order) ? late : List.of();
    }

    private static boolean haveOneSupplier(List<Delivery> deliveries) {
        for (Delivery delivery : deliveries) {
            if (delivery.suppKey() != deliveries.get(0).suppKey()) {
                return false;
            }
        }
        return true;
    }

    private static BigDecimal discounted(BigDecimal price, BigDecimal discount) {
        return price.multiply(BigDecimal.ONE.subtract(discount));
    }

    private static boolean isIn1994(LocalDate date) {
        return !date.isBefore(START_OF_1994) && date.isBefore(START_OF_1995);
    }

    private <T extends Record> Pipe<T> read(Dataset table, Class<T> type) {
        return ctx.read(trial.file(table), Parquet.of(type));
    }

    private static <A, B> Answer ofPairs(List<Pair<A, B>> rows) {
        return Answer.ofRows(rows, row -> List.of(row.first(), row.second()));
    }
}
