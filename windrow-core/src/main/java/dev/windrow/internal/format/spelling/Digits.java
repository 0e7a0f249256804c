package dev.windrow.internal.format.spelling;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Writes what {@link CellText} would for the usual numbers, booleans, dates and times, without making a string. It needs
 * an array with room for {@link #MOST_BYTES}, and each method gives the new end.
 */
public final class Digits {
    public static final int MOST_BYTES = 48;

    /** In place of the end, for a value that is left to {@link CellText}. */
    public static final int DECLINED = -1;

    private static final int NANO_DIGITS = 9;
    private static final int SECONDS_IN_A_DAY = 86_400;

    // The years from 1 to 9999, in days since 1970.
    private static final int FIRST_DAY = -719_162;
    private static final int LAST_DAY = 2_932_896;

    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736C6166L;
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = 0x3030303030303030L;

    private Digits() {}

    /** Takes a value that is not null. */
    public static int print(Vector values, int row, byte[] out, int at) {
        if (values.form() != Vector.Form.LONGS) {
            return values.form() == Vector.Form.OBJECTS ? object(values.objects[row], out, at) : DECLINED;
        }
        long value = values.longs[row];
        Kind kind = values.type().kind();
        return switch (kind) {
            case BYTE, SHORT, INT, LONG -> whole(out, at, value);
            case DOUBLE -> real(out, at, Double.longBitsToDouble(value));
            case DECIMAL -> decimal(out, at, value, values.type().scale());
            case DATE -> date(out, at, value);
            case DATE_TIME, INSTANT -> ticks(out, at, value, values.type().scale(), kind == Kind.INSTANT);
            case BOOLEAN -> {
                Bytes.setLong(out, at, value == 0 ? FALSE : TRUE);
                yield at + 5 - (int) value;
            }
            default -> DECLINED;
        };
    }

    @SuppressWarnings({"JavaInstantGetSecondsGetNano", "JavaLocalDateTimeGetNano"})
    private static int object(@Nullable Object value, byte[] out, int at) {
        if (value instanceof LocalDate date) {
            return date(out, at, date);
        } else if (value instanceof LocalDateTime time) {
            return time(
                    out, date(out, at, time.toLocalDate()), time.toLocalTime().toSecondOfDay(), time.getNano());
        } else if (value instanceof Instant instant) {
            return moment(out, at, instant.getEpochSecond(), instant.getNano(), true);
        } else if (value instanceof BigDecimal decimal && decimal.precision() <= Vector.LONG_DIGITS) {
            return decimal(out, at, decimal.scaleByPowerOfTen(decimal.scale()).longValue(), decimal.scale());
        }
        return DECLINED;
    }

    public static int whole(byte[] out, int at, long value) {
        if (value == Long.MIN_VALUE) {
            return DECLINED;
        }
        out[at] = '-';
        int first = at + (int) (value >>> 63);
        long magnitude = Math.abs(value);
        if (magnitude < EIGHT_DIGITS) {
            return unpadded(out, first, magnitude);
        }
        long high = magnitude / EIGHT_DIGITS;
        int end = high < EIGHT_DIGITS
                ? unpadded(out, first, high)
                : eight(out, unpadded(out, first, high / EIGHT_DIGITS), high % EIGHT_DIGITS);
        return eight(out, end, magnitude - high * EIGHT_DIGITS);
    }

    /**
     * Writes a value that Java would write without an exponent. Most have at most eight decimals and so at most 15 digits,
     * and no other decimal as short reads back as the same double.
     */
    private static int real(byte[] out, int at, double value) {
        double magnitude = Math.abs(value);
        double scaled = Math.rint(magnitude * EIGHT_DIGITS);
        if (!(magnitude < 1e7) || (magnitude < 1e-3 && magnitude != 0)) {
            return DECLINED;
        } else if (scaled / EIGHT_DIGITS != magnitude) {
            return magnitude < 1e-2 ? DECLINED : longReal(out, at, value);
        }
        out[at] = '-';
        long digits = (long) scaled;
        int point = whole(out, Double.doubleToRawLongBits(value) < 0 ? at + 1 : at, digits / EIGHT_DIGITS);
        out[point] = '.';
        int end = eight(out, point + 1, digits % EIGHT_DIGITS);
        while (end > point + 2 && out[end - 1] == '0') {
            end--;
        }
        return end;
    }

    /**
     * Scales a value exactly to 17 digits and a binary fraction. Then it takes the nearest multiple of 100, of 10 or of 1,
     * whichever is first to lie within half a step of the doubles. No power of two, where the steps change, comes here.
     */
    private static int longReal(byte[] out, int at, double value) {
        int scale = Vector.LONG_DIGITS;
        while (Math.abs(value) * 10 >= (double) Vector.powerOfTen(Vector.LONG_DIGITS - scale)) {
            scale--;
        }
        long mantissa = (Double.doubleToRawLongBits(value) & ((1L << 52) - 1)) | 1L << 52;
        long step = Vector.powerOfTen(scale) >> scale;
        int shift = 52 - Math.getExponent(value) - scale;
        long whole = Math.multiplyHigh(mantissa, step) << (Long.SIZE - shift) | (mantissa * step) >>> shift;
        long fraction = (mantissa * step) & ((1L << shift) - 1);
        long digits = (whole + 50) / 100 * 100;
        if (2 * Math.abs(((whole - digits) << shift) + fraction) >= step) {
            digits = (whole + 5) / 10 * 10;
        }
        if (2 * Math.abs(((whole - digits) << shift) + fraction) >= step) {
            digits = whole + (fraction >>> (shift - 1));
        }
        int end = decimal(out, at, value < 0 ? -digits : digits, scale);
        while (out[end - 1] == '0') {
            end--;
        }
        return end;
    }

    /** Writes the digits, after enough zeros that one is left before the point, and then moves the fraction up. */
    private static int decimal(byte[] out, int at, long unscaled, int scale) {
        if (scale <= 0 || scale > Vector.LONG_DIGITS || unscaled == Long.MIN_VALUE) {
            return scale == 0 ? whole(out, at, unscaled) : DECLINED;
        }
        out[at] = '-';
        int first = at + (int) (unscaled >>> 63);
        long magnitude = Math.abs(unscaled);
        boolean fraction = magnitude < Vector.powerOfTen(scale);
        int end = whole(out, first, fraction ? magnitude + Vector.powerOfTen(scale) : magnitude);
        out[first] = fraction ? (byte) '0' : out[first];
        for (int i = end; i > end - scale; i--) {
            out[i] = out[i - 1];
        }
        out[end - scale] = '.';
        return end + 1;
    }

    private static int date(byte[] out, int at, LocalDate date) {
        int year = date.getYear();
        return year < 0 || year > 9999 ? DECLINED : date(out, at, year, date.getMonthValue(), date.getDayOfMonth());
    }

    /** Neri and Schneider's calendar arithmetic, in years that start in March. */
    private static int date(byte[] out, int at, long epochDay) {
        if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
            return DECLINED;
        }
        int quarters = 4 * ((int) epochDay + 719_468) + 3;
        int inCentury = quarters % 146_097 | 3;
        int inYear = inCentury % 1461 >>> 2;
        int monthAndDay = 2141 * inYear + 197_913;
        int early = inYear >= 306 ? 1 : 0;
        int year = 100 * (quarters / 146_097) + inCentury / 1461 + early;
        return date(out, at, year, (monthAndDay >>> 16) - 12 * early, (monthAndDay & 0xFFFF) / 2141 + 1);
    }

    private static int date(byte[] out, int at, int year, int month, int day) {
        long digits = spread(year * 10_000L + month * 100L + day) | ZEROS;
        Bytes.setLong(out, at, (digits & 0xFFFF_FFFFL) | (digits & 0xFFFF_0000_0000L) << 8 | 0x2D00_002D_0000_0000L);
        Bytes.setInt(out, at + 8, (int) (digits >>> 48));
        return at + 10;
    }

    private static int ticks(byte[] out, int at, long ticks, int scale, boolean utc) {
        // Dividing by a constant is several times as quick, and most files count microseconds.
        long seconds = scale == 6 ? Math.floorDiv(ticks, 1_000_000L) : Math.floorDiv(ticks, Vector.powerOfTen(scale));
        long nanos = (ticks - seconds * Vector.powerOfTen(scale)) * Vector.powerOfTen(NANO_DIGITS - scale);
        return moment(out, at, seconds, (int) nanos, utc);
    }

    private static int moment(byte[] out, int at, long seconds, int nano, boolean utc) {
        long day = Math.floorDiv(seconds, SECONDS_IN_A_DAY);
        int end = time(out, date(out, at, day), (int) (seconds - day * SECONDS_IN_A_DAY), nano);
        if (utc && end != DECLINED) {
            out[end++] = 'Z';
        }
        return end;
    }

    /** Goes on from the end of a date. */
    private static int time(byte[] out, int at, int second, int nano) {
        if (at == DECLINED) {
            return DECLINED;
        }
        out[at] = 'T';
        long digits = spread(second / 3600 * 10_000L + second / 60 % 60 * 100L + second % 60) | ZEROS;
        long spaced = (digits >>> 16 & 0xFFFF) | (digits >>> 32 & 0xFFFF) << 24 | (digits & 0xFFFFL << 48);
        Bytes.setLong(out, at + 1, spaced | 0x0000_3A00_003A_0000L);
        if (nano == 0) {
            return at + 9;
        }
        out[at + 9] = '.';
        out[at + 10] = (byte) ('0' + nano / EIGHT_DIGITS);
        int end = eight(out, at + 11, nano % EIGHT_DIGITS);
        return nano % 1_000_000 == 0 ? end - 6 : nano % 1000 == 0 ? end - 3 : end;
    }

    private static int eight(byte[] out, int at, long value) {
        Bytes.setLong(out, at, spread(value) | ZEROS);
        return at + Long.BYTES;
    }

    private static int unpadded(byte[] out, int at, long value) {
        long digits = spread(value);
        int zeros = Long.numberOfTrailingZeros(digits | 1L << 56) >>> 3;
        Bytes.setLong(out, at, (digits | ZEROS) >>> (Byte.SIZE * zeros));
        return at + Long.BYTES - zeros;
    }

    /** A byte for each of eight digits, the first lowest. Products and shifts divide all the parts by 100, then by 10. */
    private static long spread(long value) {
        long high = (int) value / 10_000;
        long fours = high | (value - high * 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | (pairs - tens * 10) << 8;
    }
}
