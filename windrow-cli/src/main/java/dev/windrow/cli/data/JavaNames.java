package dev.windrow.cli.data;

import dev.windrow.internal.base.Display;
import dev.windrow.internal.base.Secrets;
import java.util.Locale;
import java.util.Set;

/** Makes Java's names and literals from any text. */
final class JavaNames {
    private static final int LONGEST = 60;

    /** The keywords, and the methods of {@code Object} that an accessor must not hide. */
    private static final Set<String> RESERVED =
            Set.of(("abstract assert boolean break byte case catch char class clone const"
                            + " continue default do double else enum extends false final finalize finally float for getClass goto"
                            + " hashCode if implements import instanceof int interface long native new notify notifyAll null"
                            + " package private protected public return short static strictfp super switch synchronized this"
                            + " throw throws toString transient true try void volatile wait while yield")
                    .split(" "));

    private JavaNames() {}

    /** Such as {@code orderId} for {@code Order ID}. */
    static String component(String column) {
        String name = camelCase(column, false);
        if (name.isEmpty() || Character.isDigit(name.codePointAt(0))) {
            return "column" + name;
        }
        return RESERVED.contains(name) ? name + "_" : name;
    }

    static String type(String text) {
        String name = camelCase(text, true);
        return name.isEmpty() || !Character.isUpperCase(name.codePointAt(0)) ? "Data" + name : name;
    }

    /** The name, or if that is taken the name and a number. It is then taken too, in any case. */
    static String unique(String name, Set<String> taken) {
        String free = name;
        for (int number = 2; !taken.add(free.toLowerCase(Locale.ROOT)); number++) {
            free = name + number;
        }
        return free;
    }

    private static String camelCase(String text, boolean capital) {
        StringBuilder name = new StringBuilder();
        for (String word : text.split("[^\\p{L}\\p{Nd}]+", -1)) {
            boolean shouted = word.equals(word.toUpperCase(Locale.ROOT));
            int[] letters =
                    word.codePoints().filter(Character::isJavaIdentifierPart).toArray();
            for (int i = 0; i < letters.length && name.length() < LONGEST; i++) {
                boolean upper = i == 0 && (capital || !name.isEmpty());
                name.appendCodePoint(
                        upper
                                ? Character.toUpperCase(letters[i])
                                : i == 0 || shouted ? Character.toLowerCase(letters[i]) : letters[i]);
            }
        }
        return name.toString();
    }

    static String path(String path) {
        return literal(Secrets.hide(path));
    }

    /** It can stand in a line comment too, since it has no line break and each of its backslashes begins an escape. */
    static String literal(String text) {
        return '"' + escaped(text, '"') + '"';
    }

    static String escaped(String text, char quote) {
        StringBuilder escaped = new StringBuilder();
        text.codePoints().mapToObj(Character::toString).forEach(character -> {
            if (character.equals("\\") || character.charAt(0) == quote) {
                escaped.append('\\').append(character);
            } else if (character.length() == 1 || Display.harmless(character).equals(character)) {
                escaped.append(Display.harmless(character));
            } else {
                character.chars().forEach(half -> escaped.append(Display.harmless(Character.toString(half))));
            }
        });
        return escaped.toString();
    }
}
