package dev.windrow.cli.data;

import dev.windrow.WindrowException;
import dev.windrow.internal.base.Display;
import dev.windrow.internal.base.Secrets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words what the library threw for someone who has written no Java. */
public final class Faults {
    /** The library names the line of a job that failed, which here is ours. */
    private static final Pattern STEP = Pattern.compile("^[^:/]+ at \\w+\\.java:\\d+ failed(?: on |: )");

    private Faults() {}

    /** The exit status: 2 for a misuse, and else 1. */
    public static int status(Throwable thrown) {
        return thrown instanceof IllegalArgumentException ? 2 : 1;
    }

    public static String message(Throwable thrown) {
        boolean own = thrown instanceof IllegalArgumentException || thrown instanceof WindrowException;
        String message = STEP.matcher(own ? String.valueOf(thrown.getMessage()) : thrown.toString())
                .replaceFirst("");
        for (ReadOption option : ReadOption.values()) {
            Matcher call = Pattern.compile(
                            "(?:FileOptions\\.defaults\\(\\)\\.)?\\b" + option.method() + "\\(([^()]*)\\)")
                    .matcher(message);
            message = call.replaceAll(found -> Matcher.quoteReplacement(flag(option, found.group(1))));
        }
        message = message.replaceAll("\\b([Cc])all --", "$1all it with --")
                .replace(" on the format", "")
                .replace("snakeCase() or column(component, name)", "it with --snake-case");
        if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
            message += " To give the command more memory, set JAVA_OPTS, for example to -Xmx8g.";
        }
        return "windrow: " + Display.harmless(Secrets.scrub(message));
    }

    private static String flag(ReadOption option, String argument) {
        boolean literal = argument.matches("\\d+|true|false|'.+'");
        return (option.flag() + " " + (literal ? argument.replace("\\\\", "\\") : option.label())).strip();
    }
}
