package dev.windrow.internal.format.spelling;

import static dev.windrow.internal.format.spelling.UsualNumbers.DECLINED;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** The quick way to a value of any kind that has one. */
public final class UsualValues {
    private static final int LONGEST = "2024-01-31T23:59:59.123456789+01:00".length();

    /** The bytes of {@code true} and {@code false}. */
    private static final long[] TRUTHS = {0x65757274L, 0x65736C6166L};

    private UsualValues() {}

    /** The same for a parser that has characters. */
    public static @Nullable Object parse(Kind kind, char[] text, int from, int to) {
        if (to - from > LONGEST) {
            return null;
        }
        byte[] ascii = new byte[to - from];
        for (int i = 0; i < ascii.length; i++) {
            ascii[i] = (byte) Math.min(text[from + i], Byte.MAX_VALUE);
        }
        return parse(kind, ascii, 0, ascii.length);
    }

    /** The value of text that is not empty, or null to leave it to {@link CellParser}. */
    public static @Nullable Object parse(Kind kind, byte[] text, int from, int to) {
        return switch (kind) {
            case DATE_TIME -> UsualTimes.dateTime(text, from, to);
            case DATE -> {
                long day = UsualTimes.epochDay(text, from, to);
                yield day == DECLINED ? null : LocalDate.ofEpochDay(day);
            }
            case TIME -> {
                long nanos = UsualTimes.nanoOfDay(text, from, to);
                yield nanos < 0 ? null : LocalTime.ofNanoOfDay(nanos);
            }
            case OFFSET_DATE_TIME -> UsualTimes.offsetDateTime(text, from, to);
            case INSTANT -> {
                OffsetDateTime value = UsualTimes.offsetDateTime(text, from, to);
                yield value == null ? null : value.toInstant();
            }
            case DECIMAL -> {
                int point = UsualNumbers.point(text, from, to);
                long unscaled = UsualNumbers.unscaled(text, from, point, to);
                yield unscaled == DECLINED ? null : BigDecimal.valueOf(unscaled, Math.max(0, to - point - 1));
            }
            default -> {
                long bits = bits(kind, text, from, to);
                yield bits == DECLINED ? null : kind.fromBits(bits);
            }
        };
    }

    /** Sets rows of flat vectors of one kind. Each kind has a class, so that the JIT compiles them apart and soon. */
    public interface Store {
        /** Takes text that is not empty, and is false to leave it to {@link CellParser}. */
        boolean set(byte[] text, int from, int to, Vector out, int row);
    }

    public static Store store(DataType wanted) {
        Kind kind = wanted.kind();
        return switch (kind) {
            case LONG, INT -> new Wholes(kind == Kind.INT);
            case DATE -> new Dates();
            case DECIMAL ->
                wanted.precision() == DataType.OPEN
                        ? new Decimals()
                        : new SetDecimals(
                                wanted.scale(), Vector.powerOfTen(Math.min(wanted.precision(), Vector.LONG_DIGITS)));
            case DATE_TIME, INSTANT -> new Times(kind == Kind.INSTANT, new Boxed(kind));
            default -> kind.isPrimitive() ? new Primitives(kind) : new Boxed(kind);
        };
    }

    private record Wholes(boolean narrow) implements Store {
        @Override
        public boolean set(byte[] text, int from, int to, Vector out, int row) {
            long value = UsualNumbers.whole(text, from, to);
            return setLong(narrow && value != (int) value ? DECLINED : value, out, row);
        }
    }

    private record Primitives(Kind kind) implements Store {
        @Override
        public boolean set(byte[] text, int from, int to, Vector out, int row) {
            return setLong(bits(kind, text, from, to), out, row);
        }
    }

    private record Dates() implements Store {
        @Override
        public boolean set(byte[] text, int from, int to, Vector out, int row) {
            return setLong(UsualTimes.epochDay(text, from, to), out, row);
        }
    }

    private record Decimals() implements Store {
        @Override
        public boolean set(byte[] text, int from, int to, Vector out, int row) {
            int point = UsualNumbers.point(text, from, to);
            long unscaled = UsualNumbers.unscaled(text, from, point, to);
            if (unscaled != DECLINED) {
                out.setDecimal(row, unscaled, Math.max(0, to - point - 1));
            }
            return unscaled != DECLINED;
        }
    }

    /** Gives every value the scale that it is bound for, so that 6.5 beside 6.58 leaves a batch aligned. */
    private record SetDecimals(int scale, long bound) implements Store {
        @Override
        public boolean set(byte[] text, int from, int to, Vector out, int row) {
            int point = UsualNumbers.point(text, from, to);
            long unscaled = UsualNumbers.unscaled(text, from, point, to);
            int zeros = scale - Math.max(0, to - point - 1);
            if (unscaled == DECLINED || zeros < 0 || to - from + zeros > Vector.LONG_DIGITS) {
                return false;
            }
            unscaled *= Vector.powerOfTen(zeros);
            if (Math.abs(unscaled) < bound) {
                out.setScaled(row, unscaled, scale);
            }
            return Math.abs(unscaled) < bound;
        }
    }

    private record Times(boolean instants, Boxed finer) implements Store {
        @Override
        public boolean set(byte[] text, int from, int to, Vector out, int row) {
            long micros = instants ? UsualTimes.instantMicros(text, from, to) : UsualTimes.micros(text, from, to);
            if (micros != DECLINED) {
                out.setScaled(row, micros, UsualTimes.MICRO_DIGITS);
            }
            return micros != DECLINED || finer.set(text, from, to, out, row);
        }
    }

    private record Boxed(Kind kind) implements Store {
        @Override
        public boolean set(byte[] text, int from, int to, Vector out, int row) {
            Object value = parse(kind, text, from, to);
            if (value != null) {
                out.set(row, value);
            }
            return value != null;
        }
    }

    private static boolean setLong(long value, Vector out, int row) {
        out.longs[row] = value == DECLINED ? 0 : value;
        return value != DECLINED;
    }

    /** A primitive's bits. Those of -0.0 look like declining, which does no harm. */
    private static long bits(Kind kind, byte[] text, int from, int to) {
        if (kind.isWhole()) {
            long value = UsualNumbers.whole(text, from, to);
            int spare = kind == Kind.LONG ? 0 : kind == Kind.INT ? 32 : kind == Kind.SHORT ? 48 : 56;
            return value << spare >> spare == value ? value : DECLINED;
        } else if (kind == Kind.DOUBLE) {
            double value = UsualNumbers.real(text, from, to);
            return Double.isNaN(value) ? DECLINED : Double.doubleToRawLongBits(value);
        } else if (kind == Kind.FLOAT) {
            float value = UsualNumbers.single(text, from, to);
            return Float.isNaN(value) ? DECLINED : Float.floatToRawIntBits(value);
        }
        int length = to - from;
        boolean truth =
                kind == Kind.BOOLEAN && (length | 1) == 5 && Bytes.word(text, from, length) == TRUTHS[length & 1];
        return truth ? 5 - length : DECLINED;
    }
}
