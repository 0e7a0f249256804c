package dev.windrow.internal.format.cell;

import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about spellings that could mean two things. Null is for what has not been said.
 *
 * @param datePattern a {@code DateTimeFormatter} pattern that is tried before the usual spellings
 * @param timeZone where times without an offset were taken
 */
public record Notation(
        @Nullable DecimalMark decimalMark,
        @Nullable DateOrder dateOrder,
        @Nullable String datePattern,
        @Nullable ZoneId timeZone)
        implements Serializable {
    public static final Notation UNSPECIFIED = new Notation(null, null, null, null);

    /** The mark before a fraction. The other one groups thousands. */
    public enum DecimalMark {
        POINT,
        COMMA
    }

    /** What comes first in a date that ends with the year. */
    public enum DateOrder {
        DAY_FIRST,
        MONTH_FIRST
    }

    public Notation with(DecimalMark mark) {
        return new Notation(mark, dateOrder, datePattern, timeZone);
    }

    public Notation with(DateOrder order) {
        return new Notation(decimalMark, order, datePattern, timeZone);
    }

    public Notation with(ZoneId zone) {
        return new Notation(decimalMark, dateOrder, datePattern, zone);
    }

    public Notation withDatePattern(String pattern) {
        return new Notation(decimalMark, dateOrder, pattern, timeZone);
    }

    /** Whether {@link UsualValues} gives what {@link CellParser} would for this kind. */
    public boolean agreesWithUsual(CellKind kind) {
        return switch (kind) {
            case FLOAT, DOUBLE, DECIMAL -> decimalMark != DecimalMark.COMMA;
            case DATE, DATE_TIME, INSTANT, OFFSET_DATE_TIME -> datePattern == null;
            default -> true;
        };
    }
}
