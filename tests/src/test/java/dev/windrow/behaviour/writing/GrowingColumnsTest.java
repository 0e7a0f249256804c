package dev.windrow.behaviour.writing;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.avro.Avro;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An append may not leave files that cannot be read together. */
class GrowingColumnsTest extends WritingTest {
    record Item(long id, String name) {}

    record Narrower(long id) {}

    record Retyped(String id, String name) {}

    record Wider(long id, String name, int stock) {}

    record Noted(long id, String name, Optional<String> note) {}

    record Swapped(String name, long id) {}

    enum Files {
        CSV,
        JSON,
        PARQUET,
        AVRO;

        <T> Format<T> of(Class<T> type) {
            return switch (this) {
                case CSV -> Csv.of(type);
                case JSON -> JsonLines.of(type);
                case PARQUET -> Parquet.of(type);
                case AVRO -> Avro.of(type);
            };
        }
    }

    private <T> void append(T row, Format<T> format) {
        ctx.run(ctx.parallelize(List.of(row))
                .output(directory.resolve("out"), format)
                .appending());
    }

    @ParameterizedTest
    @EnumSource
    void onlyAnOptionalColumnMayBeAdded(Files files) throws IOException {
        Path out = out(Store.DISK);
        ctx.parallelize(List.of(new Item(1, "nail"))).write(out, files.of(Item.class));
        List<String> before = files(out);

        assertThatJobFails(() -> append(new Narrower(2), files.of(Narrower.class)))
                .hasMessageContaining("lack its column \"name\"");
        assertThatJobFails(() -> append(new Wider(2, "bolt", 5), files.of(Wider.class)))
                .hasMessageContaining("lacks the column \"stock\"");
        if (files != Files.CSV) {
            assertThatJobFails(() -> append(new Retyped("two", "bolt"), files.of(Retyped.class)))
                    .hasMessageContaining("\"id\" has another type");
        }
        assertThat(files(out)).isEqualTo(before);

        append(new Item(2, "bolt"), files.of(Item.class));
        append(new Noted(3, "nut", Optional.of("brass")), files.of(Noted.class));
        assertThat(ctx.read(out, files.of(Noted.class))
                        .map(item -> item.name() + item.note().orElse(""))
                        .collect())
                .containsExactly("nail", "bolt", "nutbrass");
    }

    @Test
    void aCsvHeaderKeepsItsOrderAndSeparator() throws IOException {
        ctx.run(ctx.parallelize(List.of(new Item(1, "nail")))
                .output(out(Store.DISK), Csv.of(Item.class))
                .compressed(".gz"));

        assertThatJobFails(() -> append(new Swapped("bolt", 2), Csv.of(Swapped.class)))
                .hasMessageContaining("its header is \"id,name\"");
        assertThatJobFails(() -> append(new Item(2, "bolt"), Csv.of(Item.class).delimiter(';')))
                .hasMessageContaining("could not be read together");
        append(new Item(2, "bolt"), Csv.of(Item.class));
    }

    @Test
    @EmbeddedOnly
    void ofTwoJobsThatCreateAnOutputWithOtherColumnsTheSecondFails() {
        assertThatJobFails(() -> ctx.run(ctx.range(1)
                        .map(id -> {
                            append(new Item(1, "nail"), Parquet.of(Item.class));
                            return new Narrower(id);
                        })
                        .output(directory.resolve("out"), Parquet.of(Narrower.class))
                        .appending()))
                .hasMessageContaining("lack its column");
        assertThat(ctx.read(directory.resolve("out"), Parquet.of(Item.class)).count())
                .isOne();
    }
}
