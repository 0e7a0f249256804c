package dev.windrow.internal.schema;

import dev.windrow.internal.base.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A value that cannot be read or written. The message has the cause and a remedy that suits any format. It is
 * immutable, and on its way out of a row it is copied with the path that leads to it.
 */
public final class BadValue extends Exception {
    private static final long serialVersionUID = 1L;
    private static final int MOST_SHOWN = 60;
    private static final int LONGEST_PATH = 200;

    /** What is wrong, for a format that has options to offer. */
    public enum Fault {
        NO_VALUE,
        NOT_A_VALUE,
        DOES_NOT_FIT,
        DECIMAL_MARK,
        DATE_ORDER,
        DATE_PATTERN,
        TIME_ZONE;

        /** The sentence that offers the option which every text format has for it, if there is one. */
        public String option() {
            String option = switch (this) {
                case DECIMAL_MARK -> "decimalPoint() or decimalComma()";
                case DATE_ORDER -> "dayFirst() or monthFirst()";
                case DATE_PATTERN -> "datePattern(...)";
                case TIME_ZONE -> "timeZone(...)";
                case NO_VALUE, NOT_A_VALUE, DOES_NOT_FIT -> "";
            };
            return option.isEmpty() ? "" : " Or call " + option + " on the format.";
        }
    }

    private final Fault fault;
    private final boolean ofDialect;
    private final String path;

    /** Takes the cause and the remedy, in whole sentences. */
    public BadValue(String reason) {
        this(reason, Fault.NOT_A_VALUE);
    }

    public BadValue(String reason, Fault fault) {
        this(reason, fault, false);
    }

    public BadValue(String reason, Fault fault, boolean ofDialect) {
        this(reason, fault, ofDialect, "", null);
    }

    /** For a value that the user's own code refused. */
    public BadValue(String reason, Throwable thrown) {
        this(reason, Fault.NOT_A_VALUE, false, "", thrown);
    }

    private BadValue(String reason, Fault fault, boolean ofDialect, String path, @Nullable Throwable cause) {
        super(reason, cause, false, false);
        this.fault = fault;
        this.ofDialect = ofDialect;
        this.path = path;
    }

    /** For a null in a field that is required. */
    public static BadValue noValue(Kind kind) {
        return new BadValue(
                "There is no value, and the type " + kind.label() + " cannot be null. Fill it in, or declare"
                        + " the component as a boxed type or an Optional.",
                Fault.NO_VALUE);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public Fault fault() {
        return fault;
    }

    /** Whether the value puts the reading of the whole file in doubt, so that diverting its row is no remedy. */
    public boolean ofDialect() {
        return ofDialect;
    }

    /** Such as {@code stops[2].code}, or empty. */
    public String path() {
        return path.startsWith(".") ? path.substring(1) : path;
    }

    /** Adds a format's own advice to the end of the reason. */
    public BadValue withAdvice(String advice) {
        return new BadValue(reason() + advice, fault, ofDialect, path, getCause());
    }

    public BadValue inField(String name) {
        return inside("." + name);
    }

    public BadValue inItem(int index) {
        return inside("[" + index + "]");
    }

    public BadValue inEntry(String key) {
        return inside("[" + show(key) + "]");
    }

    private BadValue inside(String step) {
        return path.length() < LONGEST_PATH ? new BadValue(reason(), fault, ofDialect, step + path, getCause()) : this;
    }

    /** The failure of a job that cannot go on, such as {@code Cannot write Trip.stops[2].code: ...}. */
    public Failure toFailure(String action, DataType row) {
        return new Failure("Cannot " + action + " " + row.name() + path + ": " + reason(), getCause());
    }

    /** Input as a message shows it: in quotes, short, and without control characters. */
    public static String show(String text) {
        StringBuilder shown = new StringBuilder("\"");
        for (int i = 0; i < Math.min(text.length(), MOST_SHOWN); i++) {
            char next = text.charAt(i);
            if (Character.isISOControl(next)) {
                shown.append(String.format("\\u%04x", (int) next));
            } else {
                shown.append(next);
            }
        }
        if (Character.isHighSurrogate(shown.charAt(shown.length() - 1))) {
            shown.setLength(shown.length() - 1);
        }
        return shown.append(text.length() > MOST_SHOWN ? "...\"" : "\"").toString();
    }
}
