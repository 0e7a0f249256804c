package dev.windrow.internal.input;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A path with wildcards: the directory before the first of them, and the names from there on, as they were written.
 * In a URI an escaped character is never a wildcard.
 */
record Glob(String base, List<String> names, boolean escaped) {
    /** The name that stands for any number of directories. */
    static final String ANY_DEPTH = "**";

    private static final String WILDCARDS = "*?[{";

    static boolean hasWildcards(String text) {
        return firstWildcard(text) >= 0;
    }

    static Glob of(String path) {
        String slashed = path.replace(File.separatorChar, '/');
        int cut = slashed.lastIndexOf('/', firstWildcard(slashed)) + 1;
        List<String> names = new ArrayList<>(List.of(slashed.substring(cut).split("/", -1)));
        names.removeIf(name -> name.isEmpty() || name.equals("."));
        boolean uri = slashed.matches("(?s)[a-zA-Z][a-zA-Z0-9+.:-]+:/.*");
        return new Glob(cut == 0 ? "." : slashed.substring(0, cut), names, uri);
    }

    /** A name as it would be if none of it were a wildcard. */
    String literal(int index) {
        return unescape(names.get(index));
    }

    /** The JDK's own glob matcher takes paths, which cannot hold every name under every locale. */
    Pattern pattern(int index) {
        String name = names.get(index);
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
        for (int i = 0; i < text.length(); i++) {
            if (WILDCARDS.indexOf(text.charAt(i)) >= 0) {
                return i;
            }
        }
        return -1;
    }
}
