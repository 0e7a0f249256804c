package dev.windrow.internal.format.spelling;

import static dev.windrow.internal.schema.BadValue.show;
import static java.lang.Integer.parseInt;

import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.BadValue.Fault;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates with times as people write them, and fits them to a type without dropping or inventing anything. */
public final class TimeSpellings {
    private static final int LONGEST = 100;
    private static final String CLOCK = "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)";
    private static final String COMPACT_CLOCK = "(?<hour>\\d\\d)(?<minute>\\d\\d)(?:(?<second>\\d\\d)";
    private static final String AFTER_SECONDS = "(?:[.,](?<fraction>\\d{1,9})0*)?)?(?:\\h?(?<half>[ap])\\.?m\\.?)?"
            + " ?(?:(?<utc>z|utc|gmt)?(?<offset>[+-]\\d\\d(?::?\\d\\d){0,2})?)(?:\\[(?<region>[^]]+)]| utc)?";
    private static final Pattern[] WITH_TIME = {
        Pattern.compile("(?i)(?:(?<date>.+?)(?:t|,?\\h+(?:at )?))??" + CLOCK + AFTER_SECONDS),
        Pattern.compile("(?i)(?<date>\\d{8})t" + COMPACT_CLOCK + AFTER_SECONDS)
    };

    private static final Pattern COUNT = Pattern.compile("-?\\d{1,19}(?:\\.\\d{1,30})?(?:[eE][-+]?\\d\\d?)?");
    private static final long START_OF_YEAR_1 = -62_135_596_800L;
    private static final long END_OF_YEAR_9999 = 253_402_300_800L;

    private record Parts(
            @Nullable LocalDate date,
            @Nullable LocalTime time,
            @Nullable ZoneOffset offset,
            @Nullable ZoneId region) {}

    private final Notation notation;
    private final @Nullable DateTimeFormatter pattern;

    TimeSpellings(Notation notation) {
        this.notation = notation;
        this.pattern = notation.datePattern() == null ? null : formatter(notation.datePattern());
    }

    /**
     * A formatter that refuses the 30th of February, where the default would give the 28th.
     *
     * @throws IllegalArgumentException if the pattern is not valid
     */
    public static DateTimeFormatter formatter(String pattern) {
        DateTimeFormatterBuilder builder =
                new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
        if (pattern.replaceAll("'[^']*'", "").contains("y")) {
            builder.parseDefaulting(ChronoField.ERA, 1);
        }
        return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    Object parse(Kind kind, String text) throws BadValue {
        try {
            Parts parts = byPattern(text);
            return fit(kind, parts == null ? byCustom(text) : parts, text);
        } catch (DateTimeException e) {
            String example = kind == Kind.TIME
                    ? "a time such as 13:45:00"
                    : kind == Kind.DATE ? "a date such as 2024-01-31" : "a date and time such as 2024-01-31T13:45:00";
            throw new BadValue(show(text) + " is not " + example + ". Correct it.", Fault.DATE_PATTERN);
        }
    }

    /** Whether the text could be a count of some unit. */
    public static boolean isCount(String text) {
        return COUNT.matcher(text).matches();
    }

    /** The same for a string, whose eight digits are a date's year, month and day. */
    public static boolean isCount(Kind kind, String text) {
        return (kind != Kind.DATE || text.length() != 8) && isCount(text);
    }

    /** A count beyond the years 1 to 9999 is most likely of a smaller unit. */
    Object sinceEpoch(Kind kind, BigDecimal count, String text) throws BadValue {
        ChronoUnit unit = Objects.requireNonNull(notation.epochUnit());
        BigDecimal seconds =
                count.multiply(BigDecimal.valueOf(unit.getDuration().toNanos(), 9));
        if (seconds.compareTo(BigDecimal.valueOf(START_OF_YEAR_1)) < 0
                || seconds.compareTo(BigDecimal.valueOf(END_OF_YEAR_9999)) >= 0) {
            throw new BadValue(
                    show(text) + " " + (unit == ChronoUnit.SECONDS ? "seconds" : "milliseconds")
                            + " since 1970 is outside the years 1 to 9999. Check the unit, or read it as a long.",
                    Fault.DOES_NOT_FIT);
        }
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        BigDecimal nanos = seconds.subtract(whole).movePointRight(9).stripTrailingZeros();
        if (nanos.scale() > 0) {
            throw new BadValue(
                    show(text) + " is finer than a nanosecond. Read it as a BigDecimal.", Fault.DOES_NOT_FIT);
        }
        LocalDateTime utc = LocalDateTime.ofEpochSecond(whole.longValue(), nanos.intValue(), ZoneOffset.UTC);
        return fit(kind, new Parts(utc.toLocalDate(), utc.toLocalTime(), ZoneOffset.UTC, null), text);
    }

    private @Nullable Parts byPattern(String text) {
        if (pattern == null) {
            return null;
        }
        TemporalAccessor parsed;
        try {
            parsed = pattern.parse(text);
        } catch (DateTimeException e) {
            // One record may have dates of several forms, and the pattern is for one of them.
            return null;
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
            throw new DateTimeException("The pattern has hh without a");
        }
        return new Parts(
                parsed.query(TemporalQueries.localDate()),
                time,
                parsed.query(TemporalQueries.offset()),
                parsed.query(TemporalQueries.zoneId()));
    }

    private Parts byCustom(String text) throws BadValue {
        if (text.length() > LONGEST) {
            throw new DateTimeException("Too long");
        }
        for (Pattern withTime : WITH_TIME) {
            Matcher parts = withTime.matcher(text);
            if (parts.matches()) {
                String date = parts.group("date");
                String offset = parts.group("offset");
                String region = parts.group("region");
                return new Parts(
                        date == null ? null : DateSpellings.parse(date, notation),
                        time(parts),
                        offset != null ? ZoneOffset.of(offset) : parts.group("utc") != null ? ZoneOffset.UTC : null,
                        region == null ? null : ZoneId.of(region));
            }
        }
        return new Parts(DateSpellings.parse(text, notation), null, null, null);
    }

    private static LocalTime time(Matcher parts) {
        int hour = parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (half != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String nanos = Objects.requireNonNullElse(parts.group("fraction"), "") + "000000000";
        return LocalTime.of(
                hour,
                parseInt(parts.group("minute")),
                parseInt(Objects.requireNonNullElse(parts.group("second"), "0")),
                parseInt(nanos, 0, 9, 10));
    }

    private Object fit(Kind kind, Parts parts, String text) throws BadValue {
        boolean zoned = parts.offset() != null || parts.region() != null;
        if (kind == Kind.TIME && parts.time() != null && parts.date() == null && !zoned) {
            return parts.time();
        }
        if (kind == Kind.TIME || parts.date() == null) {
            throw new DateTimeException("Not the parts asked for");
        }
        LocalDateTime local = parts.date().atTime(Objects.requireNonNullElse(parts.time(), LocalTime.MIDNIGHT));
        if (kind != Kind.DATE && kind != Kind.DATE_TIME) {
            ZonedDateTime moment = moment(local, parts, text);
            return kind == Kind.INSTANT
                    ? moment.toInstant()
                    : kind == Kind.OFFSET_DATE_TIME ? moment.toOffsetDateTime() : moment;
        }
        if (zoned) {
            if (notation.timeZone() == null) {
                throw new BadValue(
                        show(text) + " has a time zone, which a local date or time would lose."
                                + " Declare the component as an Instant or an OffsetDateTime.",
                        Fault.TIME_ZONE);
            }
            local = LocalDateTime.ofInstant(moment(local, parts, text).toInstant(), notation.timeZone());
        }
        if (kind == Kind.DATE && !local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new BadValue(
                    show(text)
                            + " has a time of day, which a LocalDate would lose. Declare the component as a LocalDateTime.",
                    Fault.DOES_NOT_FIT);
        }
        return kind == Kind.DATE ? local.toLocalDate() : local;
    }

    private ZonedDateTime moment(LocalDateTime local, Parts parts, String text) throws BadValue {
        if (parts.offset() != null) {
            return ZonedDateTime.ofInstant(
                    local, parts.offset(), parts.region() == null ? parts.offset() : parts.region());
        }
        ZoneId zone = parts.region() == null ? notation.timeZone() : parts.region();
        if (zone == null) {
            throw new BadValue(
                    show(text) + " has no time zone, so it could be any of many instants."
                            + " Declare the component as a LocalDateTime.",
                    Fault.TIME_ZONE);
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw new BadValue(
                    show(text) + (offsets.isEmpty() ? " never came in " : " came twice in ") + zone
                            + ", as the clocks changed. Give it an offset, or declare the component as a LocalDateTime.",
                    Fault.DOES_NOT_FIT);
        }
        return ZonedDateTime.of(local, zone);
    }
}
