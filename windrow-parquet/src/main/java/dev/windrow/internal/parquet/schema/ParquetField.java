package dev.windrow.internal.parquet.schema;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/**
 * A field of a schema, as the footer has it. The schema itself is the group at the root.
 *
 * @param length the bytes in each value of a {@code FIXED_LEN_BYTE_ARRAY}
 * @param id what a table format knows the field by, or {@link #NO_ID}
 */
public record ParquetField(
        String name,
        Repetition repetition,
        Physical physical,
        int length,
        Annotation annotation,
        List<ParquetField> children,
        int id)
        implements Serializable {
    public static final int NO_ID = -1;

    /** The deepest nesting of groups. A list or a map takes two. */
    public static final int MOST_DEPTH = 200;

    public static ParquetField root(List<ParquetField> columns) {
        return group("schema", Repetition.REQUIRED, Annotation.NONE, columns);
    }

    public static ParquetField group(
            String name, Repetition repetition, Annotation annotation, List<ParquetField> children) {
        return new ParquetField(name, repetition, Physical.GROUP, 0, annotation, List.copyOf(children), NO_ID);
    }

    public static ParquetField scalar(String name, Repetition repetition, Physical physical, Annotation annotation) {
        return new ParquetField(name, repetition, physical, 0, annotation, List.of(), NO_ID);
    }

    public static ParquetField fixed(String name, Repetition repetition, int length, Annotation annotation) {
        return new ParquetField(name, repetition, Physical.FIXED_LEN_BYTE_ARRAY, length, annotation, List.of(), NO_ID);
    }

    /** A decimal in the smallest type that holds it. Those above 18 digits take whole words, as DuckDB's do. */
    public static ParquetField decimal(String name, Repetition repetition, int precision, int scale) {
        Annotation annotation = Annotation.decimal(precision, scale);
        return precision > 18
                ? fixed(name, repetition, 16, annotation)
                : scalar(name, repetition, precision > 9 ? Physical.INT64 : Physical.INT32, annotation);
    }

    public ParquetField withId(int other) {
        return new ParquetField(name, repetition, physical, length, annotation, children, other);
    }

    public ParquetField named(String other) {
        return new ParquetField(other, repetition, physical, length, annotation, children, id);
    }

    public Annotation.Kind kind() {
        return annotation.kind();
    }

    /** The bytes in one plain value, or 0 for booleans and for values whose length varies. */
    public int width() {
        return switch (physical) {
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> length;
            case BOOLEAN, BYTE_ARRAY, GROUP -> 0;
        };
    }

    /** The type in words, such as {@code decimal(12,2)}. */
    public String typeName() {
        return switch (kind()) {
            case NONE, OTHER -> physical.name().toLowerCase(Locale.ROOT);
            case SIGNED -> "int" + annotation.precision();
            case UNSIGNED -> "uint" + annotation.precision();
            case DECIMAL -> "decimal(" + annotation.precision() + "," + annotation.scale() + ")";
            case INSTANT, LOCAL_TIMESTAMP -> "timestamp";
            case TEXT, UUID, FLOAT16, DATE, TIME, LIST, MAP, NULL ->
                kind().name().toLowerCase(Locale.ROOT);
        };
    }

    /** How a column's values are stored, under the format's names. */
    public enum Physical {
        BOOLEAN,
        INT32,
        INT64,
        INT96,
        FLOAT,
        DOUBLE,
        BYTE_ARRAY,
        FIXED_LEN_BYTE_ARRAY,
        GROUP;

        /** Whether a value is a run of bytes. Any other fits a {@code long}. */
        public boolean binary() {
            return this == BYTE_ARRAY || this == FIXED_LEN_BYTE_ARRAY || this == INT96;
        }
    }

    /** How often a field occurs in its parent, under the format's names. */
    public enum Repetition {
        REQUIRED,
        OPTIONAL,
        REPEATED
    }
}
