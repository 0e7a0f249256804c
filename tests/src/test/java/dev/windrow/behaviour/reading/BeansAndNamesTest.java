package dev.windrow.behaviour.reading;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Pipe;
import dev.windrow.behaviour.Engines;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.schema.Column;
import dev.windrow.schema.ColumnOptions;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Beans in place of records, and columns that are named otherwise than their components. */
class BeansAndNamesTest extends ReadingTest {
    public static class Entity<K> {
        private K id;

        public K getId() {
            return id;
        }

        public void setId(K id) {
            this.id = id;
        }
    }

    /** It has no equals. */
    public static class Shop extends Entity<Long> {
        @Column("title")
        private String shopName;

        private boolean isOpen;

        static Shop of(long id, String name) {
            Shop shop = new Shop();
            shop.setId(id);
            shop.shopName = name;
            shop.isOpen = id % 2 == 0;
            return shop;
        }

        public String getShopName() {
            return shopName;
        }

        public Shop setShopName(String name) {
            if ("?".equals(name)) {
                throw new IllegalStateException("no name");
            }
            shopName = name;
            return this;
        }

        public boolean isOpen() {
            return isOpen;
        }

        public void setOpen(boolean open) {
            isOpen = open;
        }

        @Override
        public String toString() {
            return getId() + shopName + isOpen;
        }
    }

    @SuppressWarnings("serial")
    public static class Link implements Serializable {
        private Link next;

        public Link getNext() {
            return next;
        }

        public void setNext(Link next) {
            this.next = next;
        }
    }

    public static class Sealed {
        int secret;
    }

    record Mall(List<Shop> shops) {}

    record Taxed(
            @Column("Tax %") double rate, @Column("Tax $") long tax, String shopURLName) {}

    record Stop(String stopCode) {}

    record Trip(long tripId, List<Stop> laterStops) {}

    @ParameterizedTest
    @EnumSource
    void beansAreReadAndWritten(AnyFormat format) {
        Path out = directory.resolve("out");
        List<Shop> shops =
                IntStream.range(0, 2500).mapToObj(i -> Shop.of(i, "s" + i % 2)).toList();
        ctx.run(ctx.parallelize(shops, 1).output(out, format.of(Shop.class)).partitionedBy("title", Shop::getShopName));

        assertThat(ctx.read(out, format.of(Shop.class)).sortBy(Shop::getId).collect())
                .hasToString(shops.toString());
        assertThat(ctx.read(out, format.of(Row.class)).take(1).get(0).schema().names())
                .containsExactly("id", "title", "isOpen");
    }

    @Test
    void aSetterMayRefuseARow() {
        assertFails(
                csv(Csv.of(Shop.class), "id,title,isOpen\n1,a,true\n2,?,true\n"),
                "line 3",
                "setter of Shop",
                "no name");
    }

    @Test
    void beansNest() {
        Path file = file("in.jsonl", "{\"shops\":[{\"id\":2,\"title\":\"a\",\"is_open\":true}]}\n");
        assertThat(ctx.read(file, JsonLines.of(Mall.class)).collect()).hasToString("[Mall[shops=[2atrue]]]");
    }

    @Test
    void beansAreKeysByTheirFieldsAndAreCopied() {
        reopen(builder -> builder.checked(Engines.isEmbedded()));
        Pipe<Shop> reused = ctx.range(3).flatMap(unused -> () -> {
            Shop holder = Shop.of(0, "a");
            return IntStream.range(0, 4)
                    .mapToObj(i -> holder.setShopName("n" + i % 2))
                    .iterator();
        });

        assertThat(reused.groupBy(shop -> shop)
                        .count()
                        .map((shop, count) -> shop.getShopName() + count)
                        .collect())
                .containsExactlyInAnyOrder("n06", "n16");
        assertThat(reused.sortBy(shop -> shop).map(Shop::getShopName).collect())
                .startsWith("n0")
                .endsWith("n1");
        assertThat(ctx.lastRun().advice()).noneMatch(advice -> advice.contains("serialization"));
    }

    @Test
    void aSerializableBeanMayStillBeInACycle() {
        List<Link> links = ctx.range(1)
                .map(unused -> {
                    Link link = new Link();
                    link.setNext(link);
                    return link;
                })
                .repartition(2)
                .collect();

        assertThat(links.get(0).getNext()).isSameAs(links.get(0));
    }

    @Test
    void aClassThatIsNoBeanIsToldWhy() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Csv.of(Sealed.class))
                .withMessageContaining("secret has no public getter");
    }

    @Test
    void aNamedColumnMatchesOnlyThatName() {
        assertThat(csv(Csv.of(Taxed.class), "Tax,Tax $,Tax % ,shop_url_name\nx,3,0.5,a\n")
                        .collect())
                .containsExactly(new Taxed(0.5, 3, "a"));
        assertFails(csv(Csv.of(Taxed.class), "Tax,Tax $,shop_url_name\n0.5,3,a\n1,1,b\n"), "no column for Tax %");
        assertThat(csv(Csv.of(Taxed.class).column("rate", "r").allowMissing("shopURLName"), "r,Tax $\n1,2\n")
                        .collect())
                .containsExactly(new Taxed(1, 2, null));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Csv.of(Taxed.class).column("rat", "r"))
                .withMessageContainingAll("rat", "rate, tax");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Csv.of(Taxed.class).column("rate", "Tax $"))
                .withMessageContaining("Both");
    }

    @ParameterizedTest
    @EnumSource
    void namesAreWrittenAndReadBack(AnyFormat any) {
        Format<Taxed> format = any.with(
                Taxed.class,
                options -> ((ColumnOptions<?>) ((ColumnOptions<?>) options.snakeCase()).column("rate", "taxRate"))
                        .column("tax", "due"));
        Path out = directory.resolve("out" + any.extension);
        ctx.parallelize(List.of(new Taxed(0.5, 3, "a"))).write(out, format);

        assertThat(ctx.read(out, format).collect()).containsExactly(new Taxed(0.5, 3, "a"));
        Pipe<Row> renamed = ctx.read(out, any.with(Row.class, options -> options.column("Amount Due", "due")));
        assertThat(renamed.collect().get(0).schema().names()).containsExactly("taxRate", "Amount Due", "shop_url_name");
        Path again = directory.resolve("again" + any.extension);
        renamed.write(again, any.with(Row.class, ColumnOptions::snakeCase));
        assertThat(ctx.read(again, any.of(Row.class)).collect().get(0).schema().names())
                .containsExactly("tax_rate", "amount_due", "shop_url_name");
    }

    @Test
    void nestedNamesAreChangedToo() throws IOException {
        Pipe<Trip> trips = ctx.parallelize(List.of(new Trip(1, List.of(new Stop("x")))));
        trips.write(directory.resolve("a.jsonl"), JsonLines.of(Trip.class).snakeCase());
        trips.write(directory.resolve("b.jsonl"), JsonLines.of(Trip.class).column("laterStops.stopCode", "#"));

        assertThat(Files.readString(directory.resolve("a.jsonl")))
                .isEqualTo("{\"trip_id\":1,\"later_stops\":[{\"stop_code\":\"x\"}]}\n");
        assertThat(Files.readString(directory.resolve("b.jsonl")))
                .isEqualTo("{\"tripId\":1,\"laterStops\":[{\"#\":\"x\"}]}\n");
        assertThatJobFails(() -> ctx.read(directory.resolve("b.jsonl"), JsonLines.of(Trip.class))
                        .collect())
                .hasMessageContaining("stopCode");
    }
}
