package dev.windrow.docs;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a page says that one of its Java blocks prints. Three points stand for any text, and spaces at the end of a line
 * do not count.
 *
 * @param block the index of that block in the page
 * @param line where the page shows the text
 */
record ShownOutput(int block, int line, String text) {
    boolean matches(String printed) {
        String pattern = Arrays.stream(trimmed(text).split("\\.\\.\\.", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
        return Pattern.compile(pattern, Pattern.DOTALL)
                .matcher(trimmed(printed))
                .matches();
    }

    private static String trimmed(String lines) {
        return lines.lines().map(String::stripTrailing).collect(Collectors.joining("\n"));
    }
}
