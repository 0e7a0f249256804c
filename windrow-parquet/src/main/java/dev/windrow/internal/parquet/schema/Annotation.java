package dev.windrow.internal.parquet.schema;

import java.io.Serializable;

/**
 * What a field's stored values mean.
 *
 * @param precision the digits of a decimal or the bits of an integer
 * @param scale the digits after the point, of a decimal or of a time's seconds
 */
public record Annotation(Kind kind, int precision, int scale) implements Serializable {
    public static final Annotation NONE = of(Kind.NONE);

    public enum Kind {
        NONE,
        TEXT,
        UUID,
        FLOAT16,
        SIGNED,
        UNSIGNED,
        DECIMAL,
        DATE,
        TIME,
        INSTANT,
        LOCAL_TIMESTAMP,
        LIST,
        MAP,
        /** The type of a column that holds only nulls. */
        NULL,
        /** Intervals, geometry and whatever the format gains later. */
        OTHER
    }

    public static Annotation of(Kind kind) {
        return new Annotation(kind, 0, 0);
    }

    public static Annotation integer(int bits, boolean signed) {
        return new Annotation(signed ? Kind.SIGNED : Kind.UNSIGNED, bits, 0);
    }

    public static Annotation decimal(int precision, int scale) {
        return new Annotation(Kind.DECIMAL, precision, scale);
    }

    /** A time or timestamp with 3, 6 or 9 digits after the second. */
    public static Annotation time(Kind kind, int digits) {
        return new Annotation(kind, 0, digits);
    }
}
