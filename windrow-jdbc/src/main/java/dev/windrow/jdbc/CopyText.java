package dev.windrow.jdbc;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rows of texts as the bytes that PostgreSQL's {@code COPY} reads: UTF-8, with a tab between cells, a line feed after
 * each row, {@code \N} for null, and a backslash before what would be taken for one of these.
 */
final class CopyText {
    private static final String SPECIAL = "\\\t\n\r";
    private static final String ESCAPED = "\\tnr";

    private final StringBuilder text = new StringBuilder();

    /** Adds a cell. The last of a row ends its line. */
    void add(@Nullable String cell, boolean last) {
        if (cell == null) {
            text.append("\\N");
        } else if (isPlain(cell)) {
            text.append(cell);
        } else {
            cell.codePoints().forEach(this::escape);
        }
        text.append(last ? '\n' : '\t');
    }

    void add(List<@Nullable String> row) {
        for (int i = 0; i < row.size(); i++) {
            add(row.get(i), i + 1 == row.size());
        }
    }

    void add(long number, boolean last) {
        text.append(number).append(last ? '\n' : '\t');
    }

    private static boolean isPlain(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            char next = cell.charAt(i);
            if (next <= '\r' || next == '\\' || Character.isSurrogate(next)) {
                return false;
            }
        }
        return true;
    }

    private void escape(int codePoint) {
        int special = SPECIAL.indexOf(codePoint);
        if (Character.getType(codePoint) == Character.SURROGATE) {
            throw new IllegalArgumentException(
                    "The text has half of a surrogate pair, which UTF-8 cannot hold. Repair it.");
        } else if (special >= 0) {
            text.append('\\').append(ESCAPED.charAt(special));
        } else {
            text.appendCodePoint(codePoint);
        }
    }

    int length() {
        return text.length();
    }

    /** Gives the rows so far, and forgets them. */
    byte[] take() {
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        text.setLength(0);
        return bytes;
    }

    static List<@Nullable String[]> parse(byte[] bytes) {
        List<@Nullable String[]> rows = new ArrayList<>();
        new String(bytes, StandardCharsets.UTF_8).lines().forEach(line -> {
            @Nullable String[] cells = line.split("\t", -1);
            for (int i = 0; i < cells.length; i++) {
                String cell = Objects.requireNonNull(cells[i]);
                cells[i] = cell.equals("\\N") ? null : cell.indexOf('\\') < 0 ? cell : unescape(cell);
            }
            rows.add(cells);
        });
        return rows;
    }

    private static String unescape(String cell) {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < cell.length(); i++) {
            char next = cell.charAt(i);
            plain.append(next == '\\' ? SPECIAL.charAt(ESCAPED.indexOf(cell.charAt(++i))) : next);
        }
        return plain.toString();
    }
}
