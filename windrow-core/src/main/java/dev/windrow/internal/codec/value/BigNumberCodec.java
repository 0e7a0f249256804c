package dev.windrow.internal.codec.value;

import dev.windrow.internal.base.SmallDecimals;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCodec;
import dev.windrow.internal.codec.ClassCoder;
import dev.windrow.internal.codec.Keys;
import dev.windrow.internal.codec.NumberOrder;
import java.math.BigDecimal;
import java.math.BigInteger;

/** {@code BigInteger} and {@code BigDecimal}: a scale if it is a decimal, then the digits, as a long where they fit. */
public final class BigNumberCodec extends ClassCodec {
    private BigNumberCodec(Class<?> type) {
        super(type, NO_FAMILY, true);
    }

    public static ClassCodec of(Class<?> type) {
        return new BigNumberCodec(type);
    }

    @Override
    public void write(Object value, ByteWriter out, ClassCoder coder) {
        if (value instanceof BigDecimal decimal) {
            out.writeSize(decimal.scale());
            if (SmallDecimals.isSmall(decimal)) {
                out.writeCompactLong(Keys.WHOLE, SmallDecimals.digits(decimal));
            } else {
                writeDigits(decimal.unscaledValue(), out);
            }
        } else {
            writeDigits((BigInteger) value, out);
        }
    }

    private static void writeDigits(BigInteger digits, ByteWriter out) {
        if (digits.bitLength() < Long.SIZE) {
            out.writeCompactLong(Keys.WHOLE, digits.longValue());
        } else {
            byte[] bytes = digits.toByteArray();
            out.writeByte(Keys.BIG_WHOLE);
            out.writeSize(bytes.length);
            out.writeBytes(bytes, 0, bytes.length);
        }
    }

    @Override
    public Object read(ByteReader in, ClassCoder coder) {
        boolean decimal = type == BigDecimal.class;
        int scale = decimal ? in.readSize() : 0;
        int first = in.readByte();
        if (first != Keys.BIG_WHOLE) {
            long digits = in.readCompactLong(first - Keys.WHOLE);
            return decimal ? BigDecimal.valueOf(digits, scale) : BigInteger.valueOf(digits);
        }
        int size = in.readSize();
        BigInteger digits = new BigInteger(in.array(), in.position(), size);
        in.skip(size);
        return decimal ? new BigDecimal(digits, scale) : digits;
    }

    @Override
    public void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        if (Keys.isWhole(key)) {
            Keys.writeWhole(((BigInteger) key).longValue(), out, ordered);
        } else if (ordered) {
            NumberOrder.write(key instanceof BigDecimal decimal ? decimal : new BigDecimal((BigInteger) key), out);
        } else if (key instanceof BigDecimal decimal) {
            out.writeByte(Keys.DECIMAL);
            write(stripped(decimal), out, coder);
        } else {
            write(key, out, coder);
        }
    }

    /** Writes what follows the first byte in the key of a decimal, from its digits and scale. */
    public static void writeStripped(long digits, int scale, ByteWriter out) {
        long rest = digits;
        int places = digits == 0 ? 0 : scale;
        for (; rest != 0 && rest % 10 == 0; rest /= 10) {
            places--;
        }
        out.writeSize(places);
        out.writeCompactLong(Keys.WHOLE, rest);
    }

    @Override
    public Object canonical(Object key, boolean widen, ClassCoder coder) {
        if (key instanceof BigDecimal decimal) {
            return stripped(decimal);
        }
        return widen && Keys.isWhole(key) ? (Object) ((BigInteger) key).longValue() : key;
    }

    /** The JDK divides once for each zero, which is quadratic, so long runs go first by halves. */
    private static BigDecimal stripped(BigDecimal decimal) {
        BigDecimal rest = decimal;
        for (int zeros = Integer.highestOneBit(decimal.precision()); zeros >= 32; zeros >>= 1) {
            BigInteger[] division = rest.unscaledValue().divideAndRemainder(BigInteger.TEN.pow(zeros));
            if (division[1].signum() == 0) {
                rest = new BigDecimal(division[0], Math.subtractExact(rest.scale(), zeros));
            }
        }
        return rest.stripTrailingZeros();
    }
}
