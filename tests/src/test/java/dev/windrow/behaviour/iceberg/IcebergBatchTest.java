package dev.windrow.behaviour.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Context;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.Engines;
import dev.windrow.iceberg.IcebergTable;
import dev.windrow.schema.Row;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins of buckets and upserts, with their functions read as those of a large job are. */
class IcebergBatchTest extends OnIceberg {
    record Note(@Nullable Integer id, LocalDate day, long weight) {}

    record Key(LocalDate day, Long id) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    /** Keys repeat and some are null. One is so common that its bucket alone may not fit. */
    private static Note note(long n) {
        return new Note(n % 500 == 0 ? null : n < 1500 ? 1001 : (int) (1000 + n * 7 % 1900), DAY.plusDays(n % 2), n);
    }

    @ParameterizedTest
    @ValueSource(longs = {TINY_MEMORY, 2 << 20, 256 << 20})
    void bucketsJoinAlikeWhetherOrNotTheyFit(long memory) {
        reopen(settings -> settings.memory(memory));
        IcebergTable<Item> items = create(2, "bucket(4, id)");
        items.append(items(0, 2000));
        items.deleteWhere(item -> item.id() >= 1990);
        IcebergTable<Note> notes = IcebergTable.create(ctx, directory.resolve("notes"), Note.class, "bucket(4, id)");
        notes.append(ctx.range(4000).map(IcebergBatchTest::note));
        Keyed<Long, Item> left = items.keyed(Long.class, "id");
        Keyed<Long, Note> right = notes.keyed(Long.class, "id");
        List<Note> matched = LongStream.range(0, 4000)
                .mapToObj(IcebergBatchTest::note)
                .filter(note -> note.id() != null && note.id() < 1990)
                .toList();
        long products = matched.stream()
                .mapToLong(note -> Objects.requireNonNull(note.id()) * note.weight())
                .sum();
        long keys = matched.stream().map(Note::id).distinct().count();

        assertThat(sum(left.join(right, (item, note) -> item.id() * note.weight())))
                .isEqualTo(products);
        assertThat(sum(left.leftJoin(right, (item, note) -> note.isPresent() ? 0L : 1L)))
                .isEqualTo(1990 - keys);
        assertThat(sum(left.rightJoin(right, (item, note) -> item.isPresent() ? 0L : 1L)))
                .isEqualTo(4000 - matched.size());
        assertThat(left.semiJoin(right).values().count()).isEqualTo(keys);
        assertThat(right.antiJoin(left).values().count()).isEqualTo(4000 - matched.size());
        assertThat(sum(open(Row.class)
                        .keyed(Long.class, "id")
                        .join(right, (item, note) -> item.getLong("id") * note.weight())))
                .isEqualTo(products);
        assertThat(sum(left.join(ctx.range(1980, 2000).groupBy(id -> id), (item, id) -> item.id() - id + 1)))
                .isEqualTo(10);
        assertThat(sum(items.keyed(Key.class, "day", "id")
                        .join(notes.keyed(Key.class, "day", "id"), (item, note) -> 1L)))
                .isEqualTo(matched.stream()
                        .filter(note ->
                                item(Objects.requireNonNull(note.id())).day().equals(note.day()))
                        .count());

        raw().updateSpec().removeField("id_bucket").commit();
        items.append(items(0, 1990));
        assertThat(sum(left.join(right, (item, note) -> item.id() * note.weight())))
                .isEqualTo(2 * products);
    }

    private static long sum(Keyed<?, Long> numbers) {
        return numbers.values().aggregate(Aggregators.sumLong(number -> number));
    }

    @Test
    void anUpsertMatchesEveryPartOfItsKeyAndNulls() {
        IcebergTable<Note> notes = IcebergTable.create(ctx, directory.resolve("notes"), Note.class);
        notes.append(ctx.range(5000).map(n -> new Note(n < 2 ? null : (int) (n / 2), DAY.plusDays(n % 2), 1)));
        Pipe<Note> changes = ctx.range(3000).map(n -> new Note(n == 0 ? null : n.intValue(), DAY, 10_000));
        notes.upsert(changes, "id", "day");

        assertThat(notes.rows().aggregate(Aggregators.sumLong(Note::weight))).isEqualTo(3000 * 10_000 + 2500);
        assertThatThrownBy(() -> notes.upsert(changes.union(pipe(new Note(7, DAY, 0))), "id", "day"))
                .hasMessageContaining("The key [7, 2025-01-01] is in 2 rows");
    }
}
