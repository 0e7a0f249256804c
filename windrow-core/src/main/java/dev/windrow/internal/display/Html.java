package dev.windrow.internal.display;

import dev.windrow.internal.base.Display;
import java.util.Arrays;
import java.util.Locale;

/** Builds markup from templates of our own, into which all else goes as text. */
final class Html {
    private final StringBuilder markup = new StringBuilder();

    /** Adds a {@link String#format} template. Numbers go in as they are, and any other argument is escaped. */
    @SuppressWarnings("AnnotateFormatMethod")
    Html add(String template, Object... arguments) {
        Object[] safe = Arrays.stream(arguments)
                .map(argument -> argument instanceof Number ? argument : escape(argument.toString()))
                .toArray();
        markup.append(String.format(Locale.ROOT, template, safe)).append('\n');
        return this;
    }

    private static String escape(String text) {
        return Display.harmless(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
