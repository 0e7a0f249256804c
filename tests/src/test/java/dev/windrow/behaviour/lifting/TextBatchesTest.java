package dev.windrow.behaviour.lifting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.behaviour.Witness;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.schema.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text has decimals of several scales in a batch, and keys as UTF-8. Both give what the functions give on objects. */
@EmbeddedOnly
class TextBatchesTest extends BehaviourTest {
    private static final List<String> CITIES =
            List.of("Oslo", "Malmö", "Malmö\u0000", "東京", "São Paulo", "Санкт-Петербург", "Малая Вишера", "😀");

    private record Sale(String city, int quantity, BigDecimal price, BigDecimal fee, BigDecimal tip) {}

    private record Basket(List<Sale> sales) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    /** Most keys are rare, so their sums have small scales too. Wide values overflow a long, or never fit one. */
    private static List<Sale> sales(boolean wide) {
        Random random = new Random(7);
        List<Sale> sales = new ArrayList<>();
        for (int i = 0; i < 6000; i++) {
            BigDecimal price = BigDecimal.valueOf(random.nextInt(2000) - 500, i < 700 ? 1 : random.nextInt(4));
            if (wide && i > 3000 && i % 150 == 0) {
                price = i % 1500 == 0
                        ? new BigDecimal("12345678901234567890.5")
                        : BigDecimal.valueOf(9_000_000_000_000_001L + i, i % 4 * 5);
            }
            String city = CITIES.get(random.nextInt(CITIES.size()));
            sales.add(new Sale(
                    i % 97 == 0 ? null : i % 2 == 0 ? city : city + random.nextInt(200),
                    random.nextInt(5),
                    price,
                    BigDecimal.valueOf(random.nextInt(900), random.nextInt(3)),
                    i % 5 == 0 ? null : BigDecimal.valueOf(i, i % 3)));
        }
        return sales;
    }

    private <T> Pipe<T> stored(List<T> rows, String name, Format<T> format) {
        ctx.parallelize(rows, 1).write(directory.resolve(name), format);
        return ctx.read(directory.resolve(name), format);
    }

    private static Map<String, BigDecimal> sums(List<Sale> sales, Fn<Sale, BigDecimal> term) throws Exception {
        Map<String, BigDecimal> sums = new HashMap<>();
        for (Sale sale : sales) {
            sums.merge(sale.city(), term.apply(sale), BigDecimal::add);
        }
        return sums;
    }

    private static void check(Pipe<Sale> file, List<Sale> sales, Fn<Sale, BigDecimal> term) throws Exception {
        List<BigDecimal> terms = new ArrayList<>();
        for (Sale sale : sales) {
            terms.add(term.apply(sale));
        }
        assertThat(file.map(term).collect()).isEqualTo(terms);
        assertThat(file.groupBy(Sale::city, term).reduce(BigDecimal::add).toMap())
                .isEqualTo(sums(sales, term));
        assertThat(file.groupBy(Sale::city)
                        .aggregate(Aggregators.sumDecimal(term))
                        .toMap())
                .isEqualTo(sums(sales, term));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void arithmeticAndSumsKeepEveryScale(boolean wide) throws Exception {
        List<Sale> sales = sales(wide);
        List<Basket> baskets = new ArrayList<>();
        for (int i = 0; i < sales.size(); i += 3) {
            baskets.add(new Basket(List.copyOf(sales.subList(i, i + 3))));
        }
        Pipe<Sale> nested =
                stored(baskets, "baskets.jsonl", JsonLines.of(Basket.class)).flatMap(Basket::sales);
        for (Pipe<Sale> file : List.of(stored(sales, "sales.csv", Csv.of(Sale.class)), nested)) {
            assertThat(file.collect()).isEqualTo(sales);
            check(file, sales, Sale::price);
            check(file, sales, sale -> sale.price().multiply(BigDecimal.valueOf(sale.quantity())));
            check(file, sales, sale -> sale.price().multiply(sale.price()).subtract(sale.fee()));
            check(
                    file,
                    sales,
                    sale -> sale.fee().add(sale.price()).add(sale.fee().negate()));
            check(
                    file,
                    sales,
                    sale -> sale.tip() == null ? sale.fee() : sale.tip().add(sale.fee()));
            check(
                    file.filter(sale -> sale.quantity() > 2),
                    sales.stream().filter(sale -> sale.quantity() > 2).toList(),
                    sale -> sale.price().subtract(sale.fee()));
        }
    }

    @Test
    void otherStepsSeeEachScale() throws Exception {
        List<Sale> sales = sales(false);
        Pipe<Sale> file = stored(sales, "sales.jsonl", JsonLines.of(Sale.class));

        assertThat(file.filter(sale -> sale.quantity() == 0 && sale.price().scale() == 2)
                        .map(sale -> Pair.of(sale.tip(), sale.price().add(sale.fee())))
                        .map(new Witness<>(ctx))
                        .collect())
                .isEqualTo(sales.stream()
                        .filter(sale -> sale.quantity() == 0 && sale.price().scale() == 2)
                        .map(sale -> Pair.of(sale.tip(), sale.price().add(sale.fee())))
                        .toList());
        assertThat(ctx.counter("from kernels").value()).isPositive();
        assertThat(ctx.read(directory.resolve("sales.jsonl"), JsonLines.of(Row.class))
                        .groupBy(row -> row.getString("city"), row -> row.getBigDecimal("price"))
                        .reduce(BigDecimal::add)
                        .toMap())
                .isEqualTo(sums(sales, Sale::price));
    }

    @Test
    void storedListsAreWrittenWithEachScale() {
        List<Basket> baskets =
                sales(false).stream().map(sale -> new Basket(List.of(sale))).toList();
        Format<Basket> format = JsonLines.of(Basket.class);

        stored(baskets, "in.jsonl", format).write(directory.resolve("out.jsonl"), format);

        assertThat(ctx.read(directory.resolve("out.jsonl"), format).collect()).isEqualTo(baskets);
    }
}
