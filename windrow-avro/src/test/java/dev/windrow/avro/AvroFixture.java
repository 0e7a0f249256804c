package dev.windrow.avro;

import dev.windrow.Context;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

abstract class AvroFixture {
    final Context context = Context.builder().threads(2).build();

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        context.close();
    }

    Path file() {
        return directory.resolve("rows.avro");
    }

    <T> List<T> read(Class<T> type) {
        return context.read(file(), Avro.of(type)).collect();
    }

    <T> void write(Avro<T> format, List<T> rows) {
        context.parallelize(rows, 3).overwrite(file(), format);
    }
}
