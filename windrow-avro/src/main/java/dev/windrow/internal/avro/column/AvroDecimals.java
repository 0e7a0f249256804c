package dev.windrow.internal.avro.column;

import dev.windrow.internal.avro.container.BlockDecoder;
import dev.windrow.internal.avro.schema.AvroType;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;

/**
 * The bytes of decimals, and the digits with which they are written.
 *
 * <p>A schema has one scale, and is written before any value is seen. So where the user declares none, each value keeps
 * its own in spare sign bytes, which leave the number the same for every reader. No spare byte means the schema's scale.
 * Otherwise there is one more of them than there were zeros at the end of the fraction: 3.75 has one, and 3.50 two.
 * Strict readers take at most 16 bytes for 38 digits. So the count wraps where it would pass them, and each wrap adds an
 * empty group to the value's length, as a varint may have. Four wraps hold every scale of numbers below 10^13. A
 * larger number with more zeros than fit comes back with the schema's scale.
 *
 * @param ownScales whether values keep their scales so, which the header notes under {@link #OWN_SCALES}
 */
public record AvroDecimals(int precision, int scale, boolean ownScales) implements Serializable {
    private static final String OWN_SCALES = "windrow.decimal.scales";
    private static final String IN_SIGN_BYTES = "sign-bytes";

    /** The precision and scale that Spark gives a {@code BigDecimal}. */
    public static final AvroDecimals UNDECLARED = new AvroDecimals(38, 18, true);

    static final int WHOLE_DIGITS = 38;

    private static final BigInteger UNDECLARED_ONE = BigInteger.TEN.pow(UNDECLARED.scale);
    private static final int UNDECLARED_BYTES = 16;

    /** Some readers take a length as an int, which has five groups. */
    private static final int MOST_WRAPS = 4;

    private static final int MOST_BYTES = 1024;

    /** How a column is written, which keeps the digits that its type has. */
    AvroDecimals of(DataType column) {
        return column.precision() == DataType.OPEN ? this : new AvroDecimals(column.precision(), column.scale(), false);
    }

    Map<String, String> metadata() {
        return ownScales ? Map.of(OWN_SCALES, IN_SIGN_BYTES) : Map.of();
    }

    static boolean haveOwnScales(Map<String, String> metadata) {
        return IN_SIGN_BYTES.equals(metadata.get(OWN_SCALES));
    }

    static void encodeWhole(BigInteger value, BinaryEncoder out) throws BadValue, IOException {
        if (new BigDecimal(value).precision() > WHOLE_DIGITS) {
            throw new BadValue(value + " has more than " + WHOLE_DIGITS + " digits. Write it as a String.");
        }
        out.writeBytes(value.toByteArray());
    }

    void encode(BigDecimal value, BinaryEncoder out) throws BadValue, IOException {
        BigDecimal least = value.stripTrailingZeros();
        if (least.scale() > scale
                || (value.signum() != 0 && (long) least.precision() - least.scale() > precision - scale)) {
            throw new BadValue(value + " does not fit decimal(" + precision + "," + scale
                    + "). Round it yourself, or choose other digits with decimals(precision, scale).");
        }
        byte[] bytes = unscaledBytes(least);
        int spare =
                ownScales && value.scale() < scale ? 1 + Math.max(0, value.scale()) - Math.max(0, least.scale()) : 0;
        int lengths = UNDECLARED_BYTES + 1 - bytes.length;
        if (spare == 0 || spare / lengths > MOST_WRAPS) {
            out.writeBytes(bytes);
            return;
        }
        int wraps = spare / lengths;
        int length = bytes.length + spare % lengths;
        byte[] encoded = new byte[1 + wraps + length];
        Arrays.fill(encoded, 0, wraps, (byte) 0x80);
        encoded[0] |= (byte) (length << 1);
        Arrays.fill(encoded, 1 + wraps, encoded.length, (byte) (bytes[0] >> 7));
        System.arraycopy(bytes, 0, encoded, encoded.length - bytes.length, bytes.length);
        out.writeFixed(encoded);
    }

    private byte[] unscaledBytes(BigDecimal value) {
        int padding = scale - value.scale();
        if (value.precision() > Vector.LONG_DIGITS || padding > Vector.LONG_DIGITS) {
            return value.setScale(scale, RoundingMode.UNNECESSARY)
                    .unscaledValue()
                    .toByteArray();
        }
        long digits = value.scaleByPowerOfTen(value.scale()).longValue();
        long high = Math.multiplyHigh(digits, Vector.powerOfTen(padding));
        long low = digits * Vector.powerOfTen(padding);
        long sign = high >> 63;
        int spare = high == sign ? 64 + Long.numberOfLeadingZeros(low ^ sign) : Long.numberOfLeadingZeros(high ^ sign);
        byte[] words =
                ByteBuffer.allocate(UNDECLARED_BYTES).putLong(high).putLong(low).array();
        return Arrays.copyOfRange(words, (spare - 1) / Byte.SIZE, UNDECLARED_BYTES);
    }

    /** The logical type {@code big-decimal}: bytes that hold the unscaled value as bytes, and the scale as an int. */
    static boolean isBig(AvroType type) {
        return type.kind() == AvroType.Tag.BYTES && type.logicalType().equals("big-decimal");
    }

    static DataType typeOf(AvroType type, boolean ownScales) {
        boolean open = isBig(type) || (ownScales && type.scale() == UNDECLARED.scale);
        return open || type.scale() < 0 || type.precision() < Math.max(1, type.scale())
                ? DataType.of(Kind.DECIMAL)
                : DataType.decimal(type.precision(), type.scale());
    }

    /** It passes over the value even if that is bad. */
    static void decode(BlockDecoder in, AvroType type, boolean ownScales, Vector out, int row)
            throws BadValue, IOException {
        int before = in.position();
        int start = in.takeBytes(type);
        int length = in.position() - start;
        if (out.form() == Vector.Form.LONGS) {
            out.longs[row] = toLong(in.array(), start, length, type);
        } else if (isBig(type)) {
            out.objects[row] = big(in.array(), start, length);
        } else {
            int scale = type.scale();
            BigInteger unscaled = unscaled(in.array(), start, length, scale < 0 ? Integer.MAX_VALUE : scale);
            int least = unscaled.bitLength() / Byte.SIZE + 1;
            int spare = length - least + (start - before - 1) * (UNDECLARED_BYTES + 1 - least);
            boolean own = ownScales && scale == UNDECLARED.scale && spare > 0;
            out.objects[row] = own ? asWritten(unscaled, spare - 1) : new BigDecimal(unscaled, scale);
        }
    }

    private static long toLong(byte[] bytes, int start, int length, AvroType type) throws BadValue {
        if (length == 0 || length > Long.BYTES) {
            BigInteger unscaled = unscaled(bytes, start, length, 0);
            if (unscaled.bitLength() >= Long.SIZE) {
                throw new BadValue("The value has more digits than its type, " + type + ". Write the file again.");
            }
            return unscaled.longValue();
        }
        long value = bytes[start];
        for (int i = 1; i < length; i++) {
            value = value << Byte.SIZE | (bytes[start + i] & 0xFF);
        }
        return value;
    }

    private static BigDecimal big(byte[] bytes, int start, int length) throws BadValue {
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, start, length, null);
        try {
            int size = in.readInt();
            int from = start + length - in.inputStream().available();
            in.skipFixed(Math.max(0, size));
            int scale = in.readInt();
            if (size < 0 || !in.isEnd()) {
                throw new IOException("Its parts do not fill it");
            }
            return new BigDecimal(unscaled(bytes, from, size, scale), scale);
        } catch (IOException e) {
            throw new BadValue("These bytes are not a big-decimal. Declare a byte[], and decode them yourself.");
        }
    }

    private static BigInteger unscaled(byte[] bytes, int start, int length, int scale) throws BadValue {
        if (length == 0 || length > MOST_BYTES || Math.abs((long) scale) > MOST_BYTES) {
            throw new BadValue("A decimal must have from 1 to " + MOST_BYTES + " bytes, and a valid scale of at most "
                    + MOST_BYTES + ". Write the file again.");
        }
        return new BigInteger(bytes, start, length);
    }

    private static BigDecimal asWritten(BigInteger unscaled, int zeros) {
        long one = Vector.powerOfTen(UNDECLARED.scale);
        // Below this a double's quotient is out by at most one, which the low 64 bits then show.
        boolean small = unscaled.bitLength() < 105;
        BigInteger size = unscaled.abs();
        long whole = small ? (long) (size.doubleValue() / (double) one) : 0;
        long rest = small
                ? size.longValue() - whole * one
                : size.mod(UNDECLARED_ONE).longValue();
        long fraction = unscaled.signum() * Math.floorMod(rest, one);
        int digits = fraction == 0 ? 0 : UNDECLARED.scale;
        while (digits > 0 && fraction % 10 == 0) {
            fraction /= 10;
            digits--;
        }
        return (small
                        ? BigDecimal.valueOf(unscaled.signum() * (whole + Math.floorDiv(rest, one)))
                        : new BigDecimal(unscaled.divide(UNDECLARED_ONE)))
                .add(BigDecimal.valueOf(fraction, digits))
                .setScale(digits + zeros, RoundingMode.UNNECESSARY);
    }
}
