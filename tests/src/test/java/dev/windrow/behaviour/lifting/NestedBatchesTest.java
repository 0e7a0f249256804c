package dev.windrow.behaviour.lifting;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import dev.windrow.behaviour.Witness;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Nested records and lists are read as columns, and give what the functions give on objects. */
class NestedBatchesTest extends BehaviourTest {
    private record Address(String city, int floor) {}

    private record Shopper(long id, Address home, Optional<Address> work) {}

    private record Item(String sku, int quantity, BigDecimal price, List<String> tags) {}

    private record Basket(long id, Shopper shopper, List<Item> items) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    /** With gaps, anything that can be null or empty sometimes is. */
    private static List<Basket> baskets(boolean gaps) {
        Random random = new Random(14);
        List<Basket> baskets = new ArrayList<>();
        while (baskets.size() < 5000) {
            List<Item> items = new ArrayList<>();
            for (int left = random.nextInt(7) + (gaps ? 0 : 1); left > 0; left--) {
                List<String> tags = List.of("gift", "réduit", "new").subList(0, gaps ? random.nextInt(4) : 2);
                BigDecimal price = BigDecimal.valueOf(random.nextInt(9999), 2);
                Item item = new Item("sku " + random.nextInt(40), random.nextInt(5), price, tags);
                items.add(gaps && random.nextInt(9) == 0 ? null : item);
            }
            Address home = new Address("city " + random.nextInt(9), random.nextInt(30));
            Shopper shopper = new Shopper(
                    random.nextInt(99),
                    gaps && random.nextInt(9) == 0 ? null : home,
                    Optional.of(new Address("town " + random.nextInt(5), 1)).filter(work -> random.nextBoolean()));
            baskets.add(new Basket(
                    baskets.size(),
                    gaps && random.nextInt(9) == 0 ? null : shopper,
                    gaps && random.nextInt(9) == 0 ? null : items));
        }
        return baskets;
    }

    private Pipe<Basket> stored(List<Basket> baskets, String name, Format<Basket> format) {
        ctx.parallelize(baskets, 1).write(directory.resolve(name), format);
        return ctx.read(directory.resolve(name), format);
    }

    private Pipe<Basket> parquet(List<Basket> baskets) {
        return stored(baskets, "baskets.parquet", Parquet.of(Basket.class));
    }

    private List<Pipe<Basket>> files(List<Basket> baskets) {
        return List.of(parquet(baskets), stored(baskets, "baskets.jsonl", JsonLines.of(Basket.class)));
    }

    private <R> List<R> fromKernels(Pipe<R> pipe) {
        List<R> rows = pipe.map(new Witness<R>(ctx)).collect();
        assertThat(ctx.counter("from kernels").value()).isPositive();
        return rows;
    }

    private <T, R> void check(Pipe<T> pipe, List<T> rows, Fn<T, List<R>> function, boolean read) throws Exception {
        List<R> expected = new ArrayList<>();
        for (T row : rows) {
            expected.addAll(function.apply(row));
        }
        Pipe<R> results = pipe.flatMap(function);
        assertThat(read ? fromKernels(results) : results.collect()).isEqualTo(expected);
        assertThat(results.explain().contains("opaque")).isEqualTo(!read);
    }

    @Test
    void takingsOfItemsNeedOnlyTheirColumns() {
        List<Basket> baskets = baskets(false);
        Fn<Basket, List<Pair<String, BigDecimal>>> takings = basket -> basket.items().stream()
                .map(item -> Pair.of(
                        basket.shopper().home().city(), item.price().multiply(BigDecimal.valueOf(item.quantity()))))
                .toList();
        Map<String, BigDecimal> expected = baskets.stream()
                .flatMap(basket -> basket.items().stream().map(item -> Pair.of(basket, item)))
                .collect(Collectors.toMap(
                        both -> both.first().shopper().home().city(),
                        both -> both.second()
                                .price()
                                .multiply(BigDecimal.valueOf(both.second().quantity())),
                        BigDecimal::add));
        List<Pipe<Basket>> files = files(baskets);

        for (Pipe<Basket> file : files) {
            assertThat(file.flatMap(takings)
                            .groupBy(Pair::first, Pair::second)
                            .reduce(BigDecimal::add)
                            .toMap())
                    .isEqualTo(expected);
        }
        assertThat(files.get(0).flatMap(takings).explain())
                .contains("columns: shopper.home.city, items.quantity, items.price")
                .doesNotContain("opaque");
    }

    @Test
    void nullsAndEmptyListsAtEveryDepth() throws Exception {
        List<Basket> baskets = baskets(true);
        for (Pipe<Basket> file : files(baskets)) {
            check(file, baskets, basket -> basket.items() == null ? List.of() : basket.items(), true);
            check(
                    file,
                    baskets,
                    basket -> basket.items() == null || basket.shopper() == null
                            ? List.of()
                            : basket.items().stream()
                                    .filter(item -> item != null && item.quantity() > 0)
                                    .map(item -> Pair.of(
                                            basket.shopper()
                                                    .work()
                                                    .map(Address::city)
                                                    .orElse(item.sku()),
                                            basket.shopper().home() == null
                                                    ? basket.id()
                                                    : basket.shopper().home().floor() / item.quantity()))
                                    .collect(Collectors.toList()),
                    true);
            List<Basket> few = baskets.stream()
                    .filter(basket -> basket.id() % 50 == 7 && basket.items() != null)
                    .toList();
            assertThat(fromKernels(file.filter(basket -> basket.id() % 50 == 7 && basket.items() != null)
                            .flatMap(Basket::items)
                            .filter(item -> item != null && item.quantity() != 2)
                            .flatMapStream(item -> item.tags().stream().map(tag -> Pair.of(tag, item.price())))))
                    .isEqualTo(few.stream()
                            .flatMap(basket -> basket.items().stream())
                            .filter(item -> item != null && item.quantity() != 2)
                            .flatMap(item -> item.tags().stream().map(tag -> Pair.of(tag, item.price())))
                            .toList());
            assertThat(file.filter(basket -> basket.shopper() != null
                                    && basket.shopper().home() != null
                                    && basket.shopper().home().floor() < 9)
                            .groupBy(basket -> basket.shopper().home().city())
                            .count()
                            .toMap())
                    .isEqualTo(baskets.stream()
                            .flatMap(basket -> Stream.ofNullable(basket.shopper()))
                            .flatMap(shopper -> Stream.ofNullable(shopper.home()))
                            .filter(home -> home.floor() < 9)
                            .collect(Collectors.groupingBy(Address::city, Collectors.counting())));
        }
    }

    @Test
    void aLoopGetsOnlyTheFieldsThatItReads() throws Exception {
        List<Basket> baskets = baskets(false);
        Pipe<Basket> file = parquet(baskets);
        Fn<Basket, List<String>> loop = basket -> {
            List<String> all = new ArrayList<>();
            for (Item item : basket.items()) {
                all.add(item.sku());
            }
            return all;
        };

        check(file, baskets, loop, false);
        assertThat(file.flatMap(loop).explain()).contains("columns: items.sku)");
    }

    @Test
    void whatTheFunctionThrowsIsStillThrown() {
        Pipe<Basket> gaps = parquet(baskets(true));
        Pipe<Basket> full = stored(baskets(false), "full.parquet", Parquet.of(Basket.class));

        assertThatJobFails(gaps.flatMap(Basket::items)::collect).hasMessageContaining("returned null");
        assertThatJobFails(gaps.filter(basket -> basket.shopper().id() > 500)::count)
                .hasRootCauseInstanceOf(NullPointerException.class);
        assertThatJobFails(full.flatMap(basket -> basket.items().stream()
                        .map(item -> 1 / item.quantity())
                        .filter(share -> false)
                        .toList())::count)
                .hasRootCauseInstanceOf(ArithmeticException.class);
        assertThatJobFails(full.flatMap(basket -> {
                    List<Integer> shares = basket.items().stream()
                            .map(item -> 1 / item.quantity())
                            .toList();
                    return basket.id() < 0 ? shares : List.of();
                })::count)
                .hasRootCauseInstanceOf(ArithmeticException.class);
        assertThatJobFails(full.flatMapStream(basket -> {
                    Stream<Item> items = basket.items().stream();
                    List<Item> unused = items.toList();
                    return items;
                })::count)
                .hasRootCauseInstanceOf(IllegalStateException.class);
    }

    @Test
    void aBadValueInAListThatNoStepReadsIsReported() throws IOException {
        Path file = Files.writeString(directory.resolve("bad.jsonl"), """
                {"id":1,"shopper":null,"items":[{"sku":"a","quantity":1,"price":2,"tags":[]}]}
                {"id":2,"items":[{"quantity":null}]}
                """);

        assertThatJobFails(ctx.read(file, JsonLines.of(Basket.class)).filter(basket -> basket.id() < 0)::count)
                .hasMessageContaining("line 2");
    }

    @Test
    void theStreamOfASplitMayBeMappedAndFiltered() throws Exception {
        List<String> lines = List.of("To be  or", "", "not TO be");
        Pipe<String> file = ctx.textFile(Files.write(directory.resolve("lines.txt"), lines));

        check(
                file,
                lines,
                line -> Arrays.stream(line.split(" "))
                        .filter(word -> !word.isEmpty())
                        .map(word -> word.length() + line)
                        .toList(),
                true);
    }
}
