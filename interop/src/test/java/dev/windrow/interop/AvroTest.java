package dev.windrow.interop;

import dev.windrow.avro.Avro;
import dev.windrow.interop.Samples.Nested;
import dev.windrow.parquet.Parquet;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroTest extends SparkTest {
    private static final List<Nested> ROWS = Samples.nested(300);
    private static final Avro<Nested> FORMAT = Avro.of(Nested.class);

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
    void eachReadsTheOthers(String codec) {
        assertHolds(SPARK.read().format("avro").load(write(ROWS, FORMAT.codec(codec))), ROWS);
        String path = newPath();
        SPARK.read()
                .parquet(write(ROWS, Parquet.of(Nested.class)))
                .write()
                .format("avro")
                .option("compression", codec.equals("null") ? "uncompressed" : codec)
                .save(path);
        assertReads(path, FORMAT, ROWS);
    }
}
