package dev.windrow.internal.parquet.write;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.FormatWriter;
import dev.windrow.internal.parquet.mapping.Schemas;
import dev.windrow.internal.parquet.mapping.Shape;
import dev.windrow.internal.parquet.metadata.Chunk;
import dev.windrow.internal.parquet.metadata.Footer;
import dev.windrow.internal.parquet.metadata.RandomInput;
import dev.windrow.internal.parquet.metadata.RowGroup;
import dev.windrow.internal.parquet.schema.Field;
import dev.windrow.internal.parquet.schema.Node;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes one whole file. It holds one row group, compressed, and what the footer will say of the others. */
public final class RowFileWriter<T> implements FormatWriter.RowWriter<T> {
    private static final long LARGEST_ROW_GROUP = 64 << 20;
    private static final int COPY_BYTES = 2 << 20;

    /** Whatever the allowance, a chunk gets room to be worth its entry in the footer. */
    private static final long LEAST_FOR_A_COLUMN = 8 << 10;

    private final OutputStream out;
    private final Field schema;
    private final List<Node> columns = new ArrayList<>();
    private final ChunkWriter[] chunks;
    private final Shredder shredder;
    private final PageWriter pageWriter;
    private final int mostRows;
    private final long mostBytes;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private long offset = Footer.MAGIC_SIZE;
    private int rows;

    /** The shape's members are the schema's fields in order: either was made from the other. */
    public RowFileWriter(Shape.Row shape, Schemas.Layout layout, WriteOptions options, OutputStream out, long allowance)
            throws IOException {
        this.out = out;
        schema = layout.schema();
        Node root = Node.of(schema);
        collectColumns(root);
        if (columns.isEmpty()) {
            throw new Failure(
                    "A Parquet file needs a column, and " + shape.type().getName() + " has no components.");
        }
        chunks = new ChunkWriter[columns.size()];
        shredder = new Shredders(chunks, layout.openDecimals()).of(shape, root);
        pageWriter = new PageWriter(options.codec());
        mostRows = options.rowGroupRows();
        mostBytes = Math.max(LEAST_FOR_A_COLUMN * chunks.length, Math.min(allowance, LARGEST_ROW_GROUP));
        Footer.writeMagic(out);
    }

    private void collectColumns(Node node) {
        if (node.form() == Node.Form.SCALAR) {
            columns.add(node);
        }
        node.children().forEach(this::collectColumns);
    }

    @Override
    public void write(T row) throws IOException {
        if (rows == 0) {
            Arrays.setAll(chunks, column -> new ChunkWriter(columns.get(column), pageWriter));
        }
        try {
            shredder.write(row, 0);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw Failure.of(e);
        }
        long bytes = 0;
        for (ChunkWriter chunk : chunks) {
            bytes += chunk.endRow();
        }
        if (++rows == mostRows || bytes >= mostBytes) {
            finishRowGroup();
        }
    }

    /** Appends a row group of another file that has the same schema, byte for byte. */
    void copy(RowGroup group, RandomInput file) throws IOException {
        finishRowGroup();
        long size = group.end() - group.start();
        byte[] buffer = new byte[(int) Math.min(size, COPY_BYTES)];
        for (long done = 0; done < size; done += buffer.length) {
            int count = (int) Math.min(size - done, buffer.length);
            file.read(group.start() + done, buffer, 0, count);
            out.write(buffer, 0, count);
        }
        rowGroups.add(group.moved(offset - group.start()));
        offset += size;
    }

    private void finishRowGroup() throws IOException {
        if (rows == 0) {
            return;
        }
        List<Chunk> written = new ArrayList<>();
        for (ChunkWriter writer : chunks) {
            Chunk chunk = writer.writeTo(out, offset);
            written.add(chunk);
            offset += chunk.size();
        }
        rowGroups.add(new RowGroup(rows, written));
        rows = 0;
    }

    @Override
    public void finish() throws IOException {
        finishRowGroup();
        new Footer(schema, rowGroups, Map.of()).write(out);
    }
}
