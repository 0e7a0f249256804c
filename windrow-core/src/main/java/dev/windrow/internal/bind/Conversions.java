package dev.windrow.internal.bind;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.ExactNumbers;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.format.spelling.UsualValues;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one table of conversions from a stored type to a wanted one. A value is converted only if nothing of it is lost
 * or invented, and the zone between an instant and a local time is never guessed.
 */
public final class Conversions {
    /** Takes an object of the stored kind's class to one of the wanted kind's. */
    @FunctionalInterface
    public interface Rule {
        @Nullable
        Object apply(Object stored) throws BadValue;
    }

    /** Whole numbers below this are exact as doubles, and decimals of so few digits print as they were. */
    private static final long EXACT_DIGITS = 1_000_000_000_000_000L;

    private Conversions() {}

    /** Whether stored values, in any form, can be taken as they are. */
    static boolean isNeedless(DataType stored, DataType wanted) {
        Kind from = stored.kind();
        Kind to = wanted.kind();
        if (hasSetDigits(wanted)) {
            return from == to && stored.scale() == wanted.scale() && stored.precision() <= wanted.precision();
        }
        return from == to
                ? stored.symbols().equals(wanted.symbols())
                : from.isWhole() && to.isWhole() && from.compareTo(to) < 0;
    }

    /**
     * The rule, or null if no value of the one type could become one of the other.
     *
     * @throws BadValue if it needs a zone and there is none
     */
    public static @Nullable Rule find(DataType stored, DataType wanted, @Nullable ZoneId zone) throws BadValue {
        return find(stored, wanted, zone == null ? Notation.UNSPECIFIED : Notation.UNSPECIFIED.with(zone));
    }

    /** The same, for text of which more has been said than its zone. */
    static @Nullable Rule find(DataType stored, DataType wanted, Notation notation) throws BadValue {
        ZoneId zone = notation.timeZone();
        Kind from = stored.kind();
        Kind to = wanted.kind();
        if (!to.isScalar()) {
            return null;
        } else if (hasSetDigits(wanted)) {
            Rule open = find(stored, wanted.open(), notation);
            return open == null ? null : value -> rescaled(open.apply(value), wanted);
        } else if (from == Kind.ANY) {
            return value -> byClass(value, wanted, zone);
        } else if (from.isNumber() && to.isNumber()) {
            boolean real = from == Kind.FLOAT || from == Kind.DOUBLE;
            if (real && !to.isPrimitive()) {
                return null;
            }
            return real
                    ? value -> real(((Number) value).doubleValue(), to)
                    : value -> ExactNumbers.convert(decimal(value), to);
        } else if ((from == Kind.INSTANT || from == Kind.DATE_TIME) && to.hasDate()) {
            return timestamp(from == Kind.DATE_TIME, to, zone == null ? stored.zone() : zone, zone != null);
        } else if (from == Kind.UUID) {
            return to == Kind.STRING ? Object::toString : to == Kind.BYTES ? Conversions::uuidBytes : null;
        }
        return ofText(from, wanted, notation);
    }

    private static boolean hasSetDigits(DataType type) {
        return type.kind() == Kind.DECIMAL && type.precision() != DataType.OPEN;
    }

    /** A decimal with the set digits of a type, if it fits them. Other values are left alone. */
    public static @Nullable Object rescaled(@Nullable Object value, DataType type) throws BadValue {
        if (!(value instanceof BigDecimal decimal)) {
            return value;
        }
        BigDecimal least =
                decimal.scale() > type.scale() || decimal.signum() == 0 ? decimal.stripTrailingZeros() : decimal;
        if (least.scale() > type.scale()
                || (least.signum() != 0
                        && (long) least.precision() - least.scale() > type.precision() - type.scale())) {
            throw new BadValue(
                    decimal + " does not fit " + type.name() + ". Round it, or declare more digits.",
                    BadValue.Fault.DOES_NOT_FIT);
        }
        return least.setScale(type.scale(), RoundingMode.UNNECESSARY);
    }

    private static @Nullable Rule ofText(Kind from, DataType wanted, Notation notation) {
        Kind to = wanted.kind();
        CellParser parser = new CellParser(notation);
        if (from == Kind.STRING && to == Kind.BYTES) {
            return value -> ((String) value).getBytes(StandardCharsets.UTF_8);
        } else if (from == Kind.STRING || (from == Kind.ENUM && (to == Kind.ENUM || to == Kind.STRING))) {
            boolean usual = notation.agreesWithUsual(to) && (to.isNumber() || to.hasDate());
            return value -> {
                byte[] text = usual ? ((String) value).getBytes(StandardCharsets.UTF_8) : null;
                Object quick = text == null || text.length == 0 || parser.doubts(text, 0, text.length)
                        ? null
                        : UsualValues.parse(to, text, 0, text.length);
                return quick != null ? quick : parser.parse(wanted, (String) value);
            };
        } else if (from == Kind.BYTES && !to.isNumber() && to != Kind.BOOLEAN) {
            // Hive and Impala do not mark their strings as text.
            return value -> parser.parse(wanted, Vector.text((byte[]) value, 0, ((byte[]) value).length));
        }
        return null;
    }

    /** For a column whose values each have their own type, as those of a union do. */
    private static @Nullable Object byClass(Object value, DataType wanted, @Nullable ZoneId zone) throws BadValue {
        Kind kind = Kind.of(value.getClass());
        if (kind == wanted.kind()) {
            return value;
        }
        Rule rule = kind == null ? null : find(DataType.of(kind), wanted, zone);
        if (rule == null) {
            throw new BadValue("The file has " + (kind == null ? "another type" : kind.label())
                    + " here, which is not read as " + wanted.name() + ". Declare a type that fits.");
        }
        return rule.apply(value);
    }

    /** Converts a vector's values, into one that is {@linkplain Vector#boxed boxed}, or leaves them where they are. */
    public static Vector apply(Rule rule, Vector in, int count, Vector out) {
        Kind to = out.type().kind();
        boolean whole = in.type().kind().isWhole()
                || (in.type().kind() == Kind.DECIMAL && in.type().scale() == 0);
        if (in.form() == Vector.Form.LONGS && whole && to.isWhole() && (to == Kind.LONG || fit(in.longs, count, to))) {
            return in;
        }
        out.reset();
        if (in.form() == Vector.Form.LONGS && to == Kind.DOUBLE && toDoubles(in, count, out.longs)) {
            out.nulls = in.nulls;
            out.bad = in.bad;
            return out;
        }
        for (int row = 0; row < count; row++) {
            try {
                Object value = in.get(row);
                out.set(row, value == null ? null : rule.apply(value));
            } catch (BadValue e) {
                out.setBad(row, e);
            }
        }
        return out;
    }

    private static boolean fit(long[] values, int count, Kind kind) {
        int sign = (kind == Kind.INT ? Integer.SIZE : kind == Kind.SHORT ? Short.SIZE : Byte.SIZE) - 1;
        long beyond = 0;
        for (int row = 0; row < count; row++) {
            beyond |= (values[row] >> sign) ^ (values[row] >> (Long.SIZE - 1));
        }
        return beyond == 0;
    }

    /** False if some value needs the rule's care. Dividing one exact double by another rounds once, and so correctly. */
    private static boolean toDoubles(Vector in, int count, long[] doubles) {
        long[] values = in.longs;
        if (in.type().kind() == Kind.FLOAT) {
            for (int row = 0; row < count; row++) {
                doubles[row] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) values[row]));
            }
            return true;
        }
        int scale = in.type().kind() == Kind.DECIMAL ? in.type().scale() : 0;
        if (scale < 0 || scale > Vector.LONG_DIGITS || !in.type().kind().isNumber()) {
            return false;
        }
        double power = (double) Vector.powerOfTen(scale);
        for (int row = 0; row < count; row++) {
            if (values[row] >= EXACT_DIGITS || values[row] <= -EXACT_DIGITS) {
                return false;
            }
            doubles[row] = Double.doubleToRawLongBits((double) values[row] / power);
        }
        return true;
    }

    private static BigDecimal decimal(Object number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        return number instanceof BigInteger whole
                ? new BigDecimal(whole)
                : BigDecimal.valueOf(((Number) number).longValue());
    }

    private static Object real(double value, Kind to) throws BadValue {
        if (to == Kind.DOUBLE) {
            return value;
        } else if (to == Kind.FLOAT && Double.compare((float) value, value) == 0) {
            return (float) value;
        } else if (to != Kind.FLOAT && value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63) {
            return ExactNumbers.convert(BigDecimal.valueOf((long) value), to);
        }
        throw ExactNumbers.inexact(value, to);
    }

    private static byte[] uuidBytes(Object value) {
        UUID id = (UUID) value;
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    /** Takes the user's zone if one was given, and else the one that the file names for its instants. */
    private static Rule timestamp(boolean local, Kind to, @Nullable ZoneId named, boolean given) throws BadValue {
        if (to == Kind.DATE || to == Kind.DATE_TIME) {
            if (local) {
                return value -> date((LocalDateTime) value);
            } else if (named == null) {
                throw new BadValue(
                        "It holds instants, whose local date and time depend on a time zone that the file"
                                + " does not name. Declare the component as an Instant or, if you read with a format, give that a timeZone(...).");
            }
            return to == Kind.DATE ? value -> date(in(named, (Instant) value)) : value -> in(named, (Instant) value);
        } else if (local && !given) {
            throw new BadValue(
                    "It holds times with no time zone, and each could be any of many instants."
                            + " Declare the component as a LocalDateTime or, if you read with a format, give that a timeZone(...).");
        }
        ZoneId zone = named == null ? ZoneOffset.UTC : named;
        return value -> {
            Instant instant = local ? moment((LocalDateTime) value, zone) : (Instant) value;
            return to == Kind.INSTANT
                    ? instant
                    : to == Kind.ZONED_DATE_TIME
                            ? instant.atZone(zone)
                            : instant.atZone(zone).toOffsetDateTime();
        };
    }

    /** An offset's rules are made anew on each call, so they are not asked for. */
    private static LocalDateTime in(ZoneId zone, Instant instant) {
        ZoneOffset offset =
                zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(instant);
        return LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), offset);
    }

    private static Instant moment(LocalDateTime time, ZoneId zone) throws BadValue {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new BadValue(time + (offsets.isEmpty() ? " never came in " : " came twice in ") + zone
                    + ", as the clocks changed. Declare the component as a LocalDateTime.");
        }
        return time.toInstant(offsets.get(0));
    }

    private static LocalDate date(LocalDateTime time) throws BadValue {
        if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new BadValue(time + " has a time of day, which a LocalDate would lose. Read it as a LocalDateTime.");
        }
        return time.toLocalDate();
    }
}
