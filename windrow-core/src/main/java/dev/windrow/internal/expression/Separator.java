package dev.windrow.internal.expression;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression that is simple enough to be found in UTF-8: a literal, or one character of a class.
 *
 * @param pattern matches one separator, which is never empty
 * @param literal the only text that it matches, or null for a class
 * @param runs whether separators that follow each other count as one
 */
public record Separator(Pattern pattern, @Nullable String literal, boolean runs) {
    private static final String ITSELF =
            "[^.$|()\\[\\]{}^?*+\\\\\\x{D800}-\\x{DFFF}\\x{10000}-\\x{10FFFF}]|\\\\\\p{Punct}";
    private static final Pattern LITERAL = Pattern.compile("(?:" + ITSELF + ")+");
    private static final Pattern CLASS = Pattern.compile(
            "(" + ITSELF + "|\\\\[tnrfsSwWdDhHvV]|\\\\[pP]\\{\\w+}|\\[(?:[^\\[\\]\\\\]|\\\\[^QEc])+])(\\+)?");

    /** Null for any other expression, and for one that is malformed. */
    public static @Nullable Separator of(String regex) {
        try {
            if (LITERAL.matcher(regex).matches()) {
                return new Separator(Pattern.compile(regex), regex.replaceAll("\\\\(.)", "$1"), false);
            }
            Matcher one = CLASS.matcher(regex);
            return one.matches() ? new Separator(Pattern.compile(one.group(1)), null, one.group(2) != null) : null;
        } catch (PatternSyntaxException e) {
            return null;
        }
    }
}
