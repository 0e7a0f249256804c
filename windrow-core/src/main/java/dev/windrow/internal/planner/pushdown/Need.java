package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.expression.FieldPath;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What can be observed of a value: all of it, or its class and some of its components. An Optional is looked through. */
final class Need {
    static final Need WHOLE = new Need(null, 0);

    /** Only whether it is null, and its class. */
    static final Need PRESENCE = new Need(Map.of(), 0);

    /** A loop in the user's program can nest pairs to any depth. */
    private static final int MOST_DEPTH = 12;

    private final @Nullable Map<String, Need> fields;
    private final int depth;

    private Need(@Nullable Map<String, Need> fields, int depth) {
        this.fields = fields;
        this.depth = depth;
    }

    /** The need of a record that has this as its component. */
    Need in(String name) {
        return depth == MOST_DEPTH ? WHOLE : new Need(Map.of(name, this), depth + 1);
    }

    static Need of(FieldPath path) {
        Need need = WHOLE;
        for (int i = path.names().size() - 1; i >= 0; i--) {
            String name = path.names().get(i);
            need = name.equals(FieldPath.PRESENCE) ? PRESENCE : need.in(name);
        }
        return need;
    }

    boolean isWhole() {
        return fields == null;
    }

    /** The components that are needed, in order, unless all of it is. */
    Set<String> names() {
        return fields == null ? Set.of() : new TreeSet<>(fields.keySet());
    }

    /** Null if nothing of that component can be observed. */
    @Nullable
    Need field(String name) {
        // A record that is iterated runs code of its own.
        return fields == null || fields.containsKey(FieldPath.ELEMENTS) ? WHOLE : fields.get(name);
    }

    /** The need of each value in a list or an iterator that the engine itself makes. */
    Need elements() {
        return fields == null ? WHOLE : fields.getOrDefault(FieldPath.ELEMENTS, PRESENCE);
    }

    /** The need of a component whose value the engine itself handles. */
    Need part(String name) {
        return Objects.requireNonNullElse(field(name), PRESENCE);
    }

    /** Both needs. It is this same object if the other adds nothing. */
    @SuppressWarnings("ReferenceEquality")
    Need and(Need other) {
        if (fields == null || other == this) {
            return this;
        } else if (other.fields == null) {
            return WHOLE;
        }
        Map<String, Need> all = new HashMap<>(fields);
        for (Map.Entry<String, Need> entry : other.fields.entrySet()) {
            Need own = fields.get(entry.getKey());
            all.put(entry.getKey(), own == null ? entry.getValue() : own.and(entry.getValue()));
        }
        return all.equals(fields) ? this : new Need(all, Math.max(depth, other.depth));
    }
}
