package dev.windrow.internal.output;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.Part;
import dev.windrow.internal.bind.PartView;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Construct;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.StoredPart;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers chosen values of one of an output's columns, at any depth, into a vector for the format. It copies no text. */
abstract class OutputColumn {
    /** The weight of more entries than are worth gathering. No single row has so many. */
    private static final long TOO_MANY = Integer.MAX_VALUE;

    final DataType type;
    private boolean[] nulls = {};

    /** What was gathered last. */
    @Nullable
    Vector vector;

    private OutputColumn(DataType type) {
        this.type = type;
    }

    /**
     * Null unless the value is a scalar, a record that the program would construct, or a record or a list as a file has it.
     *
     * @param part how Java holds the value, if the rows are of a class
     */
    static @Nullable OutputColumn of(Expression component, DataType type, @Nullable Part part, BatchProgram program) {
        Expression checked = program.check(component);
        Expression value = Expressions.is(checked, Operator.OPTIONAL_OF)
                ? checked.operands().get(0)
                : checked;
        if (type.kind().isScalar()) {
            return new Scalars(type, program.kernel(value));
        } else if (part == null) {
            return null;
        } else if (value instanceof Construct && part.isRecord() && value.type() == part.type()) {
            OutputColumn[] children = new OutputColumn[type.fields().size()];
            for (int i = 0; i < children.length; i++) {
                OutputColumn child = of(value.operands().get(i), type.field(i).type(), part.child(i), program);
                if (child == null) {
                    return null;
                }
                children[i] = child;
            }
            return new Constructed(type, children);
        }
        StoredPart stored = program.stored(value);
        return stored == null ? null : ofStored(stored.part(), type, part, stored);
    }

    private static @Nullable OutputColumn ofStored(Part read, DataType type, Part written, @Nullable StoredPart top) {
        if (read.type() != written.type()) {
            return null;
        } else if (type.kind().isScalar()) {
            return new Scalars(type, null);
        } else if (!(read.isRecord() && written.isRecord()) && !(read.isList() && written.isList())) {
            return null;
        }
        Stored column = new Stored(type, top);
        for (int i = 0; i < column.children.length; i++) {
            OutputColumn child = ofStored(read.child(i), type.field(i).type(), written.child(i), null);
            if (child == null) {
                return null;
            }
            column.children[i] = child;
        }
        return column;
    }

    /** Turns to the values of the selected rows, or to those of a view if it lies in a stored column. It may throw {@link Replay}. */
    abstract void compute(LiveBatch live, @Nullable PartView view);

    /** Makes the {@link #vector} of those that some of an array lists, and gives about how many bytes of text and items it has. */
    abstract long gather(int[] rows, int first, int count);

    final boolean @Nullable [] gatherNulls(boolean @Nullable [] in, int[] rows, int first, int count) {
        if (in == null) {
            return null;
        }
        nulls = nulls.length < count ? new boolean[roomFor(count)] : nulls;
        return NoInline.get(() -> pick(in, rows, first, count, nulls)) ? nulls : null;
    }

    /** Gives whether any is set. */
    private static boolean pick(boolean[] in, int[] rows, int first, int count, boolean[] out) {
        boolean any = false;
        for (int i = 0; i < count; i++) {
            out[i] = in[rows[first + i]];
            any |= out[i];
        }
        return any;
    }

    /** Gives their sum. */
    private static long pick(int[] in, int[] rows, int first, int count, int[] out) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            out[i] = in[rows[first + i]];
            sum += out[i];
        }
        return sum;
    }

    private static void pick(long[] in, int[] rows, int first, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) in[rows[first + i]];
        }
    }

    private static void pick(long[] in, int[] rows, int first, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = in[rows[first + i]];
        }
    }

    private static long pickInts(int[] in, int[] rows, int first, int count, int[] out) {
        return NoInline.get(() -> pick(in, rows, first, count, out));
    }

    private static int roomFor(int count) {
        return count + count / 4;
    }

    private static int[] withRoom(int[] array, int count) {
        return array.length < count ? new int[roomFor(count)] : array;
    }

    private static final class Scalars extends OutputColumn {
        private final @Nullable Kernel kernel;
        private @Nullable JavaVector values;
        private int[] ids = {};

        Scalars(DataType type, @Nullable Kernel kernel) {
            super(type);
            this.kernel = kernel;
        }

        @Override
        void compute(LiveBatch live, @Nullable PartView view) {
            values = kernel != null
                    ? kernel.values(live)
                    : Objects.requireNonNull(view).values();
            if (values == null) {
                throw Replay.INSTANCE;
            }
            values.boxUnaligned();
            JavaVector flat = values.form == Form.DICTIONARY ? Objects.requireNonNull(values.dictionary) : values;
            Kind kind = type.kind();
            if (flat.form != Form.OBJECTS
                    && flat.kind() != kind
                    && !(flat.kind().isWhole() && kind.isWhole())) {
                throw Replay.INSTANCE;
            }
        }

        @Override
        long gather(int[] rows, int first, int count) {
            JavaVector in = Objects.requireNonNull(values);
            if (in.form != Form.DICTIONARY) {
                return gather(in, rows, first, count);
            }
            ids = withRoom(ids, count);
            NoInline.run(() -> pick(in.longs, rows, first, count, ids));
            return gather(Objects.requireNonNull(in.dictionary), ids, 0, count);
        }

        private long gather(JavaVector in, int[] rows, int first, int count) {
            if (in.form == Form.OBJECTS) {
                return NoInline.get(() -> gatherObjects(in, rows, first, count));
            }
            Vector out = vectorLike(in, count);
            out.nulls = gatherNulls(in.nulls, rows, first, count);
            if (in.form == Form.LONGS) {
                NoInline.run(() -> pick(in.longs, rows, first, count, out.longs));
                return 0;
            }
            out.bytes = in.bytes;
            pickInts(in.starts, rows, first, count, out.starts);
            return pickInts(in.lengths, rows, first, count, out.lengths);
        }

        private Vector vectorLike(JavaVector in, int count) {
            boolean scaled = in.form == Form.LONGS && in.isScaled();
            Vector last = vector;
            if (last == null
                    || last.form() != in.form
                    || last.capacity() < count
                    || (scaled && last.type().scale() != in.scale)) {
                last = NoInline.get(
                        () -> Vector.flat(scaled ? DataType.scaled(type.kind(), in.scale) : type, roomFor(count)));
                vector = last;
            }
            return last;
        }

        private long gatherObjects(JavaVector in, int[] rows, int first, int count) {
            Vector out = Vector.boxed(type, count);
            vector = out;
            long bytes = 0;
            for (int i = 0; i < count; i++) {
                Object value = Binder.unwrap(in.get(rows[first + i]));
                out.set(i, value instanceof Enum<?> constant ? constant.name() : value);
                bytes +=
                        value instanceof String text ? text.length() : value instanceof byte[] array ? array.length : 0;
            }
            return bytes;
        }
    }

    /** Records or lists, whose children get just the entries of the gathered ones, in order. */
    private abstract static class Nested extends OutputColumn {
        final OutputColumn[] children;
        int[] starts = {};
        int[] lengths = {};

        Nested(DataType type, OutputColumn[] children) {
            super(type);
            this.children = children;
        }

        @Override
        void compute(LiveBatch live, @Nullable PartView view) {
            for (int i = 0; i < children.length; i++) {
                OutputColumn child = children[i];
                PartView below = view == null ? null : view.child(i);
                NoInline.run(() -> child.compute(live, below));
            }
        }

        final long gatherChildren(int[] entries, int first, int count, boolean @Nullable [] absent) {
            long bytes = (long) Long.BYTES * count * children.length;
            @Nullable Vector[] vectors = new Vector[children.length];
            for (int i = 0; i < vectors.length; i++) {
                OutputColumn child = children[i];
                bytes += NoInline.get(() -> child.gather(entries, first, count));
                vectors[i] = child.vector;
            }
            vector = NoInline.get(() -> Vector.nested(type, starts, lengths, vectors, count));
            vector.nulls = absent;
            return bytes;
        }
    }

    private static final class Constructed extends Nested {
        Constructed(DataType type, OutputColumn[] children) {
            super(type, children);
        }

        @Override
        long gather(int[] rows, int first, int count) {
            if (starts.length < count) {
                starts = new int[roomFor(count)];
                lengths = new int[starts.length];
                Arrays.setAll(starts, row -> row);
                Arrays.fill(lengths, 1);
            }
            return gatherChildren(rows, first, count, null);
        }
    }

    private static final class Stored extends Nested {
        /** Null below the top, where entries are asked for and not rows. */
        private final @Nullable StoredPart top;

        private @Nullable Vector stored;
        private int @Nullable [] entriesOfRows;
        private int[] entries = {};
        private int[] items = {};

        Stored(DataType type, @Nullable StoredPart top) {
            super(type, new OutputColumn[type.fields().size()]);
            this.top = top;
        }

        @Override
        void compute(LiveBatch live, @Nullable PartView given) {
            PartView view = top != null ? top.view() : Objects.requireNonNull(given);
            if (!view.isOpen()) {
                throw Replay.INSTANCE;
            }
            entriesOfRows = top == null ? null : top.entries();
            stored = view.stored();
            super.compute(live, view);
        }

        @Override
        long gather(int[] rows, int first, int count) {
            Vector in = Objects.requireNonNull(stored);
            entries = withRoom(entries, count);
            starts = withRoom(starts, count);
            lengths = withRoom(lengths, count);
            if (entriesOfRows == null) {
                System.arraycopy(rows, first, entries, 0, count);
            } else {
                pickInts(entriesOfRows, rows, first, count, entries);
            }
            boolean[] absent = gatherNulls(in.nulls, entries, 0, count);
            long total = pickInts(in.lengths, entries, 0, count, lengths);
            for (int i = 0; absent != null && i < count; i++) {
                total -= absent[i] ? lengths[i] : 0;
                lengths[i] = absent[i] ? 0 : lengths[i];
            }
            if (total > PartView.MOST_ENTRIES) {
                return TOO_MANY;
            }
            items = withRoom(items, (int) total);
            NoInline.run(() -> listItems(in.starts, count));
            return gatherChildren(items, 0, (int) total, absent);
        }

        private void listItems(int[] stored, int count) {
            int[] out = items;
            for (int i = 0, next = 0; i < count; i++) {
                starts[i] = next;
                for (int item = stored[entries[i]], end = item + lengths[i]; item < end; item++) {
                    out[next++] = item;
                }
            }
        }
    }
}
