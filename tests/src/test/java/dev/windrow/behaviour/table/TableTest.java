package dev.windrow.behaviour.table;

import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What the tests of tables share. */
abstract class TableTest extends BehaviourTest {
    record Entry(Long id, String text) {}

    private int tables;

    Path newPath() {
        return directory.resolve("table " + tables++);
    }

    <T> Table<T> write(List<T> rows, Class<T> type, BucketSpec spec) {
        return Table.write(ctx.parallelize(rows), newPath(), type, spec);
    }

    /** The path of the latest table. */
    Path path() {
        return directory.resolve("table " + (tables - 1));
    }

    Table<Entry> entries(BucketScheme scheme, int buckets, long from, long to) {
        return write(entries(from, to), Entry.class, BucketSpec.of(scheme, buckets, "id"));
    }

    static List<Entry> entries(long from, long to) {
        return LongStream.range(from, to)
                .mapToObj(id -> new Entry(id, "row " + id))
                .toList();
    }

    /** The paths of a table's data files inside it. */
    static List<String> files(Path table) throws IOException {
        try (Stream<Path> all = Files.walk(table)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> table.relativize(file).toString())
                    .filter(name -> !name.startsWith("_"))
                    .sorted()
                    .toList();
        }
    }

    static Path resource(String name) {
        return Path.of("src/test/resources/tables", name).toAbsolutePath();
    }

    Path copyOf(Path table) throws IOException {
        Path copy = newPath();
        for (String name : files(table)) {
            Files.createDirectories(copy.resolve(name).getParent());
            Files.copy(table.resolve(name), copy.resolve(name));
        }
        return copy;
    }
}
