package dev.windrow.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.io.Format;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import scala.jdk.javaapi.CollectionConverters;

/** One local Spark session for the whole module, and a context and a scratch directory for each test. */
abstract class SparkTest {
    static final SparkSession SPARK = SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config(
                    "spark.sql.warehouse.dir",
                    Path.of("target/warehouse").toAbsolutePath().toString())
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.datetime.java8API.enabled", true)
            .config("spark.sql.codegen.wholeStage", false)
            .getOrCreate();

    /** By default, Spark cuts a timestamp to milliseconds when it writes text. */
    static final Map<String, String> ALL_DIGITS = Map.of(
            "timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX", "timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");

    @TempDir
    Path directory;

    Context ctx;
    private int paths;

    @BeforeEach
    void openContext() {
        ctx = Context.create();
    }

    @AfterEach
    void closeContext() {
        ctx.close();
    }

    String newPath() {
        return directory.resolve("data-" + paths++).toString();
    }

    <T> String write(List<T> rows, Format<T> format) {
        String path = newPath();
        ctx.parallelize(List.of(0), 1).flatMap(unused -> rows).write(path, format);
        return path;
    }

    static void withSettings(Map<String, String> settings, Runnable action) {
        settings.forEach(SPARK.conf()::set);
        try {
            action.run();
        } finally {
            settings.keySet().forEach(SPARK.conf()::unset);
        }
    }

    static void assertHolds(Dataset<Row> data, List<?> rows) {
        assertThat(plain(data.collectAsList())).isEqualTo(plain(rows));
    }

    void assertReads(String path, Format<?> format, List<?> rows) {
        assertThat(plain(ctx.read(path, format).collect())).isEqualTo(plain(rows));
    }

    /** One form for Spark's values and ours: records and rows as lists, and scalars as text. */
    private static Object plain(Object value) {
        if (value instanceof Row row) {
            return plain(row.toSeq());
        } else if (value instanceof Record) {
            return Stream.of(value.getClass().getRecordComponents())
                    .map(part -> plain(get(part, value)))
                    .toList();
        } else if (value instanceof scala.collection.Seq<?> elements) {
            return plain(CollectionConverters.asJava(elements));
        } else if (value instanceof scala.collection.Map<?, ?> map) {
            return plain(CollectionConverters.asJava(map));
        } else if (value instanceof List<?> elements) {
            return elements.stream().map(SparkTest::plain).toList();
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new HashMap<>();
            map.forEach((key, mapped) -> entries.put(plain(key), plain(mapped)));
            return entries;
        } else if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        return value == null ? null : value.toString();
    }

    private static Object get(RecordComponent component, Object record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
