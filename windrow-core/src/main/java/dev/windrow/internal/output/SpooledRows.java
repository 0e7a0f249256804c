package dev.windrow.internal.output;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a spool as bytes. A row is {@link #OBJECT} and the coder's bytes or, if it came as columns, {@link #NESTED}
 * and a cell for each, so that it goes back into columns. A cell is a tag and what that tag says.
 */
final class SpooledRows {
    private static final int NULL = 0;
    private static final int OBJECT = 1;

    /** In a cell, how many items it has, and a cell for each field of each. */
    private static final int NESTED = 2;

    private static final int TEXT = 3;
    private static final int WORD = 4;

    /** With the scale added, a decimal or a time as a long. */
    private static final int SCALED = 5;

    /** A directory's rows may come a few at a time, and emptying a batch costs as much as it has room for. */
    private static final int BATCH_ROWS = 256;

    private final DataType schema;
    private final Coder coder;
    private final ByteReader in = new ByteReader();
    private @Nullable Batch batch;
    private int length;

    SpooledRows(DataType schema, Coder coder) {
        this.schema = schema;
        this.coder = coder;
    }

    void write(@Nullable Object row, ByteWriter out) {
        out.writeByte(OBJECT);
        coder.write(row, out);
    }

    /** Takes a batch that {@link RowColumns} made. */
    void write(Batch rows, int row, ByteWriter out) {
        out.writeByte(NESTED);
        for (int field = 0, fields = schema.fields().size(); field < fields; field++) {
            writeCell(rows.column(field), row, out);
        }
    }

    private void writeCell(Vector column, int row, ByteWriter out) {
        if (column.isNull(row)) {
            out.writeByte(NULL);
        } else if (column.form() == Form.LONGS) {
            int scale = column.type().scale();
            out.writeByte(scale == DataType.OPEN ? WORD : SCALED + scale);
            out.writeLong(column.longs[row]);
        } else if (column.form() == Form.BYTES) {
            out.writeByte(TEXT);
            out.writeSize(column.lengths[row]);
            out.writeBytes(column.bytes, column.starts[row], column.lengths[row]);
        } else {
            NoInline.run(() -> writeOther(column, row, out));
        }
    }

    private void writeOther(Vector column, int row, ByteWriter out) {
        if (column.form() == Form.OBJECTS) {
            write(column.objects[row], out);
            return;
        }
        out.writeByte(NESTED);
        out.writeSize(column.lengths[row]);
        for (int item = 0; item < column.lengths[row]; item++) {
            for (int field = 0; field < column.type().fields().size(); field++) {
                writeCell(column.child(field), column.starts[row] + item, out);
            }
        }
    }

    /** Turns to the first so many bytes of an array, of which the caller should let go. */
    void start(byte[] rows, int end) {
        in.reset(rows, 0);
        length = end;
    }

    /** Writes all those rows. */
    void copyTo(RowFile file) throws IOException {
        while (in.position() < length) {
            if (in.array()[in.position()] == NESTED) {
                file.rows().writeBatch(NoInline.get(this::readBatch));
                continue;
            }
            in.readByte();
            Object row = coder.read(in);
            if (in.position() == length) {
                // A large row's bytes must go before the format makes its own copies.
                start(new byte[0], 0);
            }
            file.write(row);
        }
    }

    private Batch readBatch() {
        Batch rows = batch != null ? batch : Batch.flat(schema, Math.min(BATCH_ROWS, Batch.capacityFor(schema)));
        batch = rows;
        NoInline.run(rows::reset);
        int end = (int) Math.min(length, (long) in.position() + Batch.BYTES);
        while (!rows.isFull() && in.position() < end && in.array()[in.position()] == NESTED) {
            readRow(rows);
        }
        return rows;
    }

    private void readRow(Batch rows) {
        in.readByte();
        for (int field = 0, fields = schema.fields().size(); field < fields; field++) {
            readCell(rows.column(field), rows.size());
        }
        rows.setSize(rows.size() + 1);
    }

    private void readCell(Vector column, int row) {
        int tag = in.readByte();
        if (tag == WORD) {
            column.longs[row] = in.readLong();
        } else if (tag >= SCALED) {
            column.setScaled(row, in.readLong(), tag - SCALED);
        } else if (tag == TEXT) {
            int size = in.readSize();
            column.setText(row, in.array(), in.position(), size);
            in.skip(size);
        } else if (tag == NULL) {
            column.setNull(row);
        } else {
            NoInline.run(() -> readOther(tag, column, row));
        }
    }

    private void readOther(int tag, Vector column, int row) {
        if (tag == OBJECT) {
            column.set(row, Objects.requireNonNull(coder.read(in)));
            return;
        }
        for (int left = in.readSize(); left > 0; left--) {
            int item = column.append(row);
            for (int field = 0; field < column.type().fields().size(); field++) {
                readCell(column.child(field), item);
            }
        }
    }
}
