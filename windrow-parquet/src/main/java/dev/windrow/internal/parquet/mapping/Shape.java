package dev.windrow.internal.parquet.mapping;

import dev.windrow.internal.format.cell.CellType;
import dev.windrow.internal.format.tree.BadValue;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The Java side of a value: what is built when it is read, and taken apart when it is written. */
public sealed interface Shape {
    Class<?> type();

    record Scalar(Class<?> type) implements Shape {}

    /** An {@code Optional} or one of its primitive forms, which is empty where the file has a null. */
    record Maybe(Class<?> type, Shape value) implements Shape {
        public Object wrap(@Nullable Object content) {
            return CellType.optional(type, content);
        }
    }

    /** A list, a set or an array. */
    record Sequence(Class<?> type, Shape element, Gatherer gatherer) implements Shape {}

    /** Makes a sequence, taking over the list. */
    @FunctionalInterface
    interface Gatherer {
        Object of(List<@Nullable Object> elements) throws BadValue;
    }

    /** A map, whose entry is a row of key and value with no class. */
    record Mapping(Class<?> type, Row entry, Supplier<Map<Object, @Nullable Object>> factory) implements Shape {}

    /** A record, or an {@code Object[]} with a value for each member. */
    record Row(Class<?> type, List<Member> members) implements Shape {
        static Row entry(Shape key, Shape value) {
            return new Row(Object[].class, List.of(new Member("key", key), new Member("value", value)));
        }
    }

    record Member(String name, Shape shape) {}
}
