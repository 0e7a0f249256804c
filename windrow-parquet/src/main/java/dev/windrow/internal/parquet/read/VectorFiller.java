package dev.windrow.internal.parquet.read;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.format.WriterCalendar;
import dev.windrow.internal.parquet.encoding.StoredValues;
import dev.windrow.internal.parquet.metadata.Footer;
import dev.windrow.internal.parquet.schema.Annotation;
import dev.windrow.internal.parquet.schema.ParquetField;
import dev.windrow.internal.parquet.schema.ParquetField.Physical;
import dev.windrow.internal.parquet.wire.Damage;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/**
 * Makes one chunk's stored values into a vector. Most are in a vector's form already, and only need to be pointed at.
 */
final class VectorFiller {
    /** The Julian day of 1970-01-01. An INT96 is eight bytes of nanoseconds in the day, and four of Julian day. */
    private static final int JULIAN_EPOCH = 2_440_588;

    private static final long SECONDS_IN_A_DAY = 86_400;

    /** The inverses of the powers of five, modulo 2^64. A multiple of a power times its inverse is the quotient. */
    private static final long[] INVERSES = new long[Vector.LONG_DIGITS + 1];

    static {
        INVERSES[0] = 1;
        for (int i = 1; i < INVERSES.length; i++) {
            INVERSES[i] = INVERSES[i - 1] * 0xCCCC_CCCC_CCCC_CCCDL;
        }
    }

    private final ParquetField field;
    private final DataType type;
    private final WriterCalendar calendar;

    /** Whether the largest number and its negation stand for infinity, as they do in DuckDB. */
    private final boolean infinities;

    VectorFiller(ParquetField field, DataType type, Footer footer, WriterCalendar calendar) {
        this.field = field;
        this.type = type;
        this.calendar = calendar;
        this.infinities = footer.createdBy().startsWith("DuckDB");
    }

    DataType type() {
        return type;
    }

    /** Takes a {@linkplain Vector#flat flat} vector of the values' capacity, which then shares their arrays. */
    void fill(StoredValues in, int count, Vector out) {
        out.nulls = null;
        out.bad = null;
        if (out.form() == Vector.Form.BYTES) {
            out.bytes = in.bytes;
            out.starts = in.starts;
            out.lengths = in.lengths;
        } else if (out.form() == Vector.Form.NULLS) {
            Damage.check(count == 0, "a column of nulls has a value");
        } else if (field.physical().binary()) {
            fromBytes(in, count, out);
        } else {
            out.longs = in.numbers;
            fromNumbers(count, out);
        }
    }

    private void fromNumbers(int count, Vector out) {
        Kind kind = type.kind();
        if (kind == Kind.DECIMAL && out.form() != Vector.Form.LONGS) {
            out.reset(Vector.Form.LONGS);
        }
        if (field.kind() == Annotation.Kind.UNSIGNED) {
            unsigned(count, out);
        }
        if (kind == Kind.BYTE || kind == Kind.SHORT || (kind == Kind.INT && field.kind() == Annotation.Kind.UNSIGNED)) {
            checkWidth(kind == Kind.BYTE ? Byte.SIZE : kind == Kind.SHORT ? Short.SIZE : Integer.SIZE, count, out);
        } else if (kind == Kind.DATE) {
            checkTimes(calendar.firstDay(), Integer.MAX_VALUE, count, out);
        } else if (kind == Kind.INSTANT || kind == Kind.DATE_TIME) {
            // Neither Spark nor Hive shifts a local timestamp.
            boolean legacy = kind == Kind.INSTANT && calendar.firstSecond() != Long.MIN_VALUE;
            long first = legacy ? calendar.firstSecond() * Vector.powerOfTen(type.scale()) : Long.MIN_VALUE;
            checkTimes(first, Long.MAX_VALUE, count, out);
        }
    }

    private void unsigned(int count, Vector out) {
        long[] numbers = out.longs;
        long mask = field.physical() == Physical.INT32 ? 0xFFFF_FFFFL : -1;
        long signs = 0;
        for (int i = 0; i < count; i++) {
            numbers[i] &= mask;
            signs |= numbers[i];
        }
        if (signs < 0) {
            out.reset(Vector.Form.OBJECTS);
            for (int i = 0; i < count; i++) {
                out.objects[i] = new BigDecimal(Long.toUnsignedString(numbers[i]));
            }
        }
    }

    private void checkWidth(int bits, int count, Vector out) {
        long[] numbers = out.longs;
        for (int i = 0; i < count; i++) {
            if (numbers[i] >> (bits - 1) != numbers[i] >> (Long.SIZE - 1)) {
                out.setBad(i, tooLarge(numbers[i]));
            }
        }
    }

    private BadValue tooLarge(Object value) {
        return new BadValue(value + " is too large for its column's type, " + type.name() + ". Write the file again.");
    }

    private void checkTimes(long first, long infinity, int count, Vector out) {
        long[] numbers = out.longs;
        for (int i = 0; (infinities || first != Long.MIN_VALUE) && i < count; i++) {
            if (numbers[i] < first) {
                out.setBad(i, WriterCalendar.tooEarly());
            } else if (infinities && Math.abs(numbers[i]) == infinity) {
                out.setBad(
                        i,
                        new BadValue(
                                "This is DuckDB's infinity, which no Java date can hold. Export it as a null or a date."));
            }
        }
    }

    private void fromBytes(StoredValues in, int count, Vector out) {
        Kind kind = type.kind();
        if (kind == Kind.DECIMAL || kind == Kind.FLOAT) {
            out.longs = in.numbers;
            out.reset(Vector.Form.LONGS);
        } else {
            out.reset();
        }
        if (kind == Kind.DECIMAL) {
            decimals(in, count, out);
            return;
        }
        for (int i = 0; i < count; i++) {
            int start = in.starts[i];
            if (kind == Kind.FLOAT) {
                out.longs[i] =
                        Float.floatToRawIntBits(half(in.bytes[start + 1] << Byte.SIZE | (in.bytes[start] & 0xFF)));
            } else if (kind == Kind.UUID) {
                out.objects[i] =
                        new UUID(signed(in.bytes, start, Long.BYTES), signed(in.bytes, start + Long.BYTES, Long.BYTES));
            } else {
                int96(in.bytes, start, out, i);
            }
        }
    }

    /** Takes a sign, five bits of exponent and ten of fraction, sign-extended. */
    private static float half(int bits) {
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        float size = exponent == 0 ? fraction * 0x1p-24f : Math.scalb((float) (0x400 + fraction), exponent - 25);
        if (exponent == 0x1F) {
            size = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        }
        return bits < 0 ? -size : size;
    }

    private void int96(byte[] bytes, int start, Vector out, int index) {
        long day = (long) Bytes.getInt(bytes, start + Long.BYTES) - JULIAN_EPOCH;
        Instant instant = Instant.ofEpochSecond(day * SECONDS_IN_A_DAY, Bytes.getLong(bytes, start));
        if (instant.getEpochSecond() < calendar.firstInt96Second()) {
            out.setBad(index, WriterCalendar.tooEarly());
        } else {
            out.objects[index] = type.kind() == Kind.INSTANT
                    ? instant
                    : LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
        }
    }

    /** Two's complement, most significant first. They become longs unless one does not fit at the type's scale. */
    private void decimals(StoredValues in, int count, Vector out) {
        int zeros = field.annotation().scale() - type.scale();
        int done = zeros <= Vector.LONG_DIGITS ? divide(in, 0, count, zeros) : 0;
        if (done < count && type.precision() > Vector.LONG_DIGITS) {
            out.reset(Vector.Form.OBJECTS);
            for (int i = 0; i < count; i++) {
                if (in.lengths[i] == 0) {
                    out.setBad(i, noBytes());
                } else {
                    out.objects[i] = i < done ? BigDecimal.valueOf(in.numbers[i], type.scale()) : wide(in, i, zeros);
                }
            }
            return;
        }
        for (; done < count; done = divide(in, done + 1, count, 0)) {
            BigDecimal value = in.lengths[done] == 0 ? null : wide(in, done, 0);
            if (value != null && value.unscaledValue().bitLength() < Long.SIZE) {
                out.longs[done] = value.unscaledValue().longValue();
            } else {
                out.setBad(done, value == null ? noBytes() : tooLarge(value));
            }
        }
    }

    private static BadValue noBytes() {
        return new BadValue("The decimal has no bytes. Write the file again.");
    }

    private BigDecimal wide(StoredValues in, int i, int zeros) {
        if (zeros <= Vector.LONG_DIGITS && divide(in, i, i + 1, zeros) > i) {
            return BigDecimal.valueOf(in.numbers[i], type.scale());
        }
        BigDecimal stored = new BigDecimal(
                new BigInteger(in.bytes, in.starts[i], in.lengths[i]),
                field.annotation().scale());
        BigDecimal cut = stored.setScale(type.scale(), RoundingMode.DOWN);
        return cut.compareTo(stored) == 0 ? cut : stored;
    }

    /** Drops so many zeros from each value, and returns the index of the first that does not then give a long. */
    private static int divide(StoredValues in, int from, int to, int zeros) {
        long divisor = Vector.powerOfTen(zeros);
        long inverse = INVERSES[zeros];
        byte[] bytes = in.bytes;
        for (int i = from; i < to; i++) {
            int start = in.starts[i];
            int length = in.lengths[i];
            int highBytes = length - Long.BYTES;
            if (length == 0 || highBytes > Long.BYTES) {
                return i;
            }
            long low = highBytes > 0 ? signed(bytes, start + highBytes, Long.BYTES) : signed(bytes, start, length);
            long high = highBytes > 0 ? signed(bytes, start, highBytes) : low >> 63;
            long quotient = (low >>> zeros | high << 1 << (63 - zeros)) * inverse;
            if (quotient * divisor != low || Math.multiplyHigh(quotient, divisor) != high) {
                return i;
            }
            in.numbers[i] = quotient;
        }
        return to;
    }

    private static long signed(byte[] bytes, int start, int length) {
        long number = length == Long.BYTES ? Long.reverseBytes(Bytes.getLong(bytes, start)) : bytes[start];
        for (int i = 1; i < length % Long.BYTES; i++) {
            number = number << Byte.SIZE | (bytes[start + i] & 0xFF);
        }
        return number;
    }
}
