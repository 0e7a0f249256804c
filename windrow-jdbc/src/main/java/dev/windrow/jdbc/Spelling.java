package dev.windrow.jdbc;

import dev.windrow.schema.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Values as the text that databases read, with no help from the JVM's zone. */
final class Spelling {
    private Spelling() {}

    static String of(Object value, Dialect dialect) {
        if (isInstant(value.getClass())) {
            Instant instant = Instant.from((TemporalAccessor) value);
            return dialect == Dialect.MYSQL
                    ? of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), dialect)
                    : instant.toString();
        } else if (value instanceof LocalDateTime time) {
            return time.toLocalDate() + " " + of(time.toLocalTime(), dialect);
        } else if (value instanceof LocalTime time) {
            return time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return value instanceof Enum<?> constant ? constant.name() : value.toString();
    }

    static boolean isInstant(Class<?> type) {
        return type == Instant.class || type == OffsetDateTime.class || type == ZonedDateTime.class;
    }

    static boolean hasInstants(@Nullable Schema schema) {
        return schema != null && schema.fields().stream().anyMatch(field -> isInstant(field.type()));
    }
}
