package dev.windrow.internal.operator.row;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.base.SmallDecimals;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Strings;
import dev.windrow.internal.codec.Tags;
import dev.windrow.internal.codec.record.Place;
import dev.windrow.internal.codec.value.TimeCodec;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.lift.Lifter;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import java.math.BigDecimal;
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
    private final ByteReader in = new ByteReader();
    private final List<CellReader> parts = new ArrayList<>();
    private Class<?> type;

    /** A record's header, or else the bytes of null or zero. */
    private byte[] usual;

    private CellForm form = CellForm.OTHER;
    private JavaVector values;
    private int count;

    /** Whether every row has null or zero, as a field does that nothing needs. The vector is then made on request. */
    private boolean blank;

    /** Whether the class of its values is known without looking at them, so that an unwanted column can be passed over. */
    private final boolean isDeclared;

    private boolean wanted = true;

    /** The form of times, which can be passed over as numbers though they are read as objects. */
    private CellForm timeForm = CellForm.OTHER;

    /** Texts with accents, which a vector has in UTF-8. */
    private final ByteWriter utf8 = new ByteWriter(0);

    private @Nullable FewTexts few;
    private boolean hasManyTexts;

    private @Nullable RowType rowType;

    /** Where each {@code Row} starts, until they have been decoded. */
    private int @Nullable [] rowsAt;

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
        this.values = new JavaVector(type);
        this.usual = opens ? place.header(own) : blankBytes();
        for (Place inner : opens ? place.inside(own) : List.<Place>of()) {
            fieldsLeft[0]--;
            parts.add(new CellReader(inner, inner.type(), component(sample, parts.size()), depth + 1, fieldsLeft));
        }
        if (sample instanceof Row row
                && row.schema() instanceof RowType schema
                && schema.isFlat()
                && row.values().size() <= fieldsLeft[0]) {
            openRow(schema, fieldsLeft);
        } else if (parts.isEmpty()) {
            usual = blankBytes();
            type = opens ? place.type() : type;
            values = new JavaVector(type);
            form = CellForm.of(values, place);
            timeForm = CellForm.forWriting(values, place);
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

    private byte[] blankBytes() {
        return place.bytes(type.isPrimitive() ? values.kind().fromBits(0) : null, 0);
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
            values = new JavaVector(type);
            values.start(count);
            for (int row = 0; row < count; row++) {
                values.set(row, place.read(in.reset(in.array(), rowsAt[row])));
            }
            rowsAt = null;
        } else if (blank) {
            blank = false;
            start(in.array());
            Arrays.fill(values.longs, 0);
            if (!type.isPrimitive()) {
                values.nulls = new boolean[count];
                Arrays.fill(values.nulls, true);
            }
        }
        return values;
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
        in.reset(bytes, 0);
        boolean same = NoInline.get(() -> allHaveUsual(bytes, at));
        blank = same && parts.isEmpty();
        if (!same) {
            return parts.isEmpty()
                    ? NoInline.get(() -> wanted ? readColumn(bytes, at) : skipColumn(bytes, at))
                    : widen();
        }
        rowsAt = rowType == null ? null : Arrays.copyOf(at, rows);
        for (int row = 0; row < rows; row++) {
            at[row] += usual.length;
        }
        int end = parts.size();
        while (last && end > 0 && !parts.get(end - 1).wanted) {
            end--;
        }
        Outcome outcome = Outcome.READ;
        for (int i = 0; i < end && outcome == Outcome.READ; i++) {
            CellReader part = parts.get(i);
            if (i < Tags.MOST_ABSENT && (absent >>> i & 1) != 0) {
                part.count = rows;
                part.blank = true;
            } else {
                outcome = part.read(bytes, at, rows, 0, last && i == end - 1);
            }
        }
        return outcome;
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
        type = place.type();
        values = new JavaVector(type);
        usual = blankBytes();
        form = CellForm.OTHER;
        timeForm = CellForm.OTHER;
        return Outcome.WIDENED;
    }

    private void start(byte[] bytes) {
        JavaVector last = values;
        values = new JavaVector(type);
        values.longs = last.longs;
        if (form.rest() == CellForm.Rest.TEXT) {
            values.form = Form.BYTES;
            values.size = count;
            values.bytes = bytes;
            values.starts = last.starts.length < count ? new int[count] : last.starts;
            values.lengths = last.lengths.length < count ? new int[count] : last.lengths;
        } else if (form.rest() == CellForm.Rest.OBJECT) {
            values.start(count);
        } else {
            values.startLongs(count, last.scale);
        }
    }

    private Outcome skipColumn(byte[] bytes, int[] at) {
        start(bytes);
        for (int row = skipUsual(bytes, at, 0); row < count; row = skipUsual(bytes, at, row + 1)) {
            if (place.read(in.reset(bytes, at[row])) instanceof BigDecimal decimal) {
                setDecimal(row, decimal, true);
            }
            at[row] = in.position();
        }
        return Outcome.READ;
    }

    private int skipUsual(byte[] bytes, int[] at, int from) {
        return timeForm.rest() == CellForm.Rest.TIME
                ? NoInline.get(() -> skipTimes(bytes, at, from))
                : readUsual(bytes, at, from);
    }

    private boolean readFewTexts(byte[] bytes, int[] at) {
        if (few == null) {
            few = new FewTexts(place, form.prefix().length, nullByte());
        }
        JavaVector last = values;
        values = new JavaVector(type);
        values.longs = last.longs;
        hasManyTexts = !few.read(bytes, at, count, values);
        few = hasManyTexts ? null : few;
        return !hasManyTexts;
    }

    private Outcome readColumn(byte[] bytes, int[] at) {
        if (form.rest() == CellForm.Rest.TEXT && !hasManyTexts && NoInline.get(() -> readFewTexts(bytes, at))) {
            return Outcome.READ;
        }
        start(bytes);
        for (int row = readUsual(bytes, at, 0); row < count; row = readUsual(bytes, at, row + 1)) {
            Object value = place.read(in.reset(bytes, at[row]));
            at[row] = in.position();
            if (value == null) {
                values.setNull(row);
            } else if (!values.type.isInstance(value)) {
                return widen();
            } else if (!place.isImmutable(value)) {
                return Outcome.REFUSED;
            } else if (!(value instanceof BigDecimal decimal
                    && values.form == Form.LONGS
                    && setDecimal(row, decimal, decimal.scale() != values.scale && areNullBefore(row)))) {
                if (values.form != Form.OBJECTS && !values.isCounted()) {
                    turnToObjects(row);
                }
                values.set(row, value);
            }
        }
        if (values.form == Form.BYTES) {
            NoInline.run(() -> toUtf8(count));
        }
        return Outcome.READ;
    }

    private boolean areNullBefore(int end) {
        int row = 0;
        while (row < end && values.isNull(row)) {
            row++;
        }
        return row == end;
    }

    /** Texts were read as ranges of Latin-1. Unless those of the first rows are all ASCII, they are copied. */
    private void toUtf8(int rows) {
        int ascii = values.form == Form.BYTES ? 0 : rows;
        while (ascii < rows && Strings.isAscii(values.bytes, values.starts[ascii], values.lengths[ascii])) {
            ascii++;
        }
        if (ascii == rows) {
            return;
        }
        utf8.position(0);
        for (int row = 0; row < rows; row++) {
            int start = utf8.position();
            Strings.writeUtf8(values.bytes, values.starts[row], values.lengths[row], utf8);
            values.starts[row] = start;
            values.lengths[row] = utf8.position() - start;
        }
        values.bytes = utf8.array();
    }

    /** Whether it fits the column's longs. The first one sets their scale. */
    private boolean setDecimal(int row, BigDecimal decimal, boolean first) {
        if (values.form != Form.LONGS
                || !SmallDecimals.isSmall(decimal)
                || (decimal.scale() != values.scale
                        && !(first && decimal.scale() >= 0 && decimal.scale() <= Vector.LONG_DIGITS))) {
            return false;
        }
        if (decimal.scale() != values.scale) {
            values.scale = decimal.scale();
            form = CellForm.of(values, place);
        }
        values.longs[row] = SmallDecimals.digits(decimal);
        return true;
    }

    private void turnToObjects(int rows) {
        toUtf8(rows);
        @Nullable Object[] objects = new Object[count];
        for (int row = 0; row < rows; row++) {
            objects[row] = values.get(row);
        }
        values.objects = objects;
        values.form = Form.OBJECTS;
    }

    /** Reads the rows that have the column's form or are null, and returns the first that is neither. */
    private int readUsual(byte[] bytes, int[] at, int from) {
        if (values.form == Form.OBJECTS || form.rest() == CellForm.Rest.OBJECT) {
            return from;
        }
        return form.rest() == CellForm.Rest.TEXT
                ? NoInline.get(() -> readTexts(bytes, at, from))
                : NoInline.get(() -> readNumbers(bytes, at, from));
    }

    /** The one byte of a null, or else a number that no byte is. */
    private int nullByte() {
        return type.isPrimitive() || usual.length != 1 ? Integer.MAX_VALUE : usual[0];
    }

    private int readTexts(byte[] bytes, int[] at, int from) {
        int skipped = form.prefix().length;
        long prefix = Bytes.word(form.prefix(), 0, skipped);
        int nullByte = nullByte();
        int[] starts = values.starts;
        int[] lengths = values.lengths;
        for (int row = from; row < count; row++) {
            int position = at[row];
            int length = 0;
            if (bytes[position] == nullByte) {
                values.setNull(row);
                position++;
            } else if ((skipped > 0 && Bytes.word(bytes, position, skipped) != prefix)
                    || (length = Strings.skipLatin1(in.reset(bytes, position + skipped))) < 0) {
                return row;
            } else {
                position = in.position();
            }
            starts[row] = position - length;
            lengths[row] = length;
            at[row] = position;
        }
        return count;
    }

    private int readNumbers(byte[] bytes, int[] at, int from) {
        int skipped = form.prefix().length;
        long prefix = Bytes.word(form.prefix(), 0, skipped);
        int nullByte = nullByte();
        int tag = form.tag();
        boolean doubles = form.rest() == CellForm.Rest.DOUBLE;
        boolean dates = form.rest() == CellForm.Rest.DATE && wanted;
        // Beyond these counts lie other tags, or more digits than a vector's decimal has.
        int mostBytes = values.kind() == Kind.INT ? Integer.BYTES : values.isScaled() ? Long.BYTES - 1 : Long.BYTES;
        long[] longs = values.longs;
        for (int row = from; row < count; row++) {
            int position = at[row];
            longs[row] = 0;
            if (bytes[position] == nullByte) {
                values.setNull(row);
                at[row] = position + 1;
            } else if (skipped > 0 && Bytes.word(bytes, position, skipped) != prefix) {
                return row;
            } else if (doubles) {
                longs[row] = Bytes.getLong(bytes, position + skipped);
                at[row] = position + skipped + Long.BYTES;
            } else {
                int size = (bytes[position + skipped] & 0xFF) - tag;
                if (size < 0 || size > mostBytes) {
                    return row;
                }
                long word = in.reset(bytes, position + skipped + 1).readCompactLong(size);
                longs[row] = dates ? TimeCodec.unpackDate(word).toEpochDay() : word;
                at[row] = position + skipped + 1 + size;
            }
        }
        return count;
    }

    /** A time is two compact longs. */
    private int skipTimes(byte[] bytes, int[] at, int from) {
        int skipped = timeForm.prefix().length;
        long prefix = Bytes.word(timeForm.prefix(), 0, skipped);
        for (int row = from; row < count; row++) {
            if (Bytes.word(bytes, at[row], skipped) != prefix) {
                return row;
            }
            int second = at[row] + skipped + 1 + bytes[at[row] + skipped];
            at[row] = second + 1 + bytes[second];
        }
        return count;
    }
}
