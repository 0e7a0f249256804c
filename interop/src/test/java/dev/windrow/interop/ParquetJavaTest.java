package dev.windrow.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.parquet.Parquet;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

/** Layouts and encodings that Spark does not write, from the parquet-java that it brings. */
class ParquetJavaTest extends SparkTest {
    private String writeOne(String fields, Consumer<Group> filler, String... splitColumns) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
        String path = newPath();
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new LocalOutputFile(Path.of(path)))
                .withType(schema)
                .withDictionaryEncoding(false);
        for (String column : splitColumns) {
            builder.withByteStreamSplitEncoding(column, true);
        }
        try (ParquetWriter<Group> writer = builder.build()) {
            Group row = new SimpleGroup(schema);
            filler.accept(row);
            writer.write(row);
        }
        return path;
    }

    @Test
    void theListsOfProtobufThriftAvroAndHive() throws IOException {
        record Item(int n) {}
        record Row(
                List<Integer> bare,
                List<Item> groups,
                List<Item> none,
                List<Item> thrift,
                List<Item> avro,
                List<Integer> hive,
                Map<Integer, Integer> map) {}
        String fields = """
                repeated int32 bare;
                repeated group groups { required int32 n; }
                repeated group none { required int32 n; }
                optional group thrift (LIST) { repeated group thrift_tuple { required int32 n; } }
                optional group avro (LIST) { repeated group array { required int32 n; } }
                optional group hive (LIST) { repeated group bag { optional int32 array_element; } }
                optional group map (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } }
                """;
        String path = writeOne(fields, row -> {
            row.append("bare", 1).append("bare", 2);
            row.addGroup("groups").append("n", 3);
            row.addGroup("thrift").addGroup(0).append("n", 4);
            row.addGroup("avro").addGroup(0).append("n", 5);
            row.addGroup("hive").addGroup(0).append("array_element", 6);
            row.addGroup("map").addGroup(0).append("k", 7).append("v", 8);
        });
        assertThat(ctx.read(path, Parquet.of(Row.class)).collect())
                .containsExactly(new Row(
                        List.of(1, 2),
                        List.of(new Item(3)),
                        List.of(),
                        List.of(new Item(4)),
                        List.of(new Item(5)),
                        List.of(6),
                        Map.of(7, 8)));
    }

    @Test
    void splitStreamsHalfFloatsAndDecimalsOfAnyLength() throws IOException {
        record Row(List<Integer> ints, List<Float> halves, List<BigDecimal> prices) {}
        List<BigDecimal> prices = Stream.of("-0.01", "1.28", "-92233720368547758.09", "1" + "0".repeat(45) + ".00")
                .map(BigDecimal::new)
                .toList();
        String fields =
                "repeated int32 ints; repeated fixed_len_byte_array(2) halves (FLOAT16); repeated binary prices (DECIMAL(50,2));";
        String path = writeOne(
                fields,
                row -> {
                    row.append("ints", -1).append("ints", 0x01020304);
                    for (int half : new int[] {0x3C00, 0xC100, 0x0001, 0x7BFF, 0x8000, 0xFC00, 0x7E00}) {
                        row.append(
                                "halves", Binary.fromConstantByteArray(new byte[] {(byte) half, (byte) (half >> 8)}));
                    }
                    prices.forEach(price -> row.append(
                            "prices",
                            Binary.fromConstantByteArray(price.unscaledValue().toByteArray())));
                },
                "ints",
                "halves");
        List<Float> halves = List.of(1f, -2.5f, 0x1p-24f, 65504f, -0f, Float.NEGATIVE_INFINITY, Float.NaN);
        assertThat(ctx.read(path, Parquet.of(Row.class)).collect())
                .containsExactly(new Row(List.of(-1, 0x01020304), halves, prices));
    }

    @Test
    void aMapWithAKeyTwiceIsRefusedButCanBeReadAsEntries() throws IOException {
        record AsMap(Map<Integer, Integer> map) {}
        record Entry(int key, int value) {}
        record AsList(List<Entry> map) {}
        String path = writeOne(
                "required group map (MAP) { repeated group key_value { required int32 key; required int32 value; } }",
                row -> {
                    Group map = row.addGroup("map");
                    map.addGroup(0).append("key", 1).append("value", 2);
                    map.addGroup(0).append("key", 1).append("value", 3);
                });
        assertThatThrownBy(() -> ctx.read(path, Parquet.of(AsMap.class)).count())
                .hasMessageContaining("twice");
        assertThat(ctx.read(path, Parquet.of(AsList.class)).collect())
                .containsExactly(new AsList(List.of(new Entry(1, 2), new Entry(1, 3))));
    }
}
