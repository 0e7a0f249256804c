package dev.windrow.internal.json;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.schema.BadValue;
import java.io.Serializable;
import java.util.HashMap;

/**
 * The names that the first rows of an input have for its components. Each file chooses its own, and writers leave out
 * null members. So without these, {@code _id} would fill {@code id} in a file that happens to have no {@code id}.
 */
final class FirstNames implements Serializable {
    private static final long serialVersionUID = 1L;

    /** By the index of a record's place in the row, and the component. A name with no mark is preferred. */
    private final HashMap<String, String> names = new HashMap<>();

    void add(int place, String component, String member) {
        String earlier = names.putIfAbsent(key(place, component), member);
        if (earlier != null && !isMarked(member, component)) {
            names.put(key(place, component), member);
        }
    }

    /** Throws unless a file's name for a component is marked as that of the first rows is. */
    void check(int place, String component, String member) {
        String first = names.isEmpty() ? null : names.get(key(place, component));
        if (first != null && isMarked(first, component) != isMarked(member, component)) {
            throw new Failure("The file has " + BadValue.show(member) + " for the component " + component
                    + ", but the input begins with " + BadValue.show(first)
                    + ". Declare a component for each, spelled as in the files.");
        }
    }

    private static String key(int place, String component) {
        return Integer.toString(place).concat(" ").concat(component);
    }

    static boolean isMarked(String member, String component) {
        return !member.isEmpty() && !Character.isLetterOrDigit(member.codePointAt(0)) && !member.equals(component);
    }
}
