package dev.windrow.jdbc;

import dev.windrow.WindrowException;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes {@link Row}s of a result. No value passes through the JVM's zone or a driver's own conversions. */
final class ResultReader {
    /** What PostgreSQL's driver gives for the infinities and for 24:00. */
    private static final Set<Object> ENDS = Set.of(
            LocalDate.MIN,
            LocalDate.MAX,
            LocalTime.MAX,
            LocalDateTime.MIN,
            LocalDateTime.MAX,
            OffsetDateTime.MIN,
            OffsetDateTime.MAX);

    private final ResultSet result;
    private final Dialect dialect;
    private final SqlColumn[] columns;

    /** For each column, the class of the component that will take it, as far as that is known. */
    private final Class<?>[] wanted;

    private final Schema schema;
    private long bytes;
    private @Nullable Calendar utc;

    /** Takes the schema of the class that the rows will become, if there is one. */
    ResultReader(ResultSet result, Dialect dialect, @Nullable Schema target) throws SQLException {
        this.result = result;
        this.dialect = dialect;
        this.columns = SqlColumn.of(result.getMetaData(), dialect).toArray(new SqlColumn[0]);
        this.wanted = new Class<?>[columns.length];
        List<Schema.Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int i = 0; i < columns.length; i++) {
            if (!names.add(columns[i].name())) {
                throw new WindrowException(
                        "The query gives two columns named " + columns[i].name() + ". Rename one with AS.", null);
            }
            wanted[i] = componentClass(target, columns[i].name());
            fields.add(field(columns[i], wanted[i], target != null));
        }
        this.schema = Schema.of(fields);
    }

    private static Class<?> componentClass(@Nullable Schema target, String column) {
        try {
            return target == null ? Object.class : target.field(column).type();
        } catch (IllegalArgumentException unused) {
            return Object.class;
        }
    }

    private Schema.Field field(SqlColumn column, Class<?> wanted, boolean forClass) {
        Class<?> type = column.kind().type;
        if (dialect == Dialect.SQLITE && forClass) {
            type = Object.class;
        } else if (wanted == Boolean.class && Number.class.isAssignableFrom(type)) {
            type = Object.class;
        } else if (column.kind() == SqlColumn.Kind.SESSION_TIME && Spelling.isInstant(wanted)) {
            type = Instant.class;
        } else if (forClass
                && wanted
                        == (type == Instant.class
                                ? LocalDateTime.class
                                : type == LocalDateTime.class ? Instant.class : Void.class)) {
            throw new WindrowException(
                    "The column " + column + " would need a time zone to be read as " + wanted.getSimpleName()
                            + ". Read it as " + type.getSimpleName() + ", or convert it in the query.",
                    null);
        }
        boolean sized = !forClass
                && type == BigDecimal.class
                && column.precision() > 0
                && column.precision() <= 38
                && column.scale() >= 0
                && column.scale() <= column.precision();
        Schema.Field field = sized
                ? Schema.Field.decimal(column.name(), column.precision(), column.scale())
                : Schema.Field.of(column.name(), type);
        return column.array() ? Schema.Field.list(column.name(), field) : field;
    }

    /** A value that does not suit its column is an {@code IllegalArgumentException}. Any thread may call this. */
    Row row(@Nullable Object[] values) {
        return Row.of(schema, values);
    }

    /** Those of the current row. */
    @Nullable
    Object[] values() throws SQLException {
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < columns.length; i++) {
            Object value =
                    columns[i].array() ? list(result.getArray(i + 1), columns[i]) : value(result, i + 1, columns[i]);
            if (wanted[i] == Boolean.class
                    && value instanceof Number number
                    && (number.doubleValue() == 0 || number.doubleValue() == 1)) {
                value = number.intValue() == 1;
            } else if (columns[i].kind() == SqlColumn.Kind.SESSION_TIME
                    && value instanceof LocalDateTime time
                    && Spelling.isInstant(wanted[i])) {
                value = time.toInstant(ZoneOffset.UTC);
            }
            values[i] = value;
        }
        bytes += 32L * columns.length;
        return values;
    }

    /** About how much memory the driver needed for the rows so far. */
    long bytes() {
        return bytes;
    }

    private @Nullable List<@Nullable Object> list(@Nullable Array array, SqlColumn column) throws SQLException {
        if (array == null) {
            return null;
        }
        List<@Nullable Object> items = new ArrayList<>();
        try (ResultSet rows = array.getResultSet()) {
            if (rows.getMetaData().getColumnType(2) == Types.ARRAY) {
                throw new IllegalArgumentException(
                        "The column " + column + " has an array of arrays. Cast it to text in the query.");
            }
            while (rows.next()) {
                items.add(value(rows, 2, column));
                bytes += 32;
            }
        }
        return items;
    }

    private @Nullable Object value(ResultSet row, int index, SqlColumn column) throws SQLException {
        Object value = dialect == Dialect.SQLITE ? stored(row.getObject(index), column) : typed(row, index, column);
        if (value instanceof String text) {
            bytes += 2L * text.length();
        } else if (value instanceof byte[] content) {
            bytes += 2L * content.length;
        }
        return value;
    }

    /** SQLite keeps a decimal as a double, and a boolean as a number. */
    private static @Nullable Object stored(@Nullable Object value, SqlColumn column) {
        if (column.kind() == SqlColumn.Kind.DECIMAL
                && value instanceof Number number
                && Double.isFinite(number.doubleValue())) {
            BigDecimal exact = new BigDecimal(number.toString()).stripTrailingZeros();
            return exact.setScale(Math.max(Math.max(0, exact.scale()), column.scale()));
        } else if (column.kind() == SqlColumn.Kind.BOOLEAN
                && value instanceof Integer flag
                && (flag == 0 || flag == 1)) {
            return flag == 1;
        }
        return value;
    }

    private @Nullable Object typed(ResultSet row, int index, SqlColumn column) throws SQLException {
        return switch (column.kind()) {
            case BOOLEAN, FLOAT, DOUBLE -> row.getObject(index, column.kind().type);
            case INT -> {
                int number = row.getInt(index);
                yield number == 0 && row.wasNull() ? null : (Object) number;
            }
            case LONG -> {
                long number = row.getLong(index);
                yield number == 0 && row.wasNull() ? null : (Object) number;
            }
            case DECIMAL -> row.getBigDecimal(index);
            case BYTES -> row.getBytes(index);
            case TEXT, ANY -> row.getString(index);
            case UUID -> row.getObject(index);
            case DATE, TIME, DATE_TIME, INSTANT, SESSION_TIME -> time(row, index, column);
        };
    }

    private Calendar utc() {
        if (utc == null) {
            utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));
            utc.setLenient(false);
        }
        return utc;
    }

    /** What Java has no value for, such as {@code infinity} or {@code 0000-00-00}, stays text and is then refused. */
    private @Nullable Object time(ResultSet row, int index, SqlColumn column) throws SQLException {
        if (dialect == Dialect.MYSQL) {
            // Even as text, MariaDB's driver passes a date with a time through the JVM's zone.
            Timestamp time = column.kind().type == LocalDateTime.class ? row.getTimestamp(index, utc()) : null;
            return time == null ? row.getString(index) : LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC);
        }
        Class<?> type = column.kind() == SqlColumn.Kind.INSTANT ? OffsetDateTime.class : column.kind().type;
        Object value = row.getObject(index, type);
        if (value != null && ENDS.contains(value)) {
            return row.getString(index);
        }
        return value instanceof OffsetDateTime time ? time.toInstant() : value;
    }
}
