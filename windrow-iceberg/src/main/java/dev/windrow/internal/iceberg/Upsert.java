package dev.windrow.internal.iceberg;

import dev.windrow.Fn;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.iceberg.catalog.TableState;
import dev.windrow.internal.iceberg.read.Pruning;
import dev.windrow.internal.iceberg.read.TableFile;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Writes the new rows first, and reads their keys back, so that the pipe runs once and keys have the table's types. */
final class Upsert {
    private static final String ROW_ID = MetadataColumns.ROW_ID.name();

    private final TableWrite write;
    private final List<NestedField> key;

    Upsert(TableWrite write, String... names) {
        this.write = write;
        Schema schema = write.base().schema();
        this.key = names.length > 0
                ? Arrays.stream(names)
                        .map(name -> TableTypes.column(schema, name))
                        .distinct()
                        .toList()
                : schema.columns().stream()
                        .filter(column -> schema.identifierFieldIds().contains(column.fieldId()))
                        .toList();
        if (key.isEmpty()
                || (names.length == 0
                        && key.size() < schema.identifierFieldIds().size())) {
            throw new IllegalArgumentException("An upsert needs the key's columns. Name them after the pipe.");
        }
    }

    void run(Pipe<?> rows, Class<?> type) throws IOException, BadValue {
        List<DataFile> written = write.files().write(rows, type);
        if (written.isEmpty()) {
            return;
        }
        keys(written)
                .count()
                .filter((unused, count) -> count > 1)
                .toPipe()
                .first()
                .ifPresent(repeated -> {
                    String shown = show(repeated.first());
                    throw new Failure(
                            "The key " + (key.size() == 1 ? shown : "[" + shown + "]") + " is in " + repeated.second()
                                    + " rows of the upsert, so it is unclear which to keep."
                                    + " Nothing was changed. Name more key columns, or reduce each key's rows to one.");
                });
        Expression filter = bounds(written);
        List<DataFile> added = write.base().formatVersion() < 3 ? written : withRowIds(written, filter);
        new RowRemoval(write.table(), write.files())
                .commit(
                        write.base(),
                        filter,
                        (state, files) -> TableWrite.positions(write.read(state, TableWrite.placed(key), files)
                                .groupBy(keyOf())
                                .semiJoin(keys(added))
                                .values()),
                        added);
    }

    private Pipe<Row> read(Schema columns, List<DataFile> files) {
        return write.read(
                write.base(),
                columns,
                files.stream()
                        .map(file -> TableFile.plain(write.files().storage(), file))
                        .toList());
    }

    private Grouped<@Nullable Object, Boolean> keys(List<DataFile> files) {
        return read(new Schema(key), files).groupBy(keyOf(), row -> true);
    }

    /** Pairs of typed getters, which can run on batches where a list of plain ones cannot. */
    private Fn<Row, @Nullable Object> keyOf() {
        Fn<Row, @Nullable Object> all = valueOf(key.get(0));
        for (NestedField column : key.subList(1, key.size())) {
            all = pairOf(all, valueOf(column));
        }
        return all;
    }

    private static Fn<Row, @Nullable Object> pairOf(Fn<Row, @Nullable Object> first, Fn<Row, @Nullable Object> second) {
        return row -> new Pair<>(first.apply(row), second.apply(row));
    }

    private static Fn<Row, @Nullable Object> valueOf(NestedField column) {
        String name = column.name();
        Class<?> type = TableTypes.of(column).kind().valueClass();
        return Values.isValue(type) ? row -> Casts.as(row.get(name, type)) : row -> Casts.as(row.get(name));
    }

    private static String show(@Nullable Object key) {
        return key instanceof Pair<?, ?> pair ? show(pair.first()) + ", " + pair.second() : String.valueOf(key);
    }

    /** In format version 3 a row that is updated keeps its id, so the new rows are written again with those. */
    private List<DataFile> withRowIds(List<DataFile> fresh, Expression filter) {
        TableState base = write.base();
        List<TableFile> old = TableFile.of(write.files().storage(), base, base.files(filter, List.of()));
        if (old.isEmpty()) {
            return fresh;
        }
        Keyed<@Nullable Object, Optional<Long>> ids = write.read(
                        base, MetadataColumns.schemaWithRowLineage(new Schema(key)), old)
                .groupBy(keyOf(), row -> Optional.ofNullable(row.get(ROW_ID, Long.class)))
                .semiJoin(keys(fresh))
                .head();
        Schema schema = MetadataColumns.schemaWithRowLineage(base.schema());
        List<DataFile> files = write.files()
                .write(
                        read(schema, fresh)
                                .groupBy(keyOf())
                                .leftJoin(ids)
                                .values()
                                .map(both -> both.first()
                                        .with(
                                                ROW_ID,
                                                both.second().flatMap(id -> id).orElse(null))),
                        schema);
        write.files().discard(fresh.stream().map(DataFile::location).toList());
        return files;
    }

    /** A filter that all the new keys pass. */
    private Expression bounds(List<DataFile> files) {
        Expression all = Expressions.alwaysTrue();
        for (NestedField column : key) {
            int id = column.fieldId();
            if (Pruning.isComparable(column.type())
                    && files.stream()
                            .allMatch(file -> file.lowerBounds().containsKey(id)
                                    && file.upperBounds().containsKey(id))) {
                Comparator<Object> order = Comparators.forType(column.type().asPrimitiveType());
                Object least = files.stream()
                        .map(file -> bound(column, file.lowerBounds()))
                        .min(order)
                        .orElseThrow();
                Object greatest = files.stream()
                        .map(file -> bound(column, file.upperBounds()))
                        .max(order)
                        .orElseThrow();
                Expression between = Expressions.and(
                        Expressions.greaterThanOrEqual(column.name(), least),
                        Expressions.lessThanOrEqual(column.name(), greatest));
                boolean nulls =
                        files.stream().anyMatch(file -> file.nullValueCounts().getOrDefault(id, 1L) > 0);
                all = Expressions.and(
                        all, nulls ? Expressions.or(between, Expressions.isNull(column.name())) : between);
            }
        }
        return all;
    }

    private static Object bound(NestedField column, Map<Integer, ByteBuffer> bounds) {
        Object value = org.apache.iceberg.types.Conversions.fromByteBuffer(column.type(), bounds.get(column.fieldId()));
        return value instanceof CharSequence text ? text.toString() : value;
    }
}
