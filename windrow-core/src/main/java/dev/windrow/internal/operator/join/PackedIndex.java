package dev.windrow.internal.operator.join;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.operator.group.VectorKeys;
import dev.windrow.internal.operator.row.ColumnDecoder;
import dev.windrow.internal.operator.row.Key;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds records by their columns, so that none is encoded. Each column has an index of its own. A key's slots in those
 * are the digits of one whole number, which is looked up as any other.
 *
 * @param shape the classes of the records and their columns. Only keys of the same shape can be looked up
 */
record PackedIndex(List<Class<?>> shape, List<Part> parts, KeyIndex numbers) implements KeyIndex {
    private static final int MOST_RANGE = 1 << 30;

    /** One column's index, and how many slots it has. */
    record Part(KeyIndex index, int size) {
        /** Appends a digit to the numbers of some rows. Once a slot is missing, the number stays -1, which no key has. */
        void append(long[] slots, int[] rows, int count, long[] numbers) {
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                numbers[row] = (numbers[row] * size + slots[row]) | (numbers[row] | slots[row]) >> 63;
            }
        }
    }

    /** The stored rows' keys as numbers, and what made them so. */
    @SuppressWarnings("ArrayRecordComponent")
    record Packing(List<Class<?>> shape, List<Part> parts, long[] numbers) {}

    /** Packs the keys of encoded rows. It gives null unless they are records of one shape whose digits fit a long. */
    static @Nullable Packing pack(byte[] rows, int count, Worker worker) {
        ColumnDecoder keys = ColumnDecoder.ofKeys(rows, worker);
        List<Class<?>> shape =
                keys.key() instanceof Expression.Construct ? shapeOf(keys.key(), new ArrayList<>()) : null;
        if (shape == null || !keys.read(rows, 0, count)) {
            return null;
        }
        List<Part> parts = new ArrayList<>();
        long[] numbers = new long[count];
        int[] slots = new int[count];
        long room = Long.MAX_VALUE;
        for (int column = 0; column < keys.columnCount(); column++) {
            Part part = index(keys.column(column), slots, worker);
            room /= part.size;
            if (room == 0) {
                return null;
            }
            for (int i = 0; i < count; i++) {
                numbers[i] = numbers[i] * part.size + slots[i];
            }
            parts.add(part);
        }
        return new Packing(shape, parts, numbers);
    }

    /** Gives each value of a column its slot. */
    private static Part index(JavaVector values, int[] slots, Worker worker) {
        if (!values.isCounted() || values.nulls != null) {
            KeyTable table = new KeyTable(worker.keyHash());
            new VectorKeys(table, worker).find(values, Selection.ascending(slots.length), slots.length, slots);
            return new Part(new OfTable(table), table.size());
        }
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < slots.length; i++) {
            least = Math.min(least, values.longs[i]);
            greatest = Math.max(greatest, values.longs[i]);
        }
        if (Long.compareUnsigned(greatest - least, MOST_RANGE) >= 0) {
            OfSparseNumbers sparse = new OfSparseNumbers(slots.length);
            return new Part(sparse, sparse.addAll(values.longs, slots));
        }
        for (int i = 0; i < slots.length; i++) {
            slots[i] = (int) (values.longs[i] - least);
        }
        int size = (int) (greatest - least) + 1;
        return new Part(new OfRange(least, size), size);
    }

    /**
     * Lists a key's columns, and returns its classes, each record before its components. Whole numbers count as one class.
     * It gives null unless every column is a text, or has one number for equal values.
     */
    static @Nullable List<Class<?>> shapeOf(Expression checked, List<Expression> columns) {
        Expression key = Expressions.unchecked(checked);
        if (!(key instanceof Expression.Construct)) {
            JavaVector column = new JavaVector(key.type());
            Class<?> type = isWhole(column.type) ? Long.class : column.type;
            columns.add(key);
            return type == String.class || (column.isCounted() && type != Double.class && type != Float.class)
                    ? List.of(type)
                    : null;
        }
        List<Class<?>> shape = new ArrayList<>(List.of(key.type()));
        for (Expression component : key.operands()) {
            List<Class<?>> inner = shapeOf(component, columns);
            if (inner == null) {
                return null;
            }
            shape.addAll(inner);
        }
        return shape;
    }

    static boolean isWhole(Class<?> type) {
        return type == Long.class || type == Integer.class || type == Short.class || type == Byte.class;
    }

    @Override
    public int find(Key key) {
        throw new IllegalStateException("Packed keys are found by their columns");
    }
}
