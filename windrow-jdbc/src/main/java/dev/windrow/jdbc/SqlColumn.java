package dev.windrow.jdbc;

import dev.windrow.WindrowException;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A column of a result or a table.
 *
 * @param precision the most digits, characters or bytes, or 0 if there is no limit that we must watch
 * @param scale the most digits after the point or the second, or -1 likewise. A decimal with a precision may
 *     have a negative one.
 * @param array whether each value is a list of such values
 */
record SqlColumn(String name, String typeName, Kind kind, int precision, int scale, boolean array)
        implements Serializable {
    /** What a column holds. Its values are read as {@link #type}. */
    enum Kind {
        BOOLEAN(Boolean.class),
        INT(Integer.class),
        LONG(Long.class),
        DECIMAL(BigDecimal.class),
        FLOAT(Float.class),
        DOUBLE(Double.class),
        TEXT(String.class),
        BYTES(byte[].class),
        DATE(LocalDate.class),
        TIME(LocalTime.class),
        DATE_TIME(LocalDateTime.class),
        INSTANT(Instant.class),
        /** MySQL's {@code TIMESTAMP}: an instant, which a session sees as a local time. */
        SESSION_TIME(LocalDateTime.class),
        UUID(java.util.UUID.class),
        /** In SQLite, each value has its own type. */
        ANY(Object.class);

        final Class<?> type;

        Kind(Class<?> type) {
            this.type = type;
        }
    }

    static List<SqlColumn> of(ResultSetMetaData result, Dialect dialect) throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            String typeName =
                    Objects.requireNonNullElse(result.getColumnTypeName(i), "").toLowerCase(Locale.ROOT);
            boolean array = dialect == Dialect.POSTGRES && result.getColumnType(i) == Types.ARRAY;
            typeName = array ? typeName.replaceFirst("^_", "") : typeName;
            Kind kind = switch (dialect) {
                case POSTGRES -> inPostgres(typeName);
                case SQLITE -> inSqlite(typeName);
                default -> standard(result.getColumnType(i), typeName, result.isSigned(i), dialect);
            };
            int precision = dialect == Dialect.SQLITE && kind != Kind.DECIMAL ? 0 : result.getPrecision(i);
            int scale = result.getScale(i);
            scale = switch (kind) {
                case DECIMAL -> typeName.equals("money") ? 2 : precision == 0 ? -1 : signed(scale);
                case FLOAT, DOUBLE -> dialect == Dialect.MYSQL && scale > 0 && scale < 31 ? scale : -1;
                case TIME, DATE_TIME, INSTANT, SESSION_TIME -> scale;
                default -> typeName.equals("interval") || typeName.equals("timetz") ? scale : -1;
            };
            boolean sized = kind == Kind.DECIMAL || typeName.contains("char") || typeName.equals("binary");
            columns.add(new SqlColumn(result.getColumnLabel(i), typeName, kind, sized ? precision : 0, scale, array));
        }
        return columns;
    }

    /** PostgreSQL's driver gives the -2 of {@code numeric(5,-2)} as its eleven bits. */
    private static int signed(int scale) {
        return scale >= 1024 && scale < 2048 ? scale - 2048 : scale;
    }

    private static Kind inPostgres(String typeName) {
        return switch (typeName) {
            case "bool" -> Kind.BOOLEAN;
            case "int2", "int4", "smallserial", "serial" -> Kind.INT;
            case "int8", "bigserial", "oid" -> Kind.LONG;
            case "numeric", "money" -> Kind.DECIMAL;
            case "float4" -> Kind.FLOAT;
            case "float8" -> Kind.DOUBLE;
            case "bytea" -> Kind.BYTES;
            case "date" -> Kind.DATE;
            case "time" -> Kind.TIME;
            case "timestamp" -> Kind.DATE_TIME;
            case "timestamptz" -> Kind.INSTANT;
            case "uuid" -> Kind.UUID;
            default -> Kind.TEXT;
        };
    }

    /** By SQLite's own rules for a column's affinity, in their order. */
    private static Kind inSqlite(String declared) {
        if (declared.contains("int")) {
            return Kind.LONG;
        } else if (declared.matches(".*(char|clob|text).*")) {
            return Kind.TEXT;
        } else if (declared.contains("blob")) {
            return Kind.BYTES;
        } else if (declared.matches(".*(real|floa|doub).*")) {
            return Kind.DOUBLE;
        }
        return declared.startsWith("bool") ? Kind.BOOLEAN : declared.startsWith("decimal") ? Kind.DECIMAL : Kind.ANY;
    }

    private static Kind standard(int type, String typeName, boolean signed, Dialect dialect) {
        return switch (type) {
            case Types.BOOLEAN -> Kind.BOOLEAN;
            case Types.BIT -> dialect == Dialect.MYSQL ? Kind.LONG : Kind.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT -> Kind.INT;
            case Types.INTEGER -> signed ? Kind.INT : Kind.LONG;
            case Types.BIGINT -> signed || !typeName.startsWith("bigint") ? Kind.LONG : Kind.DECIMAL;
            case Types.NUMERIC, Types.DECIMAL -> Kind.DECIMAL;
            case Types.REAL -> Kind.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> Kind.DOUBLE;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
            case Types.DATE -> typeName.equals("year") ? Kind.INT : Kind.DATE;
            case Types.TIME -> Kind.TIME;
            case Types.TIMESTAMP ->
                dialect == Dialect.MYSQL && typeName.equals("timestamp") ? Kind.SESSION_TIME : Kind.DATE_TIME;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.INSTANT;
            default -> Kind.TEXT;
        };
    }

    boolean isWhole() {
        return !array && (kind == Kind.INT || kind == Kind.LONG);
    }

    /** The column that a component's or a user's name stands for, as in a file. */
    static SqlColumn find(List<SqlColumn> columns, String name, String owner) {
        List<String> names = columns.stream().map(SqlColumn::name).toList();
        Row all = Row.of(
                Schema.of(names.stream()
                        .map(each -> Schema.Field.of(each, String.class))
                        .toList()),
                new Object[names.size()]);
        if (!all.has(name)) {
            throw new WindrowException(
                    owner + " has no column for " + name + ". Its columns are " + String.join(", ", names)
                            + ". Correct the name, or add the column.",
                    null);
        }
        return columns.get(names.indexOf(all.schema().field(name).name()));
    }

    @Override
    public String toString() {
        boolean digits = kind == Kind.DECIMAL && precision > 0;
        String size = digits ? precision + "," + scale : precision > 0 ? "" + precision : scale >= 0 ? "" + scale : "";
        return name + " " + typeName + (size.isEmpty() ? "" : "(" + size + ")") + (array ? "[]" : "");
    }
}
