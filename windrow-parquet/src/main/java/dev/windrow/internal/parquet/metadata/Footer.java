package dev.windrow.internal.parquet.metadata;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.parquet.schema.Field;
import dev.windrow.internal.parquet.schema.Node;
import dev.windrow.internal.parquet.schema.Physical;
import dev.windrow.internal.parquet.wire.Damage;
import dev.windrow.internal.parquet.wire.Input;
import dev.windrow.internal.parquet.wire.Struct;
import dev.windrow.internal.parquet.wire.ThriftReader;
import dev.windrow.internal.parquet.wire.ThriftWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The end of a file, which describes all of it. A file is: PAR1, the row groups, the footer, its length, PAR1. */
public record Footer(Field schema, List<RowGroup> rowGroups, Map<String, String> properties) {
    /** The size of the mark at each end of a file. */
    public static final int MAGIC_SIZE = 4;

    private static final int MAGIC = 'P' | 'A' << 8 | 'R' << 16 | '1' << 24;
    private static final int ENCRYPTED_MAGIC = 'P' | 'A' << 8 | 'R' << 16 | 'E' << 24;
    private static final int TAIL_SIZE = Integer.BYTES + MAGIC_SIZE;

    private static final int VERSION = 1;
    private static final int SCHEMA = 2;
    private static final int ROWS = 3;
    private static final int ROW_GROUPS = 4;
    private static final int PROPERTIES = 5;
    private static final int CREATED_BY = 6;
    private static final int COLUMN_ORDERS = 7;

    public long rows() {
        long rows = 0;
        for (RowGroup group : rowGroups) {
            rows += group.rows();
        }
        return rows;
    }

    /** Reads a file's footer, and checks that it agrees with itself and with the size of the file. */
    public static Footer read(RandomInput file) throws IOException {
        byte[] tail = new byte[TAIL_SIZE];
        if (file.size() >= MAGIC_SIZE + TAIL_SIZE) {
            file.read(file.size() - TAIL_SIZE, tail, 0, TAIL_SIZE);
        }
        int magic = Bytes.getInt(tail, Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw Damage.unsupported("encryption");
        } else if (magic != MAGIC) {
            throw new Failure("This is not a Parquet file, or it is cut short: it does not end in PAR1."
                    + " Check the path and the format, or copy the file again.");
        }
        int length = Bytes.getInt(tail, 0);
        long start = file.size() - TAIL_SIZE - length;
        Damage.check(length > 0 && start >= MAGIC_SIZE, "its footer is larger than the file");
        byte[] bytes = new byte[Damage.checkFits(length, "a footer")];
        file.read(start, bytes, 0, length);
        Struct struct = ThriftReader.read(new Input(bytes, 0, length), ROW_GROUPS, RowGroup::read);
        Footer footer = new Footer(
                SchemaElements.read(struct.list(SCHEMA, Struct.class)),
                List.copyOf(struct.list(ROW_GROUPS, RowGroup.class)),
                readProperties(struct, PROPERTIES));
        // Early versions of the Rust writer left the total at 0.
        Damage.check(struct.size(ROWS) == footer.rows() || struct.size(ROWS) == 0, "its row counts disagree");
        footer.checkRowGroups(start);
        return footer;
    }

    private void checkRowGroups(long dataEnd) {
        int columns = Node.of(schema).endColumn();
        for (RowGroup group : rowGroups) {
            Damage.check(group.chunks().size() == columns, "a row group does not have the schema's columns");
            Damage.check(group.rows() == 0 || group.end() <= dataEnd, "a row group lies outside the file");
        }
    }

    static Map<String, String> readProperties(Struct struct, int field) {
        Map<String, String> properties = new HashMap<>();
        for (Struct property : struct.list(field, Struct.class)) {
            properties.put(property.text(1), property.has(2) ? property.text(2) : "");
        }
        return properties;
    }

    static List<Struct> writeProperties(Map<String, String> properties) {
        List<Struct> structs = new ArrayList<>();
        for (Map.Entry<String, String> property : new TreeMap<>(properties).entrySet()) {
            structs.add(new Struct().with(1, property.getKey()).with(2, property.getValue()));
        }
        return structs;
    }

    /** Starts a file. */
    public static void writeMagic(OutputStream out) throws IOException {
        ByteWriter bytes = new ByteWriter(MAGIC_SIZE);
        bytes.writeInt(MAGIC);
        out.write(bytes.array());
    }

    /** Ends a file. */
    public void write(OutputStream out) throws IOException {
        List<List<String>> paths = new ArrayList<>();
        collectPaths(schema, List.of(), paths);
        // A struct is far larger than its bytes, so each is made only as it is written.
        List<Struct> groups = new AbstractList<>() {
            @Override
            public Struct get(int index) {
                return rowGroups.get(index).write(paths);
            }

            @Override
            public int size() {
                return rowGroups.size();
            }
        };
        Struct orderOfType = new Struct().with(1, new Struct());
        Struct struct = new Struct()
                .with(VERSION, 1)
                .with(SCHEMA, SchemaElements.write(schema))
                .with(ROWS, rows())
                .with(ROW_GROUPS, groups)
                .with(PROPERTIES, writeProperties(properties))
                .with(CREATED_BY, "windrow version 0.1.0")
                .with(COLUMN_ORDERS, Collections.nCopies(paths.size(), orderOfType));
        ByteWriter bytes = new ByteWriter(4096);
        ThriftWriter.write(struct, bytes);
        bytes.writeInt(bytes.position());
        bytes.writeInt(MAGIC);
        out.write(bytes.array(), 0, bytes.position());
    }

    private static void collectPaths(Field group, List<String> prefix, List<List<String>> paths) {
        for (Field field : group.children()) {
            List<String> path = new ArrayList<>(prefix);
            path.add(field.name());
            if (field.physical() == Physical.GROUP) {
                collectPaths(field, path, paths);
            } else {
                paths.add(path);
            }
        }
    }
}
