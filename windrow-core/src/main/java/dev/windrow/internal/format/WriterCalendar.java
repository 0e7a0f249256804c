package dev.windrow.internal.format;

import dev.windrow.internal.schema.BadValue;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Spark and Hive say in a file's metadata about its dates and times. Java's old calendar is Julian before October
 * 1582, and its table of zones differs before 1900. Later values are the same in both, and earlier ones are refused.
 *
 * @param zone the zone in which the writer showed its instants
 * @param firstDay the earliest date that means what it says, in days since 1970
 * @param firstSecond the earliest such instant, in seconds since 1970
 * @param firstInt96Second the same, for instants that are stored as Parquet's {@code INT96}
 */
public record WriterCalendar(@Nullable ZoneId zone, long firstDay, long firstSecond, long firstInt96Second) {
    private static final long FIRST_GREGORIAN_DAY = -141_427;
    private static final long FIRST_SECOND_OF_1900 = -2_208_988_800L;

    /** Takes a Parquet footer's properties or an Avro header's metadata. */
    public static WriterCalendar of(Map<String, String> metadata) {
        String spark = metadata.get("org.apache.spark.version");
        if (spark == null && metadata.containsKey("org.apache.spark.sql.parquet.row.metadata")) {
            spark = "2";
        }
        boolean hive = "false".equals(metadata.getOrDefault("writer.date.proleptic", metadata.get("writer.proleptic")));
        boolean hiveZones = hive || "true".equals(metadata.get("writer.zone.conversion.legacy"));
        boolean dates = hive || metadata.containsKey("org.apache.spark.legacyDateTime") || isBefore(spark, "3.0");
        boolean int96 = hiveZones || metadata.containsKey("org.apache.spark.legacyINT96") || isBefore(spark, "3.1");
        return new WriterCalendar(
                zoneNamed(metadata.getOrDefault("writer.time.zone", metadata.get("org.apache.spark.timeZone"))),
                dates ? FIRST_GREGORIAN_DAY : Long.MIN_VALUE,
                dates || hiveZones ? FIRST_SECOND_OF_1900 : Long.MIN_VALUE,
                int96 ? FIRST_SECOND_OF_1900 : Long.MIN_VALUE);
    }

    /** A name that Java does not know counts as none, so that whatever needs the zone is refused. */
    public static @Nullable ZoneId zoneNamed(@Nullable String name) {
        try {
            return name == null ? null : ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Compares as text, as Spark itself does. */
    private static boolean isBefore(@Nullable String version, String release) {
        return version != null && version.compareTo(release) < 0;
    }

    /** Returns a date's days since 1970, unless the writer meant another date by them. */
    public long day(long day) throws BadValue {
        return check(day, firstDay);
    }

    /** Returns an instant's seconds since 1970, unless the writer meant another instant by them. */
    public long second(long second) throws BadValue {
        return check(second, firstSecond);
    }

    private static long check(long value, long first) throws BadValue {
        if (value < first) {
            throw tooEarly();
        }
        return value;
    }

    /** Why a value before the first is refused. */
    public static BadValue tooEarly() {
        return new BadValue("Spark or Hive wrote this early date in its legacy calendar, so it would be read days or"
                + " minutes off. Rewrite the file in Spark with the format's datetimeRebaseModeInWrite and"
                + " int96RebaseModeInWrite set to CORRECTED, or in Hive with its proleptic calendar.");
    }
}
