package dev.windrow.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.Fn;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.storage.Locations;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One level of {@code name=value} directories, spelled as Hive spells them. */
public record PartitionColumn(String name, Fn<@Nullable Object, ?> value) implements Serializable {
    static final int LONGEST_NAME_BYTES = 255;

    private static final String ESCAPED = "\"#%'*/:=?\\\u007F{[]^";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    public PartitionColumn {
        if (name.isBlank() || name.startsWith(".") || name.startsWith("_") || name.startsWith("~$")) {
            throw new IllegalArgumentException("\"" + name + "\" cannot name a partition column: readers skip"
                    + " directories that begin with a dot, an underscore or ~$, and a name cannot be blank.");
        }
    }

    /** The directory for a value of the column, with a slash after it. */
    public String directory(@Nullable Object cell) {
        StringBuilder path = new StringBuilder();
        escape(name, path);
        path.append('=');
        String text = text(name, cell);
        if (text == null) {
            path.append(Locations.HIVE_NULL);
        } else {
            checkReadable(name, text);
            escape(text, path);
        }
        if (path.length() > LONGEST_NAME_BYTES / 3 && path.toString().getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
            throw new Failure("The directory name " + path.substring(0, 60) + "... is longer than " + LONGEST_NAME_BYTES
                    + " bytes. Partition by a shorter value, such as a prefix or a hash.");
        }
        return path.append('/').toString();
    }

    public @Nullable Object valueOf(@Nullable Object row) {
        try {
            return value.apply(Casts.as(row));
        } catch (Exception e) {
            throw Failure.of(e);
        }
    }

    /** These cannot change, and are equal only if they are spelled alike. */
    static boolean isUsual(@Nullable Object value) {
        return value instanceof String
                || value instanceof LocalDate
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof YearMonth
                || value instanceof Enum<?>;
    }

    /** Refuses a value whose directory Spark, Hive or Windrow would take for something else. */
    static void checkReadable(String name, String text) {
        String problem;
        if (text.isEmpty()) {
            problem = "Spark and Hive refuse a directory with an empty value";
        } else if (text.equals(Locations.HIVE_NULL)) {
            problem = "Spark and Hive take it for null";
        } else if (text.endsWith("._COPYING_") || text.endsWith("_$folder$")) {
            problem = "readers skip a name with that ending";
        } else {
            return;
        }
        throw new Failure("The partition column \"" + name + "\" cannot have the value \"" + text + "\": " + problem
                + ". Map it to null or to another text.");
    }

    /** A value as its directory spells it, before escaping. */
    static @Nullable String text(String name, @Nullable Object value) {
        Object cell = Binder.unwrap(value);
        if (cell == null || cell instanceof String) {
            return (String) cell;
        } else if (cell instanceof Enum<?> constant) {
            return constant.name();
        } else if (cell instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
        } else if (cell instanceof BigDecimal decimal && Math.abs((long) decimal.scale()) <= LONGEST_NAME_BYTES) {
            return decimal.toPlainString();
        } else if (cell instanceof Number
                || cell instanceof TemporalAccessor
                || cell instanceof Boolean
                || cell instanceof CharSequence
                || cell instanceof Character
                || cell instanceof UUID) {
            return cell.toString();
        }
        throw new Failure(
                "The partition column \"" + name + "\" got a " + cell.getClass().getTypeName()
                        + ", which has no form as a directory name. Give a string, number, boolean, enum, date or time.");
    }

    private void escape(String text, StringBuilder path) {
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            i += Character.charCount(point);
            if (point < ' ' || ESCAPED.indexOf(point) >= 0) {
                path.append('%').append(HEX.toHexDigits((byte) point));
            } else if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new Failure("A value of the partition column \"" + name + "\" holds half of a surrogate pair,"
                        + " which a directory name cannot. Cut strings between code points.");
            } else {
                path.appendCodePoint(point);
            }
        }
    }
}
