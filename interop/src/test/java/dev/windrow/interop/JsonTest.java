package dev.windrow.interop;

import dev.windrow.interop.Samples.Nested;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTest extends SparkTest {
    private static final List<Nested> ROWS = Samples.nested(300);

    @Test
    void sparkReadsOurs() {
        assertHolds(SPARK.read().schema(Samples.NESTED_SCHEMA).json(write(ROWS, JsonLines.of(Nested.class))), ROWS);
    }

    @Test
    void weReadSparks() {
        String path = newPath();
        SPARK.read()
                .parquet(write(ROWS, Parquet.of(Nested.class)))
                .write()
                .options(ALL_DIGITS)
                .json(path);
        assertReads(path, JsonLines.of(Nested.class), ROWS);
    }
}
