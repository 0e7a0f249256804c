package dev.windrow.internal.parquet.metadata;

import dev.windrow.internal.parquet.schema.Annotation;
import dev.windrow.internal.parquet.schema.Annotation.Kind;
import dev.windrow.internal.parquet.wire.Damage;
import dev.windrow.internal.parquet.wire.Struct;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Annotations in a schema element, which has each twice: as a logical type, and as the older converted type. */
final class Annotations {
    private static final int CONVERTED_TYPE = 6;
    private static final int SCALE = 7;
    private static final int PRECISION = 8;
    private static final int LOGICAL_TYPE = 10;

    /** The converted types by number. */
    private static final List<Annotation> CONVERTED = List.of(
            Annotation.of(Kind.TEXT),
            Annotation.of(Kind.MAP),
            Annotation.of(Kind.MAP),
            Annotation.of(Kind.LIST),
            Annotation.of(Kind.TEXT),
            Annotation.of(Kind.DECIMAL),
            Annotation.of(Kind.DATE),
            Annotation.time(Kind.TIME, 3),
            Annotation.time(Kind.TIME, 6),
            Annotation.time(Kind.INSTANT, 3),
            Annotation.time(Kind.INSTANT, 6),
            Annotation.integer(8, false),
            Annotation.integer(16, false),
            Annotation.integer(32, false),
            Annotation.integer(64, false),
            Annotation.integer(8, true),
            Annotation.integer(16, true),
            Annotation.integer(32, true),
            Annotation.integer(64, true),
            Annotation.of(Kind.TEXT));

    private Annotations() {}

    static Annotation read(Struct element) {
        if (element.has(LOGICAL_TYPE)) {
            return readLogical(element.struct(LOGICAL_TYPE));
        } else if (!element.has(CONVERTED_TYPE)) {
            return Annotation.NONE;
        }
        int number = element.count(CONVERTED_TYPE);
        Annotation annotation = number < CONVERTED.size() ? CONVERTED.get(number) : Annotation.of(Kind.OTHER);
        return annotation.kind() == Kind.DECIMAL
                ? decimal(element.count(PRECISION), element.has(SCALE) ? element.count(SCALE) : 0)
                : annotation;
    }

    private static Annotation readLogical(Struct union) {
        int choice = union.choice();
        Struct type = choice == 0 ? union : union.struct(choice);
        return switch (choice) {
            case 1, 4, 12 -> Annotation.of(Kind.TEXT); // string, enum and JSON
            case 2 -> Annotation.of(Kind.MAP);
            case 3 -> Annotation.of(Kind.LIST);
            case 5 -> decimal(type.count(2), type.count(1));
            case 6 -> Annotation.of(Kind.DATE);
            case 7 -> time(Kind.TIME, type);
            case 8 -> time(type.flag(1) ? Kind.INSTANT : Kind.LOCAL_TIMESTAMP, type);
            case 10 -> Annotation.integer(type.count(1), type.flag(2));
            case 11 -> Annotation.of(Kind.NULL);
            case 14 -> Annotation.of(Kind.UUID);
            case 15 -> Annotation.of(Kind.FLOAT16);
            default -> Annotation.of(Kind.OTHER);
        };
    }

    private static Annotation decimal(int precision, int scale) {
        Damage.check(scale <= precision && precision <= 1000, "a decimal has a precision or scale that cannot be");
        return Annotation.decimal(precision, scale);
    }

    private static Annotation time(Kind kind, Struct type) {
        int unit = type.struct(2).choice();
        return unit >= 1 && unit <= 3 ? Annotation.time(kind, 3 * unit) : Annotation.of(Kind.OTHER);
    }

    static Struct write(Annotation annotation, Struct element) {
        if (annotation.kind() == Kind.DECIMAL) {
            element.with(SCALE, annotation.scale()).with(PRECISION, annotation.precision());
        }
        return element.with(CONVERTED_TYPE, converted(annotation)).with(LOGICAL_TYPE, logical(annotation));
    }

    /** The format asks that local timestamps take the converted type of instants, for the sake of old readers. */
    private static @Nullable Integer converted(Annotation annotation) {
        Kind kind = annotation.kind() == Kind.LOCAL_TIMESTAMP ? Kind.INSTANT : annotation.kind();
        for (int number = 0; number < CONVERTED.size(); number++) {
            Annotation known = CONVERTED.get(number);
            boolean sameSize = known.precision() == annotation.precision() && known.scale() == annotation.scale();
            if (known.kind() == kind && (sameSize || kind == Kind.DECIMAL)) {
                return number;
            }
        }
        return null;
    }

    private static @Nullable Struct logical(Annotation annotation) {
        Struct union = new Struct();
        Struct type = new Struct();
        Kind kind = annotation.kind();
        return switch (kind) {
            case NONE, OTHER -> null;
            case TEXT -> union.with(1, type);
            case MAP -> union.with(2, type);
            case LIST -> union.with(3, type);
            case DECIMAL -> union.with(5, type.with(1, annotation.scale()).with(2, annotation.precision()));
            case DATE -> union.with(6, type);
            case TIME, INSTANT, LOCAL_TIMESTAMP -> {
                Struct unit = new Struct().with(annotation.scale() / 3, new Struct());
                yield union.with(
                        kind == Kind.TIME ? 7 : 8,
                        type.with(1, kind == Kind.INSTANT).with(2, unit));
            }
            case SIGNED, UNSIGNED ->
                union.with(10, type.with(1, (byte) annotation.precision()).with(2, kind == Kind.SIGNED));
            case NULL -> union.with(11, type);
            case UUID -> union.with(14, type);
            case FLOAT16 -> union.with(15, type);
        };
    }
}
