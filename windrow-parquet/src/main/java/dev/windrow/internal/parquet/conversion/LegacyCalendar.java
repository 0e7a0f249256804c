package dev.windrow.internal.parquet.conversion;

import dev.windrow.internal.format.tree.BadValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of a file's dates and times were counted in Java's old calendar, which is Julian before October 1582. Spark
 * also shifted times before 1900 by an old table of time zones. Later values are the same in both.
 *
 * @param firstDay the earliest date that means what it says, in days since 1970
 * @param firstSecond the earliest such instant, in seconds since 1970
 * @param firstInt96Second the same, for instants that are stored as {@code INT96}
 */
public record LegacyCalendar(long firstDay, long firstSecond, long firstInt96Second) {
    private static final long FIRST_GREGORIAN_DAY = -141_427;
    private static final long FIRST_SECOND_OF_1900 = -2_208_988_800L;

    /** Takes the properties in a file's footer. */
    public static LegacyCalendar of(Map<String, String> properties) {
        String spark = properties.get("org.apache.spark.version");
        if (spark == null && properties.containsKey("org.apache.spark.sql.parquet.row.metadata")) {
            spark = "2";
        }
        boolean hive = "false".equals(properties.get("writer.date.proleptic"));
        boolean dates = hive || properties.containsKey("org.apache.spark.legacyDateTime") || isBefore(spark, "3.0");
        boolean int96 = hive || properties.containsKey("org.apache.spark.legacyINT96") || isBefore(spark, "3.1");
        return new LegacyCalendar(
                dates ? FIRST_GREGORIAN_DAY : Long.MIN_VALUE,
                dates ? FIRST_SECOND_OF_1900 : Long.MIN_VALUE,
                int96 ? FIRST_SECOND_OF_1900 : Long.MIN_VALUE);
    }

    /** Compares as text, as Spark itself does. */
    private static boolean isBefore(@Nullable String version, String release) {
        return version != null && version.compareTo(release) < 0;
    }

    static long check(long value, long first) throws BadValue {
        if (value < first) {
            throw new BadValue("Spark or Hive wrote this early date in its legacy calendar, so it would be read days or"
                    + " minutes off. Rewrite the file in Spark with spark.sql.parquet.datetimeRebaseModeInWrite and"
                    + " spark.sql.parquet.int96RebaseModeInWrite set to CORRECTED.");
        }
        return value;
    }
}
