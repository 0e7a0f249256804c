package dev.windrow.internal.codec;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * One ordered encoding for numbers of every class, so that they sort by value among each other.
 *
 * <p>The first byte gives the sign and, for common sizes, the binary exponent. The bits after the leading one follow,
 * seven to a byte, with the lowest bit set while more are to come. So 1,000 takes two bytes, and a double nine at most.
 * A number that 64 significant bits cannot hold goes on with its decimal digits. A negative number mirrors the first
 * byte and inverts the rest.
 */
public final class NumberOrder {
    private static final int LEAST_EXPONENT = -24;
    private static final int MOST_EXPONENT = 63;
    /** Beyond this many decimal places either way lies no double, so no binary form is needed. */
    private static final int MOST_PLACES = 400;

    private static final int ZERO = 97;
    // Distances of the first byte from that of zero.
    private static final int TINY = 1;
    private static final int SMALL = 2;
    private static final int COMMON = 3;
    private static final int LARGE = COMMON + MOST_EXPONENT - LEAST_EXPONENT + 1;
    private static final int HUGE = LARGE + 1;
    private static final int INFINITE = HUGE + 1;
    private static final int NAN = INFINITE + 1;

    private static final long MORE = 0x0101010101010101L;

    private NumberOrder() {}

    /** It has no branch, so a rare zero does not make the JIT start again. */
    public static void write(long value, ByteWriter out) {
        long magnitude = (value ^ (value >> 63)) - (value >> 63);
        int zeros = Long.numberOfLeadingZeros(magnitude);
        int isZero = zeros >>> 6;
        writeFirst(value >> 63, (COMMON + 63 - zeros - LEAST_EXPONENT) & (isZero - 1), out);
        writeFraction(value >> 63, magnitude << zeros << 1, out);
        out.position(out.position() - isZero);
    }

    public static void write(double value, ByteWriter out) {
        long bits = Double.doubleToRawLongBits(value);
        int exponent = Math.getExponent(value);
        if (exponent >= Double.MIN_EXPONENT && exponent <= Double.MAX_EXPONENT) {
            writeBinary(bits >> 63, exponent, bits << 12, out);
        } else if (value == 0) {
            out.writeByte(ZERO);
        } else if (Double.isNaN(value)) {
            out.writeByte(ZERO + NAN);
        } else if (Double.isInfinite(value)) {
            writeFirst(bits >> 63, INFINITE, out);
        } else {
            int zeros = Long.numberOfLeadingZeros(bits << 12);
            writeBinary(bits >> 63, exponent - zeros, bits << 13 << zeros, out);
        }
    }

    public static void write(BigDecimal value, ByteWriter out) {
        if (value.signum() == 0) {
            out.writeByte(ZERO);
            return;
        }
        long sign = value.signum() >> 1;
        long places = (long) value.precision() - value.scale();
        BigInteger digits = value.unscaledValue().abs();
        if (Math.abs(places) > MOST_PLACES) {
            writeFirst(sign, places < 0 ? TINY : HUGE, out);
            writeDigits(sign, places, digits, out);
            return;
        }
        boolean small = digits.bitLength() < Long.SIZE && value.scale() >= 0 && value.scale() <= 18;
        boolean exact = small
                ? writeQuotient(sign, digits.longValue(), value.scale(), out)
                : writeQuotient(sign, digits, value.scale(), out);
        if (!exact) {
            writeDigits(sign, places, digits, out);
        }
    }

    /** Writes the leading 64 bits of the digits over a power of ten, and returns whether they are all of it. */
    private static boolean writeQuotient(long sign, long digits, int scale, ByteWriter out) {
        long divisor = 1;
        for (int i = 0; i < scale; i++) {
            divisor *= 10;
        }
        long quotient = digits / divisor;
        long remainder = digits % divisor;
        int exponent = 63;
        while (quotient >= 0) {
            int shift = Math.min(Long.numberOfLeadingZeros(quotient), Long.numberOfLeadingZeros(divisor) - 1);
            quotient = quotient << shift | (remainder << shift) / divisor;
            remainder = (remainder << shift) % divisor;
            exponent -= shift;
        }
        writeBinary(sign, exponent, quotient << 1 | Long.signum(remainder), out);
        return remainder == 0;
    }

    private static boolean writeQuotient(long sign, BigInteger digits, int scale, ByteWriter out) {
        BigInteger power = BigInteger.TEN.pow(Math.abs(scale));
        BigInteger numerator = scale < 0 ? digits.multiply(power) : digits;
        BigInteger denominator = scale < 0 ? BigInteger.ONE : power;
        int shift = Math.max(0, Long.SIZE + denominator.bitLength() - numerator.bitLength());
        BigInteger[] division = numerator.shiftLeft(shift).divideAndRemainder(denominator);
        int excess = division[0].bitLength() - Long.SIZE;
        long fraction = division[0].shiftRight(excess).longValue() << 1;
        boolean exact = division[1].signum() == 0 && division[0].getLowestSetBit() >= excess;
        writeBinary(sign, 63 + excess - shift, exact ? fraction : fraction | 1, out);
        return exact;
    }

    /**
     * Takes a sign of 0 or -1, and a fraction with its first bit highest. The fraction's lowest bit, which is the last
     * "more" bit, says that digits follow.
     */
    private static void writeBinary(long sign, int exponent, long fraction, ByteWriter out) {
        if (exponent >= LEAST_EXPONENT && exponent <= MOST_EXPONENT) {
            writeFirst(sign, COMMON + exponent - LEAST_EXPONENT, out);
        } else {
            writeFirst(sign, exponent < 0 ? SMALL : LARGE, out);
            out.writeByte((exponent >> 8) ^ (int) sign);
            out.writeByte(exponent ^ (int) sign);
        }
        writeFraction(sign, fraction, out);
    }

    private static void writeFraction(long sign, long fraction, ByteWriter out) {
        int count = Math.max(1, (70 - Long.numberOfTrailingZeros(fraction)) / 7);
        byte[] target = out.reserve(9);
        int at = out.position();
        int halfBits = 4 * Math.min(8, count - 1);
        long more = MORE & ~(-1L >>> halfBits >>> halfBits);
        Bytes.setLong(target, at, Long.reverseBytes((spread(fraction >>> 8) | more) ^ sign));
        target[at + 8] = (byte) (fraction ^ sign);
        out.position(at + Math.min(count, 9));
    }

    /** Moves 56 bits into the upper seven of each byte. */
    private static long spread(long bits) {
        long halves = (bits & 0x00FFFFFFF0000000L) << 4 | (bits & 0x000000000FFFFFFFL);
        long quarters = (halves & 0x0FFFC0000FFFC000L) << 2 | (halves & 0x00003FFF00003FFFL);
        return (quarters & 0x3F803F803F803F80L) << 2 | (quarters & 0x007F007F007F007FL) << 1;
    }

    private static void writeFirst(long sign, int distance, ByteWriter out) {
        out.writeByte(ZERO + (distance ^ (int) sign) - (int) sign);
    }

    private static void writeDigits(long sign, long places, BigInteger digits, ByteWriter out) {
        write(sign == 0 ? places : -places, out);
        String text = digits.bitLength() < Long.SIZE ? Long.toString(digits.longValue()) : digits.toString();
        int end = text.length();
        while (text.charAt(end - 1) == '0') {
            end--;
        }
        for (int i = 0; i < end; i += 2) {
            int pair = (text.charAt(i) - '0') * 10 + (i + 1 < end ? text.charAt(i + 1) - '0' : 0);
            out.writeByte((pair << 1 | (i + 2 < end ? 1 : 0)) ^ (int) sign);
        }
    }
}
