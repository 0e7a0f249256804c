package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.bind.Part;
import dev.windrow.internal.bind.PartView;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes columns of what lies in a file's nested records and lists, so that a program need not build those. */
final class NestedColumns {
    /** The entry of a row whose record, further up, is null. */
    private static final int NONE = -1;

    /** So many elements are noted for each list whatever its length, which a branch could not predict. */
    private static final int SHORT = 4;

    private final LiveBatch batch;
    private final KernelCompiler compiler;

    /** The columns that hold records or lists. */
    private final Map<Expression, Place> places = new HashMap<>();

    NestedColumns(LiveBatch batch, KernelCompiler compiler) {
        this.batch = batch;
        this.compiler = compiler;
    }

    /** Says what one of the file's own columns holds. */
    void open(int column, Part part) {
        note(new Parameter(column, part.type()), new Place(part, null, column));
    }

    private void note(Parameter column, Place place) {
        if (place.part.isRecord() || place.part.isList()) {
            places.put(column, place);
        }
    }

    boolean isEmpty() {
        return places.isEmpty();
    }

    @Nullable
    StoredPart stored(Expression column) {
        return places.get(column);
    }

    /** The expression with a column for each component of such a record, and for whether it or a list is null. */
    Expression opened(Expression node) {
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : node.operands()) {
            operands.add(opened(operand));
        }
        Place place = operands.isEmpty() ? null : places.get(Expressions.unchecked(operands.get(0)));
        if (place != null && node instanceof Expression.Field field) {
            Expression present = Expressions.test(Operator.REQUIRE, Expressions.notNull(place.presence()));
            return Expressions.checked(List.of(operands.get(0), present), place.component(field.index()));
        } else if (place != null && Expressions.is(node, Operator.IS_NULL)) {
            return Expressions.checked(operands.get(0), Expressions.test(Operator.IS_NULL, place.presence()));
        }
        return Expressions.withOperands(node, operands);
    }

    /** Adds the step that gives a row for each element of a column of lists, and returns the element. Null for other lists. */
    @Nullable
    Expression unnest(Expression list, List<BatchStep> steps) {
        Place lists = places.get(list);
        if (lists == null || !lists.part.isList()) {
            return null;
        }
        Items items = new Items(lists);
        steps.add(items);
        return items.value();
    }

    /** Where the values of a part lie: its vector in this batch, and each row's entry in that. */
    private class Place implements StoredPart {
        final Part part;
        private final @Nullable Place parent;
        private final int index;
        private final Map<Integer, Expression> components = new HashMap<>();
        private @Nullable Parameter presence;

        private int[] room = {};
        private int @Nullable [] entries;
        private long foundFor = -1;

        Place(Part part, @Nullable Place parent, int index) {
            this.part = part;
            this.parent = parent;
            this.index = index;
        }

        final Expression value() {
            Parameter column = define(part.type(), Place::values);
            note(column, this);
            return part.value(column);
        }

        final Expression component(int field) {
            return components.computeIfAbsent(field, unused -> new Place(part.child(field), this, field).value());
        }

        /** A column that tells only which values are null. */
        final Parameter presence() {
            presence = presence == null ? define(Void.class, Place::nulls) : presence;
            return presence;
        }

        private Parameter define(Class<?> type, Function<Place, JavaVector> loader) {
            Parameter column = batch.newColumn(type);
            compiler.define(column, new Kernel() {
                @Override
                JavaVector compute(Selection selection) {
                    return loader.apply(Place.this);
                }
            });
            return column;
        }

        @Override
        public final Part part() {
            return part;
        }

        @Override
        public final PartView view() {
            return parent == null ? batch.part(index) : parent.openView().child(index);
        }

        final PartView openView() {
            PartView view = view();
            if (!view.isOpen()) {
                throw Replay.INSTANCE;
            }
            return view;
        }

        @Override
        public final int @Nullable [] entries() {
            if (foundFor != batch.selection().version) {
                entries = findEntries();
                foundFor = batch.selection().version;
            }
            return entries;
        }

        int @Nullable [] findEntries() {
            if (parent == null) {
                return batch.origins();
            }
            PartView records = parent.openView();
            Vector in = records.stored();
            int[] above = parent.entries();
            if (in.nulls == null && in.childCount() == records.count()) {
                return above;
            }
            int[] found = room();
            for (int row = 0; row < batch.size(); row++) {
                int entry = above == null ? row : above[row];
                found[row] = isNull(in, entry) ? NONE : in.starts[entry];
            }
            return found;
        }

        final int[] room() {
            room = room.length < batch.size() ? new int[Math.max(batch.size(), 2 * room.length)] : room;
            return room;
        }

        /** Whether some rows may have {@link #NONE}. */
        boolean hasGaps() {
            return parent != null && (parent.openView().stored().nulls != null || parent.hasGaps());
        }

        private JavaVector values() {
            PartView view = view();
            JavaVector all = view.count() == 0 ? null : view.values();
            if (all == null) {
                throw Replay.INSTANCE;
            }
            int[] from = entries();
            if (from != null && hasGaps()) {
                // A function throws before it gets to such a row's value, so any will do.
                from = Arrays.copyOf(from, batch.size());
                for (int row = 0; row < from.length; row++) {
                    from[row] = Math.max(0, from[row]);
                }
            }
            return from == null ? all : Vectors.pick(all, from, batch.size());
        }

        private JavaVector nulls() {
            Vector in = openView().stored();
            JavaVector out = new JavaVector(Void.class);
            out.form = Vector.Form.NULLS;
            out.size = batch.size();
            int[] from = in.nulls == null ? null : entries();
            for (int row = 0; in.nulls != null && row < out.size; row++) {
                if (isNull(in, from == null ? row : from[row])) {
                    out.setNull(row);
                }
            }
            return out;
        }
    }

    private static boolean isNull(Vector in, int entry) {
        return entry == NONE || in.isNull(entry);
    }

    /** Replaces each row by one for each element of its list. */
    private final class Items extends Place implements BatchStep {
        private final Place lists;

        /** Each row's entry is kept in a column, since later steps may move the rows. */
        private final Parameter idColumn = batch.newColumn(int.class);

        private final JavaVector ids = new JavaVector(int.class);
        private int[] origins = {};

        /** The selection's version at which the rows were all the entries, in order. */
        private long inOrderFor = -1;

        Items(Place lists) {
            super(lists.part.child(0), lists, 0);
            this.lists = lists;
        }

        @Override
        public void apply(LiveBatch live) {
            Vector in = lists.openView().stored();
            int[] from = lists.entries();
            Selection selection = live.selection();
            int count = count(in, from, selection);
            origins = origins.length < count + SHORT ? new int[Math.max(count + SHORT, 2 * origins.length)] : origins;
            boolean inOrder = spread(in, from, selection, origins, ids.startLongs(count + SHORT, 0));
            ids.size = count;
            live.expand(origins, count);
            live.set(idColumn, ids);
            inOrderFor = inOrder && count == in.childCount() ? selection.version : -1;
        }

        @Override
        int @Nullable [] findEntries() {
            if (inOrderFor == batch.selection().version) {
                return null;
            }
            long[] kept = batch.column(idColumn.index()).longs;
            int[] found = room();
            for (int row = 0; row < batch.size(); row++) {
                found[row] = (int) kept[row];
            }
            return found;
        }

        @Override
        boolean hasGaps() {
            return false;
        }
    }

    private static int count(Vector lists, int @Nullable [] entries, Selection selection) {
        long count = 0;
        for (int i = 0; i < selection.count; i++) {
            int entry = entries == null ? selection.rows[i] : entries[selection.rows[i]];
            if (isNull(lists, entry)) {
                throw Replay.INSTANCE;
            }
            count += lists.lengths[entry];
        }
        if (count > PartView.MOST_ENTRIES) {
            throw Replay.INSTANCE;
        }
        return (int) count;
    }

    /** Notes each element's row and entry, and returns whether the entries count up from 0. */
    private static boolean spread(
            Vector lists, int @Nullable [] entries, Selection selection, int[] origins, long[] ids) {
        int next = 0;
        long astray = 0;
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            int entry = entries == null ? row : entries[row];
            long start = lists.starts[entry];
            int length = lists.lengths[entry];
            for (int item = 0; item < SHORT; item++) {
                origins[next + item] = row;
                ids[next + item] = start + item;
            }
            for (int item = SHORT; item < length; item++) {
                origins[next + item] = row;
                ids[next + item] = start + item;
            }
            astray |= (start ^ next) & (-length >> 31);
            next += length;
        }
        return astray == 0;
    }
}
