package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.iceberg.catalog.TableState;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.iceberg.schema.TableValues;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.scan.Skipping;
import dev.windrow.internal.scan.ValueSet;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Rules out manifests, partitions and files by a job's filter. In doubt it keeps them. */
public final class Pruning {
    /** The library does not use longer lists. */
    private static final int MOST_LISTED = 200;

    private final TableProjection projection;
    private final ScanFilter filter;

    public Pruning(TableProjection projection, ScanFilter filter) {
        this.projection = projection;
        this.filter = projection.bind(filter);
    }

    /** Whether Iceberg's expressions take a type's values, and order them, as we do. */
    public static boolean isComparable(Type type) {
        return switch (type.typeId()) {
            case BOOLEAN, INTEGER, LONG, DECIMAL, DATE, TIME, TIMESTAMP, STRING -> true;
            default -> false;
        };
    }

    public List<FileScanTask> files(TableState state) {
        Set<String> tested = filter.tests().stream()
                .map(this::column)
                .filter(Objects::nonNull)
                .map(NestedField::name)
                .collect(Collectors.toSet());
        return state.files(expression(), tested).stream()
                .filter(task -> filter.mayKeep(test -> mayPass(test, task.file())))
                .toList();
    }

    /** All that the filter may keep, for the library to project onto each partition spec. */
    public Expression expression() {
        return expression(filter);
    }

    private Expression expression(ScanFilter part) {
        if (part instanceof ScanFilter.Test test) {
            NestedField column = column(test);
            if (column == null
                    || !isComparable(column.type())
                    || !TableTypes.areAlike(
                            wanted(test).kind(), TableTypes.of(column).kind())) {
                return Expressions.alwaysTrue();
            }
            Expression values = values(test.values(), column);
            return test.keepsNull() ? Expressions.or(values, Expressions.isNull(column.name())) : values;
        }
        Stream<Expression> parts = part.parts().stream().map(this::expression);
        return part instanceof ScanFilter.And
                ? parts.reduce(Expressions.alwaysTrue(), Expressions::and)
                : parts.reduce(Expressions.alwaysFalse(), Expressions::or);
    }

    private static Expression values(ValueSet values, NestedField column) {
        String name = column.name();
        List<Object> members = values.members();
        if (members != null && members.size() <= MOST_LISTED) {
            List<@Nullable Object> literals = new ArrayList<>();
            members.forEach(member -> literals.add(literal(column, member)));
            return literals.contains(null)
                    ? Expressions.alwaysTrue()
                    : literals.isEmpty() ? Expressions.alwaysFalse() : Expressions.in(name, literals);
        } else if (values instanceof ValueSet.Prefix prefix && literal(column, prefix.prefix()) != null) {
            return Expressions.startsWith(name, prefix.prefix());
        } else if (values instanceof ValueSet.Compared compared && literal(column, compared.constant()) != null) {
            Object literal = literal(column, compared.constant());
            return switch (compared.comparison()) {
                case LESS -> Expressions.lessThan(name, literal);
                case AT_MOST -> Expressions.lessThanOrEqual(name, literal);
                case EQUAL -> Expressions.equal(name, literal);
                case NOT_EQUAL -> Expressions.notEqual(name, literal);
                case AT_LEAST -> Expressions.greaterThanOrEqual(name, literal);
                case GREATER -> Expressions.greaterThan(name, literal);
            };
        }
        return Expressions.alwaysTrue();
    }

    /** Java and Iceberg order text differently from the surrogates on. */
    private static @Nullable Object literal(NestedField column, Object constant) {
        return constant instanceof String text && text.chars().anyMatch(c -> c >= Character.MIN_SURROGATE)
                ? null
                : TableValues.toStored(column.type(), constant);
    }

    /** A file's bounds also answer what no expression can say, such as {@code day.getYear() == 2024} of one day. */
    private boolean mayPass(ScanFilter.Test test, DataFile file) {
        NestedField column = column(test);
        Type type = column == null ? null : column.type();
        boolean real = type instanceof Types.FloatType || type instanceof Types.DoubleType;
        if (column == null
                || type == null
                || !(real || isComparable(type))
                || (test.keepsNull() && !isZero(file.nullValueCounts(), column))
                || (real && !isZero(file.nanValueCounts(), column))) {
            return true;
        }
        Object least = bound(file.lowerBounds(), column);
        Object greatest = bound(file.upperBounds(), column);
        Skipping.Conversion conversion =
                projection.skipping(filter, new Skipped()).conversion(TableTypes.of(column), wanted(test));
        if (least == null || greatest == null || conversion == null) {
            return true;
        }
        try {
            if (!conversion.keepsOrder()) {
                Object only = least.equals(greatest) ? conversion.value(least) : null;
                return only == null || test.values().mayContain(only);
            }
            Object low = conversion.bound(least, false);
            Object high = conversion.bound(greatest, true);
            return low == null || high == null || test.values().mayOverlap(low, high);
        } catch (BadValue e) {
            return true;
        }
    }

    private static boolean isZero(@Nullable Map<Integer, Long> counts, NestedField column) {
        return counts != null && counts.getOrDefault(column.fieldId(), 1L) == 0;
    }

    private static @Nullable Object bound(@Nullable Map<Integer, ByteBuffer> bounds, NestedField column) {
        return bounds == null
                ? null
                : TableValues.toJava(
                        column.type(),
                        org.apache.iceberg.types.Conversions.fromByteBuffer(
                                column.type(), bounds.get(column.fieldId())));
    }

    /** Null unless the test is of a top-level scalar. */
    private @Nullable NestedField column(ScanFilter.Test test) {
        NestedField column = projection.columns.get(projection.indexOf(test)).column();
        return column != null && column.type().isPrimitiveType() ? column : null;
    }

    private DataType wanted(ScanFilter.Test test) {
        return projection.wanted.field(projection.indexOf(test)).type();
    }
}
