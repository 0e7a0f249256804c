package dev.windrow.internal.parquet.wire;

import dev.windrow.internal.codec.ByteWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes the compact protocol. */
public final class ThriftWriter {
    private ThriftWriter() {}

    public static void write(Struct struct, ByteWriter out) {
        int last = 0;
        for (int field = 1; field < struct.end(); field++) {
            Object value = struct.get(field);
            if (value == null) {
                continue;
            }
            if (field - last < 16) {
                out.writeByte((field - last) << 4 | typeOf(value));
            } else {
                out.writeByte(typeOf(value));
                writeZigzag(field, out);
            }
            if (!(value instanceof Boolean)) {
                writeValue(value, out);
            }
            last = field;
        }
        out.writeByte(ThriftTypes.STOP);
    }

    private static int typeOf(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? ThriftTypes.TRUE : ThriftTypes.FALSE;
        } else if (value instanceof Byte) {
            return ThriftTypes.BYTE;
        } else if (value instanceof Number) {
            return value instanceof Long ? ThriftTypes.LONG : ThriftTypes.INT;
        } else if (value instanceof List) {
            return ThriftTypes.LIST;
        }
        return value instanceof Struct ? ThriftTypes.STRUCT : ThriftTypes.BINARY;
    }

    private static void writeValue(Object value, ByteWriter out) {
        if (value instanceof Byte number) {
            out.writeByte(number);
        } else if (value instanceof Number number) {
            writeZigzag(number.longValue(), out);
        } else if (value instanceof List<?> list) {
            writeList(list, out);
        } else if (value instanceof Struct struct) {
            write(struct, out);
        } else {
            byte[] bytes = value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
            out.writeSize(bytes.length);
            out.writeBytes(bytes, 0, bytes.length);
        }
    }

    /** The only lists of the format that may be empty hold structs. */
    private static void writeList(List<?> list, ByteWriter out) {
        int type = list.isEmpty() ? ThriftTypes.STRUCT : typeOf(list.get(0));
        out.writeByte(Math.min(list.size(), ThriftTypes.LONG_LIST) << 4 | type);
        if (list.size() >= ThriftTypes.LONG_LIST) {
            out.writeSize(list.size());
        }
        for (Object element : list) {
            writeValue(element, out);
        }
    }

    private static void writeZigzag(long value, ByteWriter out) {
        long rest = (value << 1) ^ (value >> 63);
        while ((rest & ~0x7FL) != 0) {
            out.writeByte((int) rest | 0x80);
            rest >>>= 7;
        }
        out.writeByte((int) rest);
    }
}
