package dev.windrow.internal.output;

import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.storage.Locations;
import java.math.BigDecimal;
import java.util.Map;

/**
 * Tells which {@code name=value} directories are one partition. Writers spell a value differently: {@code a b} and
 * {@code a%20b}, or {@code 06} and {@code 6}. It serves one thread.
 */
public final class PartitionSpelling {
    private final Map<String, Kind> kinds;
    private final CellParser parser = CellParser.in(null);

    /** Takes the kind of each column by its name. Any other is text. */
    public PartitionSpelling(Map<String, Kind> kinds) {
        this.kinds = kinds;
    }

    /** The column of a directory's name. */
    static String column(String name) {
        return Locations.unescape(name.substring(0, Math.max(0, name.indexOf('='))));
    }

    /** One text for all spellings of some directories, each of which has a slash after it. */
    public String normal(String directories) {
        StringBuilder normal = new StringBuilder();
        for (String name : directories.split("/", -1)) {
            if (!name.isEmpty()) {
                String column = column(name);
                String text = Locations.unescape(name.substring(name.indexOf('=') + 1));
                normal.append(Locations.escape(column + "=" + value(kinds.getOrDefault(column, Kind.STRING), text)))
                        .append(' ');
            }
        }
        return normal.toString();
    }

    private String value(Kind kind, String text) {
        if (!kind.isNumber() && !kind.hasDate() && kind != Kind.BOOLEAN && kind != Kind.TIME && kind != Kind.UUID) {
            return text;
        }
        try {
            Object value = parser.parse(DataType.of(kind.isNumber() ? Kind.DECIMAL : kind), text);
            // Zero and minus zero are two values of a double.
            boolean minusZero = (kind == Kind.DOUBLE || kind == Kind.FLOAT) && text.matches("-[0.]+");
            return value == null || minusZero
                    ? text
                    : (value instanceof BigDecimal number ? number.stripTrailingZeros() : value).toString();
        } catch (BadValue e) {
            return text;
        }
    }
}
