package dev.windrow.internal.operator.row;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.NumberOrder;
import dev.windrow.internal.codec.Strings;
import dev.windrow.internal.codec.Tags;
import dev.windrow.internal.codec.record.Place;
import dev.windrow.internal.codec.value.TimeCodec;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expression.Construct;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.RowBytes;
import dev.windrow.internal.lift.Lifter;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an expression's value for a row of a batch as its codec would, without building its records. */
public final class CellWriter implements RowBytes {
    /** Fewer do not repay their mask. */
    private static final int FEWEST_ABSENT = 3;

    private final Cell[] cells;

    /** The headers and constants after the last cell. */
    private final Fixed end;

    private final BatchProgram program;

    /** The type in the header, if the value is the program's {@code Row}. */
    private final @Nullable RowType rows;

    /** For keys, whose bytes must be the very ones that the codec writes. */
    CellWriter(Expression value, Place place, BatchProgram program) {
        this(value, place, 0, program);
    }

    /** For a value that is made of values, as a key. */
    public static CellWriter ofKey(Expression value, Place place, BatchProgram program) {
        return new CellWriter(value, place, program);
    }

    /** For a row's value, which is written without the components that are null or zero in every row. */
    public static CellWriter ofValue(Expression value, Place place, BatchProgram program) {
        Expression record = Expressions.unchecked(value);
        int components = opens(record, place)
                ? Math.min(Tags.MOST_ABSENT, record.operands().size())
                : 0;
        long absent = 0;
        for (int i = 0; i < components; i++) {
            Class<?> declared =
                    RecordShape.of(record.type()).components().get(i).type();
            if (Expressions.unchecked(record.operands().get(i)) instanceof Constant constant
                    && (constant.value() == null || (declared.isPrimitive() && Kind.toBits(constant.value()) == 0))) {
                absent |= 1L << i;
            }
        }
        return new CellWriter(value, place, Long.bitCount(absent) < FEWEST_ABSENT ? 0 : absent, program);
    }

    private CellWriter(Expression value, Place place, long absent, BatchProgram program) {
        List<Cell> found = new ArrayList<>();
        ByteWriter fixed = new ByteWriter(16);
        this.program = program;
        this.rows = place.isInKey() ? null : flatRows(value, program);
        if (rows == null) {
            add(value, place, absent, program, fixed, found);
        } else {
            append(place.rowHeader(rows.blank(), rows.names().size()), fixed);
            for (Field field : rows.type().fields()) {
                add(
                        program.check(program.getter(field.name(), field.kind().valueClass())),
                        place.insideRow(),
                        0,
                        program,
                        fixed,
                        found);
            }
        }
        this.cells = found.toArray(new Cell[0]);
        this.end = new Fixed(fixed.toByteArray());
    }

    /** Whether encoding a program's value, or a part of it, runs none of the user's code and cannot fail. */
    public static boolean takes(Expression value, Place place, BatchProgram program) {
        return flatRows(value, program) != null || isPlain(value, place);
    }

    private static boolean isPlain(Expression checked, Place place) {
        Expression value = Expressions.unchecked(checked);
        return opens(value, place)
                ? value.operands().stream().allMatch(part -> isPlain(part, place))
                : Values.isMadeOfValues(value, place::isBuiltIn);
    }

    private static @Nullable RowType flatRows(Expression value, BatchProgram program) {
        RowType rows = value.equals(program.value()) ? program.firstRows() : null;
        return rows != null && rows.isFlat() ? rows : null;
    }

    /** Whether it is a new record or bean whose bytes are those of its operands. */
    static boolean opens(Expression value, Place place) {
        return value instanceof Construct && place.isBuiltIn(value.type()) && Lifter.isPlain(value.type());
    }

    private static void add(
            Expression checked, Place place, long absent, BatchProgram program, ByteWriter fixed, List<Cell> cells) {
        Expression value = Expressions.unchecked(checked);
        if (value instanceof Constant constant) {
            place.write(constant.value(), fixed);
        } else if (opens(value, place)) {
            if (absent != 0) {
                Tags.writeAbsent(absent, fixed);
            }
            append(place.header(value.type()), fixed);
            List<Place> places = place.inside(value.type());
            for (int i = 0; i < places.size(); i++) {
                if (i >= Tags.MOST_ABSENT || (absent >>> i & 1) == 0) {
                    add(value.operands().get(i), places.get(i), 0, program, fixed, cells);
                }
            }
        } else {
            cells.add(new Cell(fixed.toByteArray(), program.kernel(value), place));
            fixed.position(0);
        }
    }

    private static void append(byte[] bytes, ByteWriter out) {
        out.writeBytes(bytes, 0, bytes.length);
    }

    @Override
    public void prepare(LiveBatch batch) {
        if (rows != null) {
            RowType own = program.rowsOf(batch);
            if (own == null || own.id() != rows.id()) {
                throw Replay.INSTANCE;
            }
        }
        for (Cell cell : cells) {
            cell.prepare(batch);
        }
    }

    @Override
    public void write(int row, ByteWriter out) {
        for (Cell cell : cells) {
            cell.write(row, out);
        }
        end.write(out);
    }

    /** Bytes that every row has. Up to sixteen are written as two words, which saves a call. */
    private static final class Fixed {
        private final byte[] bytes;
        private final int length;
        private final long first;
        private final long second;

        Fixed(byte[] bytes) {
            this.bytes = bytes;
            this.length = bytes.length;
            this.first = Bytes.word(bytes, 0, length);
            this.second = Bytes.word(bytes, Long.BYTES, length - Long.BYTES);
        }

        void write(ByteWriter out) {
            if (length > 2 * Long.BYTES) {
                out.writeBytes(bytes, 0, length);
            } else if (length > 0) {
                int at = out.position();
                byte[] target = out.reserve(2 * Long.BYTES);
                Bytes.setLong(target, at, first);
                Bytes.setLong(target, at + Long.BYTES, second);
                out.position(at + length);
            }
        }
    }

    private static final class Cell {
        /** Few entries of a larger dictionary come twice. */
        private static final int MOST_ENTRIES = 1 << 16;

        private static final int LENGTH_BITS = 8;
        private static final int MOST_ENTRY_BYTES = 1 << 20;

        private final Fixed before;
        private final Kernel kernel;
        private final Place place;
        private JavaVector values = new JavaVector(Object.class);
        /** The same values, perhaps as a dictionary, which makes each object once. */
        private JavaVector objects = values;

        private CellForm form = CellForm.OTHER;

        /** What comes before the cell, and then its form's prefix. */
        private Fixed start;

        // What the form was found for.
        private @Nullable Class<?> type;
        private int scale;

        /** If set, {@link #values} is a dictionary's entries, each of which is encoded once, and these are the rows' ids. */
        private long @Nullable [] ids;

        private @Nullable JavaVector dictionary;
        private final ByteWriter entryBytes = new ByteWriter(0);

        /** For each entry where its bytes start and, in the low bits, how many they are. It is 0 until a row has it. */
        private int[] entrySpans = {};

        Cell(byte[] before, Kernel kernel, Place place) {
            this.before = new Fixed(before);
            this.start = this.before;
            this.kernel = kernel;
            this.place = place;
        }

        void prepare(LiveBatch batch) {
            objects = kernel.values(batch);
            JavaVector entries = objects.form == Form.DICTIONARY ? objects.dictionary : null;
            if (entries != null && entries.size <= MOST_ENTRIES && !isQuick(entries)) {
                ids = objects.longs;
                use(entries);
            } else {
                ids = null;
                values = kernel.flat(batch);
            }
            Class<?> flat = values.form == Form.OBJECTS ? null : values.type;
            if (flat != type || values.scale != scale) {
                type = flat;
                scale = values.scale;
                NoInline.run(this::learnForm);
            }
        }

        private void learnForm() {
            form = type == null ? CellForm.OTHER : CellForm.forWriting(values, place);
            ByteWriter both = new ByteWriter(16);
            before.write(both);
            new Fixed(form.prefix()).write(both);
            start = new Fixed(both.toByteArray());
        }

        /** Whether encoding a value takes no longer than copying its bytes. */
        private boolean isQuick(JavaVector entries) {
            return entries.form == Form.LONGS
                    && (entries.kind().isPrimitive() || (entries.kind() == Kind.DECIMAL && !place.isInKey()));
        }

        private void use(JavaVector entries) {
            if (entries != dictionary) {
                dictionary = entries;
                entrySpans = new int[entries.size];
                entryBytes.position(0);
            }
            values = entries;
            objects = entries;
        }

        void write(int row, ByteWriter out) {
            if (ids == null) {
                encode(row, out);
                return;
            }
            int id = (int) ids[row];
            int span = entrySpans[id];
            if (span == 0) {
                encodeEntry(id, out);
            } else {
                out.writeBytes(entryBytes.array(), span >>> LENGTH_BITS, span & ((1 << LENGTH_BITS) - 1));
            }
        }

        private void encodeEntry(int id, ByteWriter out) {
            int from = out.position();
            encode(id, out);
            int length = out.position() - from;
            if (length < 1 << LENGTH_BITS && entryBytes.position() < MOST_ENTRY_BYTES) {
                entrySpans[id] = entryBytes.position() << LENGTH_BITS | length;
                entryBytes.writeBytes(out.array(), from, length);
            }
        }

        private void encode(int row, ByteWriter out) {
            CellForm.Rest rest = form.rest();
            start.write(out);
            if (rest == CellForm.Rest.OBJECT || values.isNull(row)) {
                writeObject(row, out);
            } else if (rest == CellForm.Rest.WHOLE) {
                out.writeCompactLong(form.tag(), values.longs[row]);
            } else if (rest == CellForm.Rest.TEXT) {
                writeText(row, out);
            } else {
                writeOther(rest, values.longs[row], out);
            }
        }

        private void writeText(int row, ByteWriter out) {
            int from = values.starts[row];
            int length = values.lengths[row];
            boolean written = place.isOrdered()
                    ? Strings.writeAsciiOrder(values.bytes, from, length, out)
                    : place.isInKey()
                            ? Strings.writeKey(values.bytes, from, length, out)
                            : Strings.write(values.bytes, from, length, out);
            if (!written) {
                writeObject(row, out);
            }
        }

        private void writeOther(CellForm.Rest rest, long word, ByteWriter out) {
            if (rest == CellForm.Rest.DOUBLE) {
                out.writeLong(word);
            } else if (rest == CellForm.Rest.DATE) {
                out.writeCompactLong(TimeCodec.packDay(word));
            } else if (rest == CellForm.Rest.TIME) {
                boolean local = values.type == LocalDateTime.class;
                TimeCodec.writeTicks(word, Vector.powerOfTen(scale), local, out, place.isOrdered());
            } else if (rest == CellForm.Rest.ORDERED_WHOLE) {
                NumberOrder.write(word, out);
            } else {
                NumberOrder.write(Double.longBitsToDouble(word), out);
            }
        }

        private void writeObject(int row, ByteWriter out) {
            out.position(out.position() - form.prefix().length);
            place.write(objects.get(row), out);
        }
    }
}
