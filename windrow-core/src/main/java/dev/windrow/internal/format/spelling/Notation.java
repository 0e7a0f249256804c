package dev.windrow.internal.format.spelling;

import dev.windrow.internal.schema.Kind;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about spellings that could mean two things. Null is for what has not been said.
 *
 * @param datePattern a {@code DateTimeFormatter} pattern that is tried before the usual spellings
 * @param timeZone where times without an offset were taken
 * @param shown what the head of the file shows of the decimal mark, which counts if the user has named none
 * @param shownOrder the same for dates with slashes or dashes
 * @param epochUnit what a time that is given as a number counts, from the start of 1970 in UTC
 */
public record Notation(
        @Nullable DecimalMark decimalMark,
        @Nullable DateOrder dateOrder,
        @Nullable String datePattern,
        @Nullable ZoneId timeZone,
        Shown shown,
        @Nullable DateOrder shownOrder,
        @Nullable ChronoUnit epochUnit)
        implements Serializable {
    public static final Notation UNSPECIFIED = new Notation(null, null, null, null, Shown.NOTHING, null, null);

    /** The mark before a fraction. The other one groups thousands. */
    public enum DecimalMark {
        POINT,
        COMMA
    }

    /** The verdict of a {@link MarkSurvey}. */
    public enum Shown {
        /** 1.234 is a fraction, as programs write it, so a decimal comma is an error. */
        NOTHING,
        POINT,
        COMMA,

        /** Either mark is read, in numbers that have only one meaning. */
        DOUBT
    }

    /** What comes first in a date that ends with the year. */
    public enum DateOrder {
        DAY_FIRST,
        MONTH_FIRST
    }

    public Notation with(DecimalMark mark) {
        return new Notation(mark, dateOrder, datePattern, timeZone, shown, shownOrder, epochUnit);
    }

    public Notation with(DateOrder order) {
        return new Notation(decimalMark, order, datePattern, timeZone, shown, shownOrder, epochUnit);
    }

    public Notation with(Shown verdict) {
        return new Notation(decimalMark, dateOrder, datePattern, timeZone, verdict, shownOrder, epochUnit);
    }

    public Notation withShown(DateOrder order) {
        return new Notation(decimalMark, dateOrder, datePattern, timeZone, shown, order, epochUnit);
    }

    public Notation with(ZoneId zone) {
        return new Notation(decimalMark, dateOrder, datePattern, zone, shown, shownOrder, epochUnit);
    }

    public Notation withEpochUnit(ChronoUnit unit) {
        return new Notation(decimalMark, dateOrder, datePattern, timeZone, shown, shownOrder, unit);
    }

    public Notation withDatePattern(String pattern) {
        return new Notation(decimalMark, dateOrder, pattern, timeZone, shown, shownOrder, epochUnit);
    }

    /** Whether {@link UsualValues} gives what {@link CellParser} would for this kind, unless it {@link CellParser#doubts}. */
    public boolean agreesWithUsual(Kind kind) {
        return switch (kind) {
            case FLOAT, DOUBLE, DECIMAL ->
                decimalMark == null ? shown != Shown.COMMA : decimalMark == DecimalMark.POINT;
            case DATE, DATE_TIME, INSTANT, OFFSET_DATE_TIME -> datePattern == null;
            default -> true;
        };
    }
}
