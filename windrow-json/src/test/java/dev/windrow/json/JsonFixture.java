package dev.windrow.json;

import dev.windrow.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

abstract class JsonFixture {
    final Context context = Context.builder().threads(2).build();

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        context.close();
    }

    /** Saves JSON that is written with single quotes. */
    Path save(String name, String json) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, json.replace('\'', '"'));
    }

    <T> List<T> read(Class<T> type, String json) throws IOException {
        return context.read(save("rows.json", json), JsonLines.of(type)).collect();
    }
}
