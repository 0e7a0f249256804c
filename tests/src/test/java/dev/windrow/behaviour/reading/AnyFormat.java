package dev.windrow.behaviour.reading;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.avro.Avro;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.ColumnOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The formats of records, for rules that hold in all of them. */
enum AnyFormat {
    CSV(".csv"),
    JSON(".jsonl"),
    PARQUET(".parquet"),
    AVRO(".avro");

    record Bale(int kilos) {}

    final String extension;

    AnyFormat(String extension) {
        this.extension = extension;
    }

    <T> Format<T> of(Class<T> type) {
        return switch (this) {
            case CSV -> Csv.of(type);
            case JSON -> JsonLines.of(type);
            case PARQUET -> Parquet.of(type);
            case AVRO -> Avro.of(type);
        };
    }

    /** The format with an option that all have. */
    @SuppressWarnings("unchecked")
    <T> Format<T> with(Class<T> type, Function<ColumnOptions<?>, Object> option) {
        return (Format<T>) option.apply((ColumnOptions<?>) of(type));
    }

    /** The bytes of a file of bales. It is made on the embedded engine, which is quick. */
    byte[] bytes(Path scratch, Integer... kilos) throws IOException {
        Path file = Files.createTempDirectory(scratch, ".made").resolve("bales" + extension);
        try (Context local = Context.builder().threads(1).build()) {
            local.parallelize(List.of(kilos), 1).map(Bale::new).write(file, of(Bale.class));
        }
        return Files.readAllBytes(file);
    }

    Pipe<Integer> kilos(Context ctx, String path) {
        return kilos(ctx, path, FileOptions.defaults());
    }

    Pipe<Integer> kilos(Context ctx, String path, FileOptions options) {
        return ctx.read(path, of(Bale.class), options).map(Bale::kilos);
    }
}
