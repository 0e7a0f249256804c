package dev.windrow.internal.format.csv;

import dev.windrow.internal.format.cell.BadCell;
import dev.windrow.internal.format.cell.CellKind;
import dev.windrow.internal.format.cell.CellParser;
import dev.windrow.internal.format.cell.CellType;
import dev.windrow.internal.format.cell.RepeatedStrings;
import dev.windrow.internal.format.cell.RowSlots;
import dev.windrow.internal.format.cell.UsualNumbers;
import dev.windrow.internal.format.cell.UsualValues;
import org.jspecify.annotations.Nullable;

/** Puts the cells of one column into their component's slot. */
final class Column {
    /** How a cell in the usual spelling is read. */
    private enum Shortcut {
        LONG,
        INT,
        DOUBLE,
        STRING,
        OTHER,
        NONE
    }

    private final int component;
    private final CellType type;
    private final Shortcut shortcut;
    private final String[] nullValues;
    private final boolean padded;
    private final RowSlots slots;
    private final CellParser parser;
    private final RepeatedStrings strings = new RepeatedStrings();

    Column(int component, CsvSettings settings, boolean padded, RowSlots slots, CellParser parser) {
        this.component = component;
        this.type = settings.cellTypes().get(component);
        this.nullValues = settings.nullValues().toArray(new String[0]);
        this.padded = padded;
        this.slots = slots;
        this.parser = parser;
        this.shortcut = settings.notation().agreesWithUsual(type.kind())
                ? shortcut(settings.shape().components().get(component).type())
                : Shortcut.NONE;
    }

    private static Shortcut shortcut(Class<?> declared) {
        if (declared == long.class) {
            return Shortcut.LONG;
        } else if (declared == int.class) {
            return Shortcut.INT;
        } else if (declared == double.class) {
            return Shortcut.DOUBLE;
        }
        return declared == String.class ? Shortcut.STRING : Shortcut.OTHER;
    }

    /** Whether quotes with nothing between them are a value here, and not just a way to leave a cell empty. */
    boolean holdsEmpty() {
        return type.kind().isText() || type.kind() == CellKind.BYTES;
    }

    /** Reads a cell that has content and neither starts nor ends with a space, or declines. */
    boolean readUsual(char[] text, int from, int to) throws BadCell {
        if (nullValues.length > 0 && namesNull(text, from, to)) {
            return false;
        }
        if (shortcut == Shortcut.LONG || shortcut == Shortcut.INT) {
            long value = UsualNumbers.whole(text, from, to);
            slots.setWhole(component, value);
            return value == (int) value || (shortcut == Shortcut.LONG && value != UsualNumbers.DECLINED);
        } else if (shortcut == Shortcut.STRING) {
            slots.setReference(component, strings.get(text, from, to));
            return text[from] != '\\';
        } else if (shortcut == Shortcut.DOUBLE) {
            double value = UsualNumbers.real(text, from, to);
            if (Double.isNaN(value)) {
                return false;
            }
            slots.setReal(component, value);
            parser.noteFraction(text, from, to);
            return true;
        }
        return shortcut == Shortcut.OTHER && readOther(text, from, to);
    }

    private boolean readOther(char[] text, int from, int to) throws BadCell {
        Object value = usualValue(text, from, to);
        if (value != null) {
            slots.set(component, type.primitive(), type.wrap(value));
        }
        return value != null;
    }

    private @Nullable Object usualValue(char[] text, int from, int to) throws BadCell {
        CellKind kind = type.kind();
        Object value = kind == CellKind.ENUM
                ? type.constants().get(strings.get(text, from, to))
                : UsualValues.parse(kind, text, from, to);
        if (value != null && kind.isFractional()) {
            parser.noteFraction(text, from, to);
        }
        return value;
    }

    /** Reads any cell. */
    void read(char[] text, int from, int to, boolean quoted) throws BadCell {
        slots.set(component, type.primitive(), type.wrap(value(text, from, to, quoted)));
    }

    private @Nullable Object value(char[] text, int start, int end, boolean quoted) throws BadCell {
        int from = start;
        int to = end;
        boolean isText = type.kind().isText();
        if (!isText || (padded && !quoted)) {
            while (from < to && text[from] == ' ') {
                from++;
            }
            while (to > from && text[to - 1] == ' ') {
                to--;
            }
        }
        if (!(quoted && holdsEmpty())
                && (from == to || UsualValues.spells(CsvSettings.NULL, text, from, to) || namesNull(text, from, to))) {
            return null;
        }
        if (type.kind() == CellKind.STRING) {
            return strings.get(text, from, to);
        }
        Object usual = from == to || shortcut == Shortcut.NONE ? null : usualValue(text, from, to);
        return usual != null ? usual : parser.parse(type, new String(text, from, to - from));
    }

    private boolean namesNull(char[] text, int from, int to) {
        for (String value : nullValues) {
            if (UsualValues.spells(value, text, from, to)) {
                return true;
            }
        }
        return false;
    }
}
