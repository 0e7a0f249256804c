package dev.windrow.internal.json;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.VectorParent;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.format.spelling.Digits;
import dev.windrow.internal.format.text.Utf8;
import dev.windrow.internal.format.text.Utf8Text;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/** Writes one object on each line, in UTF-8. Each value is followed by a comma, and {@link #close} takes back the last. */
final class JsonWriter implements OutputFormat.BatchWriter {
    /** JSON has no header and no options. */
    record JsonOutput() implements OutputFormat.Concatenated {
        @Override
        public BatchWriter open(OutputStream out, long allowance) {
            return new JsonWriter(out);
        }
    }

    private static final int FIRST_BYTES = 1 << 10;
    private static final int MOST_BYTES = 1 << 16;
    private static final int PIECE_CHARS = 8192;
    private static final long NULL_AND_COMMA = 0x2C6C6C756EL;

    /** For each struct, its names with their quotes and colons. */
    private final Map<DataType, byte[][]> names = new HashMap<>();

    private final ByteWriter bytes = new ByteWriter(FIRST_BYTES);
    private final Utf8Text utf8 = new Utf8Text();
    private final OutputStream out;

    private JsonWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(Batch batch) throws IOException, BadValue {
        byte[][] members = names(batch.type());
        for (int row = 0; row < batch.size(); row++) {
            object(members, batch, row);
            bytes.array()[bytes.position() - 1] = '\n';
            passOn();
        }
    }

    /** Only where no comma is to be taken back. */
    private void passOn() throws IOException {
        if (bytes.position() >= MOST_BYTES) {
            finish();
        }
    }

    @Override
    public void finish() throws IOException {
        out.write(bytes.array(), 0, bytes.position());
        bytes.position(0);
    }

    private byte[][] names(DataType struct) throws IOException {
        byte[][] known = names.get(struct);
        if (known == null) {
            known = new byte[struct.fields().size()][];
            for (int i = 0; i < known.length; i++) {
                ByteWriter name = new ByteWriter(16);
                JsonWriter spelling = new JsonWriter(name.asStream());
                spelling.key(struct.field(i).name());
                spelling.finish();
                known[i] = name.toByteArray();
            }
            names.put(struct, known);
        }
        return known;
    }

    private void object(byte[][] members, VectorParent fields, int row) throws IOException, BadValue {
        bytes.writeByte('{');
        for (int i = 0; i < members.length; i++) {
            bytes.writeBytes(members[i], 0, members[i].length);
            value(fields.child(i), row);
        }
        close('}', members.length);
    }

    private void close(char bracket, int values) {
        bytes.position(bytes.position() - Math.min(1, values));
        bytes.writeByte(bracket);
        bytes.writeByte(',');
    }

    private void value(Vector column, int row) throws IOException, BadValue {
        Kind kind = column.type().kind();
        if (column.isNull(row)) {
            bytes.writeLong(NULL_AND_COMMA);
            bytes.position(bytes.position() - 3);
        } else if (kind == Kind.STRING && column.form() == Vector.Form.BYTES) {
            bytes.writeByte('"');
            escape(utf8.of(column, row));
            close('"', 0);
        } else if (kind == Kind.STRUCT) {
            object(names(column.type()), column, column.starts[row]);
        } else if (kind.isNested()) {
            items(column, column.starts[row], column.lengths[row]);
        } else if (kind == Kind.STRING || kind == Kind.ANY || !print(column, row, kind.hasDate() ? 1 : 0)) {
            value(column.get(row));
        }
    }

    private boolean print(Vector column, int row, int quotes) {
        byte[] into = bytes.reserve(Digits.MOST_BYTES);
        into[bytes.position()] = '"';
        int end = Digits.print(column, row, into, bytes.position() + quotes);
        if (end == Digits.DECLINED) {
            return false;
        }
        into[end] = '"';
        into[end + quotes] = ',';
        bytes.position(end + quotes + 1);
        return true;
    }

    private void items(Vector column, int from, int count) throws IOException, BadValue {
        boolean list = column.type().kind() == Kind.LIST;
        bytes.writeByte(list ? '[' : '{');
        for (int entry = from; entry < from + count; entry++) {
            passOn();
            if (!list) {
                key(Objects.requireNonNull(column.child(0).get(entry)));
            }
            value(column.child(list ? 0 : 1), entry);
        }
        close(list ? ']' : '}', count);
    }

    private void key(Object key) throws IOException {
        String text = CellText.of(key);
        // Half of a surrogate pair can be escaped, but Jackson would not read it back in a name.
        Utf8.encode(text);
        string(text);
        bytes.array()[bytes.position() - 1] = ':';
    }

    private void value(@Nullable Object value) throws IOException {
        if (value instanceof String text) {
            string(text);
        } else if (value instanceof Double real) {
            number(NumberOutput.toString(real, true), Double.isFinite(real));
        } else if (value instanceof Float real) {
            number(NumberOutput.toString(real, true), Float.isFinite(real));
        } else if (value == null || value instanceof Boolean || value instanceof Number) {
            number(value == null ? "null" : CellText.of(value), true);
        } else if (value instanceof ArrayList<?> items) {
            bytes.writeByte('[');
            for (Object item : items) {
                passOn();
                value(item);
            }
            close(']', items.size());
        } else if (value instanceof LinkedHashMap<?, ?> members) {
            bytes.writeByte('{');
            for (Map.Entry<?, ?> member : members.entrySet()) {
                key(member.getKey());
                value(member.getValue());
            }
            close('}', members.size());
        } else {
            string(CellText.of(value));
        }
    }

    private void number(String text, boolean finite) throws IOException {
        if (finite) {
            ascii(text);
            bytes.writeByte(',');
        } else {
            string(text);
        }
    }

    /** Goes a piece at a time, so that a huge text is not copied whole. Half of a surrogate pair is escaped. */
    private void string(String text) throws IOException {
        bytes.writeByte('"');
        for (int from = 0; from < text.length(); ) {
            int to = from;
            for (int bound = Math.min(text.length(), from + PIECE_CHARS);
                    to < bound && !Character.isSurrogate(text.charAt(to)); ) {
                to++;
            }
            boolean pair = to < text.length() && Character.isSupplementaryCodePoint(text.codePointAt(to));
            if (to == from && !pair) {
                unicode(text.charAt(to++));
            } else {
                to += pair ? 2 : 0;
                escape(utf8.of(text.substring(from, to)));
            }
            passOn();
            from = to;
        }
        close('"', 0);
    }

    private void escape(Utf8Text text) {
        byte[] source = text.bytes;
        byte[] into = bytes.reserve(text.length + Long.BYTES);
        int at = bytes.position();
        for (int from = text.start, end = from + text.length; from < end; ) {
            long word = Bytes.word(source, from, end - from);
            // The zeros after the end count as special.
            int count = Long.numberOfTrailingZeros(JsonBytes.special(word)) >>> 3;
            Bytes.setLong(into, at, word);
            at += count;
            from += count;
            if (count < Long.BYTES && from < end) {
                bytes.position(at);
                escape((char) source[from++]);
                into = bytes.reserve(end - from + Long.BYTES);
                at = bytes.position();
            }
        }
        bytes.position(at);
    }

    private void escape(char special) {
        int index = JsonBytes.ESCAPED.indexOf(special);
        if (index < 0) {
            unicode(special);
        } else {
            bytes.writeByte('\\');
            bytes.writeByte(JsonBytes.ESCAPES.charAt(index));
        }
    }

    private void unicode(char character) {
        ascii("\\u".concat(HexFormat.of().withUpperCase().toHexDigits(character)));
    }

    private void ascii(String text) {
        bytes.writeBytes(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
    }
}
