package dev.windrow.internal.input;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A path with wildcards: the directory before the first of them, and the names from there on, as they were written.
 * In a URI an escaped character is never a wildcard. An object store's keys have no escapes.
 */
record Glob(String base, List<String> names, boolean escaped) {
    /** The name that stands for any number of directories. */
    static final String ANY_DEPTH = "**";

    private static final String WILDCARDS = "*?[{";

    private static final int MOST_ALTERNATIVES = 10_000;

    /** One of the names that braces list, as it would be if none of it were a wildcard, and what it matches. */
    record Alternative(String literal, @Nullable Pattern pattern) {
        boolean matches(String name) {
            return pattern == null
                    ? name.equals(literal)
                    : pattern.matcher(name).matches();
        }
    }

    static boolean hasWildcards(String text) {
        return firstWildcard(text) >= 0;
    }

    static Glob of(String path, Storage storage) {
        String slashed = path.replace(File.separatorChar, '/');
        int cut = slashed.lastIndexOf('/', firstWildcard(slashed)) + 1;
        List<String> names = new ArrayList<>(List.of(slashed.substring(cut).split("/", -1)));
        names.removeIf(name -> name.isEmpty() || name.equals("."));
        boolean uri = slashed.matches("(?s)[a-zA-Z][a-zA-Z0-9+.:-]+:/.*");
        return new Glob(
                cut == 0 ? "." : slashed.substring(0, cut),
                names,
                uri && !storage.isObjectStore(storage.resolve(path)));
    }

    /** A name as it would be if none of it were a wildcard. */
    String literal(int index) {
        return unescape(names.get(index));
    }

    /** What a name lists, each of which must be there. Braces that only allow kinds of file stay in the patterns. */
    List<Alternative> alternatives(int index) {
        List<Alternative> found = new ArrayList<>();
        list(index, names.get(index), 0, found);
        return found;
    }

    private void list(int index, String name, int from, List<Alternative> found) {
        List<String> choices = new ArrayList<>();
        int open = 0;
        int start = 0;
        int depth = 0;
        for (int i = from; i < name.length(); i++) {
            char next = name.charAt(i);
            if (next == '[') {
                i = Math.max(i, name.indexOf(']', i + 2));
            } else if (next == '{' && depth++ == 0) {
                open = i;
                start = i + 1;
            } else if (depth > 0 && (next == ',' ? depth == 1 : next == '}' && --depth == 0)) {
                choices.add(name.substring(start, i));
                start = i + 1;
                if (depth == 0) {
                    String before = name.substring(0, open);
                    if (!areKinds(index, before, choices, name.substring(start))) {
                        for (String choice : choices) {
                            list(index, before + choice + name.substring(start), open, found);
                        }
                        return;
                    }
                    choices.clear();
                }
            }
        }
        if (found.size() == MOST_ALTERNATIVES) {
            throw new Failure("The glob lists more than " + MOST_ALTERNATIVES + " names. Use * or [0-9] for some.");
        }
        found.add(new Alternative(unescape(name), hasWildcards(name) ? pattern(name) : null));
    }

    /** Whether braces give the extensions for a wildcard: {@code *.{csv,tsv}}, {@code *.csv{,.gz}}, {@code {*.a,*.b}}. */
    private boolean areKinds(int index, String before, List<String> choices, String after) {
        if (index + 1 < names.size() || !after.matches("(\\.(gz|bz2|xz|zst)|\\.?\\{.*}|\\*)?")) {
            return false;
        }
        boolean wild = (String.join("/", names.subList(0, index)) + before).matches("(?s).*[*?\\[].*");
        String kind = (!wild ? "\\*\\." : before.endsWith(".") ? "" : "|\\*?\\.") + "[a-zA-Z][\\w.]*";
        return choices.stream().allMatch(choice -> choice.matches(kind));
    }

    /** The JDK's own glob matcher takes paths, which cannot hold every name under every locale. */
    private Pattern pattern(String name) {
        StringBuilder regex = new StringBuilder();
        StringBuilder text = new StringBuilder();
        int braces = 0;
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            int classEnd = next == '[' ? name.indexOf(']', i + 2) : -1;
            String wildcard;
            if (classEnd > 0) {
                wildcard = characterClass(name.substring(i + 1, classEnd));
                i = classEnd;
            } else if (next == '*' || next == '?') {
                wildcard = next == '*' ? ".*" : ".";
            } else if (next == '{' || (braces > 0 && (next == ',' || next == '}'))) {
                wildcard = next == '{' ? "(?:" : next == ',' ? "|" : ")";
                braces += next == '{' ? 1 : next == '}' ? -1 : 0;
            } else {
                text.append(next);
                continue;
            }
            regex.append(Pattern.quote(unescape(text.toString()))).append(wildcard);
            text.setLength(0);
        }
        try {
            return Pattern.compile(regex + Pattern.quote(unescape(text.toString())), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new Failure("\"" + name + "\" is neither a file nor a valid glob. Close each { before the next /,"
                    + " and write a range from low to high.");
        }
    }

    private String characterClass(String members) {
        boolean negated = members.length() > 1 && (members.charAt(0) == '!' || members.charAt(0) == '^');
        String listed = unescape(members.substring(negated ? 1 : 0));
        return (negated ? "[^" : "[") + listed.replaceAll("[\\\\\\[\\]&^]", "\\\\$0") + "]";
    }

    private String unescape(String text) {
        return escaped ? Locations.unescape(text) : text;
    }

    private static int firstWildcard(String text) {
        // A URI's authority may hold them, in a password or an IPv6 address.
        int authority = text.indexOf("://");
        int start = authority > 0 && text.indexOf('/') > authority ? text.indexOf('/', authority + 3) : 0;
        for (int i = start; i >= 0 && i < text.length(); i++) {
            if (WILDCARDS.indexOf(text.charAt(i)) >= 0) {
                return i;
            }
        }
        return -1;
    }
}
