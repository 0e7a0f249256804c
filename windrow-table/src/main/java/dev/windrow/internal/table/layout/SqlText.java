package dev.windrow.internal.table.layout;

import dev.windrow.internal.schema.BadValue;
import dev.windrow.table.ColumnType;
import dev.windrow.table.SqlDialect;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;

/** How a dialect spells names, text and types. Athena's DDL is Hive's. */
record SqlText(SqlDialect dialect) {
    /** Spark and Hive replace variables even inside quotes. */
    private static final String VARIABLE = "${";

    private boolean trino() {
        return dialect == SqlDialect.TRINO;
    }

    String name(String name) {
        if (!trino() && name.contains(VARIABLE)) {
            throw new IllegalArgumentException(
                    dialect + " would take the name " + BadValue.show(name) + " for a variable. Rename it.");
        }
        String quote = trino() ? "\"" : "`";
        return quote + name.replace(quote, quote + quote) + quote;
    }

    String literal(String text) {
        return "'"
                + (trino()
                        ? text.replace("'", "''")
                        : text.replace("\\", "\\\\").replace("'", "\\'").replace(VARIABLE, "$\\173"))
                + "'";
    }

    String type(TableColumn column) {
        if (column.isScalar()) {
            return scalar(column);
        }
        boolean struct = column.type().equals(TableColumn.STRUCT);
        String parts = column.children().stream()
                .map(child -> (struct ? name(child.name()) + (trino() ? " " : ": ") : "") + type(child))
                .collect(Collectors.joining(", ", trino() ? "(" : "<", trino() ? ")" : ">"));
        return (struct ? trino() ? "ROW" : "STRUCT" : column.type().equals(TableColumn.MAP) ? "MAP" : "ARRAY") + parts;
    }

    private String scalar(TableColumn column) {
        ColumnType type = column.scalarType();
        return switch (type.kind()) {
            case BYTE -> "TINYINT";
            case SHORT -> "SMALLINT";
            case INT -> trino() ? "INTEGER" : "INT";
            case LONG -> "BIGINT";
            case FLOAT -> trino() ? "REAL" : "FLOAT";
            case STRING -> trino() ? "VARCHAR" : "STRING";
            case BINARY -> trino() ? "VARBINARY" : "BINARY";
            case TIMESTAMP_NTZ -> dialect == SqlDialect.SPARK ? "TIMESTAMP_NTZ" : "TIMESTAMP";
            case BOOLEAN, DOUBLE, DECIMAL, VARCHAR, DATE, TIMESTAMP ->
                type.toString().toUpperCase(Locale.ROOT);
            case TIME, UUID ->
                throw new IllegalArgumentException("The column " + BadValue.show(column.name()) + " is a " + type
                        + ", which the tables of these engines lack. Store it as a string.");
        };
    }
}
