package dev.windrow.internal.operator.row;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Tags;
import dev.windrow.internal.codec.record.Place;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.lift.Lifter;
import dev.windrow.internal.schema.Field;
import dev.windrow.schema.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what stands at one place in each of many encoded rows, as a column, or as the columns inside a plain record or bean.
 * A flat {@code Row} is both: a column that is decoded on request, and then its own columns. It takes the rows to be like a sample. A cursor for each row moves past what is read.
 */
final class CellReader {
    /** Deeper records, or those after so many fields, stay whole. */
    private static final int MOST_DEPTH = 8;

    private static final int MOST_FIELDS = 500;

    /** How a reading ended. */
    enum Outcome {
        READ,
        /** A row was unlike the sample. The columns have changed so as to allow for it, and nothing was read. */
        WIDENED,
        /** Columns cannot hold the rows, as when a value is mutable. */
        REFUSED
    }

    private final Place place;
    private final List<CellReader> parts = new ArrayList<>();
    private Class<?> type;

    /** A record's header, or else the bytes of null or zero. */
    private byte[] usual;

    /** What reads it if it has no parts. */
    private CellDecoder cells;

    private int count;

    /** Whether the class of its values is known without looking at them, so that an unwanted column can be passed over. */
    private final boolean isDeclared;

    private boolean wanted = true;

    private @Nullable RowType rowType;

    /** Where each {@code Row} starts, until they have been decoded. */
    private int @Nullable [] rowsAt;

    private byte[] rowBytes = Key.NO_BYTES;
    private @Nullable JavaVector wholeRows;

    CellReader(Place place, @Nullable Object sample) {
        this(place, place.type(), sample, 0, new int[] {MOST_FIELDS});
    }

    private CellReader(Place place, Class<?> declared, @Nullable Object sample, int depth, int[] fieldsLeft) {
        Class<?> own = sample == null || Values.isValue(declared)
                ? declared
                : sample instanceof Enum<?> symbol ? symbol.getDeclaringClass() : sample.getClass();
        boolean opens = sample != null
                && RecordShape.has(own)
                && depth < MOST_DEPTH
                && fieldsLeft[0] > 0
                && place.isBuiltIn(own)
                && Lifter.isPlain(own);
        this.place = place;
        this.type = opens || Values.isValue(own) ? own : place.type();
        this.cells = new CellDecoder(place, type, !opens);
        this.usual = opens ? place.header(own) : cells.blankBytes();
        for (Place inner : opens ? place.inside(own) : List.<Place>of()) {
            fieldsLeft[0]--;
            parts.add(new CellReader(inner, inner.type(), component(sample, parts.size()), depth + 1, fieldsLeft));
        }
        if (sample instanceof Row row
                && row.schema() instanceof RowType schema
                && schema.isFlat()
                && row.values().size() <= fieldsLeft[0]) {
            openRow(schema, fieldsLeft);
        } else if (opens && parts.isEmpty()) {
            widen();
        }
        this.isDeclared = parts.isEmpty() && type == declared;
    }

    private void openRow(RowType schema, int[] fieldsLeft) {
        rowType = schema;
        type = Row.class;
        for (Field field : schema.type().fields()) {
            fieldsLeft[0]--;
            parts.add(new CellReader(place.insideRow(), field.kind().valueClass(), null, MOST_DEPTH, fieldsLeft));
        }
        usual = place.rowHeader(schema.blank(), parts.size());
    }

    private @Nullable Object component(@Nullable Object record, int index) {
        try {
            return record == null
                    ? null
                    : RecordShape.of(type).components().get(index).get(record);
        } catch (Throwable e) {
            throw Failure.of(e);
        }
    }

    /** Adds its columns to a list, and gives the value, whose parameters are their places there. */
    Expression expression(List<CellReader> columns) {
        if (parts.isEmpty() || rowType != null) {
            columns.add(this);
            Parameter column = new Parameter(columns.size() - 1, type);
            columns.addAll(parts);
            return column;
        }
        List<Expression> operands = new ArrayList<>();
        for (CellReader part : parts) {
            operands.add(part.expression(columns));
        }
        return Expressions.construct(type, operands);
    }

    /** Null unless it is a {@code Row} whose own columns follow it. */
    @Nullable
    RowType rowType() {
        return rowType;
    }

    Class<?> type() {
        return type;
    }

    /** Says whether the next readings must give its column. */
    void want(boolean column) {
        wanted = column || !isDeclared;
    }

    boolean isWanted() {
        return wanted;
    }

    /** The column that was last read. It is a new vector each time, over the same arrays. */
    JavaVector values() {
        if (rowsAt != null) {
            ByteReader in = new ByteReader();
            wholeRows = new JavaVector(type);
            wholeRows.start(count);
            for (int row = 0; row < count; row++) {
                wholeRows.set(row, place.read(in.reset(rowBytes, rowsAt[row])));
            }
            rowsAt = null;
        }
        return wholeRows != null ? wholeRows : cells.values();
    }

    /** Whether it is a record whose components are read as columns. */
    boolean isOpenRecord() {
        return !parts.isEmpty() && rowType == null;
    }

    /** Whether the components in a mask are single columns of such a record. */
    boolean canLeaveOut(long absent) {
        boolean can = absent >>> Math.min(Tags.MOST_ABSENT, parts.size()) == 0;
        for (long rest = absent; can && rest != 0; rest &= rest - 1) {
            can = parts.get(Long.numberOfTrailingZeros(rest)).parts.isEmpty();
        }
        return can;
    }

    /**
     * @param absent the components that no row has
     * @param last whether nothing after it is wanted, so that the cursors need not reach its end
     */
    Outcome read(byte[] bytes, int[] at, int rows, long absent, boolean last) {
        count = rows;
        if (!NoInline.get(() -> allHaveUsual(bytes, at))) {
            Outcome outcome =
                    parts.isEmpty() ? NoInline.get(() -> cells.read(bytes, at, rows, wanted)) : Outcome.WIDENED;
            return outcome == Outcome.WIDENED ? widen() : outcome;
        }
        cells.setBlank(bytes, rows);
        rowBytes = rowType == null ? Key.NO_BYTES : bytes;
        rowsAt = rowType == null ? null : Arrays.copyOf(at, rows);
        advance(at, rows, usual.length);
        int end = parts.size();
        while (last && end > 0 && !parts.get(end - 1).wanted) {
            end--;
        }
        Outcome outcome = Outcome.READ;
        for (int i = 0; i < end && outcome == Outcome.READ; i++) {
            CellReader part = parts.get(i);
            if (i < Tags.MOST_ABSENT && (absent >>> i & 1) != 0) {
                part.cells.setBlank(bytes, rows);
            } else {
                outcome = part.read(bytes, at, rows, 0, last && i == end - 1);
            }
        }
        return outcome;
    }

    /** Moves all cursors on. A loop in the caller would have the JIT compile that with everything beneath it. */
    static void advance(int[] at, int rows, int distance) {
        NoInline.run(() -> {
            for (int row = 0; row < rows; row++) {
                at[row] += distance;
            }
        });
    }

    private boolean allHaveUsual(byte[] bytes, int[] at) {
        for (int from = 0; from < usual.length; from += Long.BYTES) {
            int length = usual.length - from;
            long expected = Bytes.word(usual, from, length);
            for (int row = 0; row < count; row++) {
                if (Bytes.word(bytes, at[row] + from, Math.min(length, bytes.length - at[row] - from)) != expected) {
                    return false;
                }
            }
        }
        return true;
    }

    private Outcome widen() {
        parts.clear();
        rowType = null;
        rowsAt = null;
        wholeRows = null;
        type = place.type();
        cells = new CellDecoder(place, type, false);
        usual = cells.blankBytes();
        return Outcome.WIDENED;
    }
}
