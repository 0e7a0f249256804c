package dev.windrow.avro;

import static dev.windrow.avro.AvroFiles.row;
import static dev.windrow.avro.AvroFiles.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.avro.shop.Code;
import dev.windrow.avro.shop.Item;
import dev.windrow.avro.shop.Order;
import dev.windrow.avro.shop.State;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GeneratedTest extends AvroFixture {
    private static final List<Order> ORDERS =
            LongStream.range(0, 20).mapToObj(GeneratedTest::order).toList();

    private static Order order(long id) {
        Item item = new Item(new Code(new byte[] {1, (byte) id}), BigDecimal.valueOf(id, 2));
        return new Order(
                id, "c" + id % 2, State.PAID, Instant.ofEpochMilli(id), List.of(item), Map.of("n", 1, "s", "x"));
    }

    @Test
    void eachRowIsANewObjectEqualToTheOneWritten() throws IOException {
        write(Avro.of(Order.class), ORDERS);

        assertThat(read(Order.class)).isEqualTo(ORDERS);
        assertThat(AvroFiles.read(file()).get(7).get("placed")).isEqualTo(7L);
    }

    @Test
    void theyCrossAShuffleAsValuesAndTheirTextIsAKey() {
        write(Avro.of(Order.class), ORDERS);

        Map<CharSequence, List<Order>> byCustomer = context.read(file(), Avro.of(Order.class))
                .groupBy(Order::getCustomer)
                .sortBy(Order::getId)
                .toList()
                .toMap();
        assertThat(byCustomer).containsOnlyKeys("c0", "c1");
        assertThat(byCustomer.get("c1"))
                .isEqualTo(
                        ORDERS.stream().filter(order -> order.getId() % 2 == 1).toList());
    }

    @Test
    void equalObjectsAreOneKeyWhateverTheOrderOfTheirMaps() {
        long distinct = context.parallelize(List.of("ab", "ba"))
                .map(keys -> {
                    Order order = order(1);
                    order.setTags(new LinkedHashMap<>());
                    keys.chars().forEach(key -> order.getTags().put(Character.toString(key), key));
                    return order;
                })
                .distinct()
                .count();
        assertThat(distinct).isOne();
    }

    @Test
    void anOlderSchemaIsResolvedWithAliasesAndDefaults() throws IOException {
        AvroFiles.write(file(), row(schema("id: 'int'", "gone: 'double'", "buyer: 'string'"), 3, 1.5, "ann"));

        assertThat(read(Order.class)).containsExactly(new Order(3L, "ann", State.OPEN, null, List.of(), Map.of()));
    }

    @Test
    void aSchemaThatWouldChangeValuesOrLacksAFieldIsRefused() throws IOException {
        String micros = "placed: {'type':'long','logicalType':'timestamp-micros'}";
        AvroFiles.write(file(), row(schema("id: 'long'", "customer: 'string'", micros), 1L, "ann", 1L));
        assertThatThrownBy(() -> read(Order.class)).hasMessageContainingAll("Order.placed", "would change the values");

        AvroFiles.write(file(), row(schema("id: 'long'"), 1L));
        assertThatThrownBy(() -> read(Order.class)).hasMessageContaining("customer");
    }
}
