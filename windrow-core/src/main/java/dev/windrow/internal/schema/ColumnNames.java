package dev.windrow.internal.schema;

import dev.windrow.internal.base.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pairs fields with a file's columns. Names match whatever their case, spaces and punctuation, and the closest wins. */
public final class ColumnNames {
    /** The column of a field that has none. */
    public static final int NONE = -1;

    /** The {@link #distance} of names that do not match. */
    public static final int UNRELATED = 4;

    private static final int MOST_LISTED = 50;

    private ColumnNames() {}

    /**
     * The column of each field of a struct, or {@link #NONE} if a {@code name=value} directory fills it or it may be
     * missing.
     *
     * @param directories the names of the file's directories, which only a row's own fields look at
     * @param prefix the path of the struct with a final dot, or empty for the row
     * @throws Failure if a field has two columns, or none though it needs one
     */
    public static int[] resolve(DataType struct, List<String> names, Collection<String> directories, String prefix) {
        int[] columns = match(struct, names);
        int[] fromDirectory = match(struct, new ArrayList<>(directories));
        List<String> missing = new ArrayList<>();
        List<String> doubtful = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            Field field = struct.field(i);
            if (columns[i] != NONE && directoryBeats(field.name(), names.get(columns[i]), directories)) {
                columns[i] = NONE;
            }
            if (columns[i] == NONE && fromDirectory[i] == NONE && field.presence() != Field.Presence.ALLOWED_MISSING) {
                (field.mayBeMissing() ? doubtful : missing).add(field.name());
            }
        }
        if (!missing.isEmpty()) {
            throw new Failure(missing(struct, missing, names, prefix));
        }
        if (!doubtful.isEmpty()) {
            refuseMisspelt(doubtful, names, columns, prefix);
        }
        return columns;
    }

    /** Writers leave a partition's column out of its files, where {@code _id} must not stand in for {@code id=7}. */
    public static boolean directoryBeats(String field, String column, Collection<String> directories) {
        return directories.contains(field) && distance(field, column) > 1;
    }

    /**
     * For each field, the index of the closest name that no other field is closer to, or {@link #NONE}.
     *
     * @throws Failure if two names match one field equally well, or two fields one name
     */
    public static int[] match(DataType struct, List<String> names) {
        BitSet exact = new BitSet();
        for (int i = 0; i < struct.fields().size(); i++) {
            exact.set(i, struct.field(i).isExact());
        }
        return match(struct.fieldNames(), exact, names);
    }

    /** The same for fields none of which is exact. */
    public static int[] match(List<String> fields, List<String> names) {
        return match(fields, new BitSet(), names);
    }

    private static int[] match(List<String> fields, BitSet exact, List<String> names) {
        int[] indexes = new int[fields.size()];
        Arrays.fill(indexes, NONE);
        int[] owners = new int[names.size()];
        Arrays.fill(owners, NONE);
        int open = Math.min(indexes.length, owners.length);
        for (int distance = 0; distance < UNRELATED && open > 0; distance++) {
            Map<String, Integer> firsts = new HashMap<>();
            Map<String, Integer> lasts = new HashMap<>();
            for (int name = 0; name < owners.length; name++) {
                if (owners[name] == NONE) {
                    String folded = fold(names.get(name), distance);
                    firsts.putIfAbsent(folded, name);
                    lasts.put(folded, name);
                }
            }
            for (int i = 0; i < indexes.length; i++) {
                String folded = fold(fields.get(i), distance);
                int first = indexes[i] == NONE ? firsts.getOrDefault(folded, NONE) : NONE;
                if (first != NONE && distance > 0 && exact.get(i)) {
                    // Spaces around a header's cell are no part of the name.
                    first = names.stream().map(String::strip).toList().indexOf(fields.get(i));
                    if (first != NONE && owners[first] == NONE) {
                        indexes[i] = first;
                        owners[first] = i;
                        open--;
                    }
                    continue;
                } else if (first == NONE) {
                    continue;
                }
                int last = lasts.getOrDefault(folded, first);
                if (first != last) {
                    throw new Failure("The columns " + list(List.of(names.get(first), names.get(last)))
                            + " both match the component " + fields.get(i) + ". Rename one of them.");
                } else if (owners[first] != NONE) {
                    throw new Failure("The column " + BadValue.show(names.get(first)) + " matches both the components "
                            + fields.get(owners[first]) + " and " + fields.get(i) + ". Rename one of them.");
                }
                indexes[i] = first;
                owners[first] = i;
                open--;
            }
        }
        return indexes;
    }

    /**
     * How far two names are apart: 0 if they are equal, 1 if they differ in case, 2 in spaces and underscores, 3 in
     * other punctuation, and else {@link #UNRELATED}.
     */
    public static int distance(String one, String other) {
        int distance = 0;
        while (distance < UNRELATED && !fold(one, distance).equals(fold(other, distance))) {
            distance++;
        }
        return distance;
    }

    /** The loosest form in which names are compared: letters and digits alone, in lower case. */
    public static String matchingName(String name) {
        return fold(name, UNRELATED - 1);
    }

    private static String fold(String name, int distance) {
        if (distance == 0) {
            return name;
        }
        StringBuilder folded = new StringBuilder(name.length());
        for (int at = 0; at < name.length(); at = name.offsetByCodePoints(at, 1)) {
            int c = name.codePointAt(at);
            boolean space = c == '_' || Character.isWhitespace(c) || Character.isSpaceChar(c);
            if (distance == 1 || (distance == 2 ? !space : Character.isLetterOrDigit(c))) {
                folded.appendCodePoint(Character.toLowerCase(c));
            }
        }
        return folded.toString();
    }

    /** An optional field must not be empty throughout because of a slip of the pen. */
    private static void refuseMisspelt(List<String> absent, List<String> names, int[] used, String prefix) {
        BitSet taken = new BitSet();
        for (int column : used) {
            if (column != NONE) {
                taken.set(column);
            }
        }
        for (int column = taken.nextClearBit(0); column < names.size(); column = taken.nextClearBit(column + 1)) {
            String unused = matchingName(names.get(column));
            for (String field : absent) {
                if (oneEditApart(matchingName(field), unused)) {
                    throw new Failure("There is no column for " + prefix + field + ", but there is an unused column "
                            + BadValue.show(names.get(column)) + ". If they are the same, correct the spelling. If not,"
                            + " call allowMissing(\"" + prefix + field + "\").");
                }
            }
        }
    }

    /** An edit adds, drops or changes a character, or swaps two neighbours. */
    private static boolean oneEditApart(String one, String other) {
        if (one.length() > other.length()) {
            return oneEditApart(other, one);
        }
        int at = 0;
        while (at < one.length() && one.charAt(at) == other.charAt(at)) {
            at++;
        }
        if (one.length() < other.length()) {
            return one.substring(at).equals(other.substring(at + 1));
        }
        return at == one.length()
                || one.endsWith(other.substring(at + 1))
                || (one.charAt(at) == other.charAt(at + 1)
                        && one.charAt(at + 1) == other.charAt(at)
                        && one.endsWith(other.substring(at + 2)));
    }

    /** The message for fields that have no column. */
    public static String missing(DataType struct, List<String> fields, List<String> names, String prefix) {
        return "There is no column for " + String.join(", ", fields) + " of the record " + struct.name()
                + ". The columns are " + list(names) + ". Rename or remove the component. If the data may lack it, "
                + remedies(struct, fields, prefix);
    }

    /** The two ways to let fields be missing, as the end of a sentence. */
    public static String remedies(DataType struct, List<String> fields, String prefix) {
        boolean required =
                struct.fields().stream().anyMatch(each -> !each.isNullable() && fields.contains(each.name()));
        return "declare it as an Optional or, for files, " + (required ? "give it a boxed type and " : "")
                + "call allowMissing(\"" + prefix + String.join("\", \"" + prefix, fields) + "\") to read it as null.";
    }

    /** Names as a message lists them. */
    public static String list(List<String> names) {
        List<String> shown = new ArrayList<>();
        for (String name : names.subList(0, Math.min(names.size(), MOST_LISTED))) {
            shown.add(BadValue.show(name));
        }
        String more = names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "";
        return String.join(", ", shown) + more;
    }
}
