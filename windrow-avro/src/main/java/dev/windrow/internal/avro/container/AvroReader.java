package dev.windrow.internal.avro.container;

import dev.windrow.internal.avro.container.BlockReader.Block;
import dev.windrow.internal.avro.schema.AvroType;
import dev.windrow.internal.avro.schema.SchemaParser;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills batches from the blocks of a range. Damage stops the job, after the rows before it. */
final class AvroReader extends BatchReader.RowByRow {
    /** The batch's rows from {@code start} on are those of one block, after {@code before} others. */
    private record Stretch(int start, long offset, long before) {}

    private final String file;
    private final BlockReader blocks;
    private final AvroHeader header;
    private final RowCoding.Rows rows;
    private final List<Stretch> stretches = new ArrayList<>();
    private @Nullable Block block;
    private long done;

    private AvroReader(String file, BlockReader blocks, AvroHeader header, Block first, RowCoding.Rows rows) {
        super(rows.batch());
        this.file = file;
        this.blocks = blocks;
        this.header = header;
        this.block = first;
        this.rows = rows;
    }

    static BatchReader open(InputFile file, long start, long end, RowCoding coding, DataType wanted)
            throws IOException {
        BlockReader blocks = new BlockReader(file, end);
        BatchReader reader = null;
        try {
            AvroHeader header = blocks.open(start);
            AvroType written = SchemaParser.parse(header.schema());
            Block first = blocks.next(header);
            // A part with no rows is skipped, whatever its fields.
            if (first == null) {
                return BatchReader.empty();
            }
            RowCoding.Rows rows =
                    coding.open(written, header, wanted, file.directoryValues().keySet());
            reader = new AvroReader(file.name(), blocks, header, first, rows);
            return reader;
        } catch (Failure e) {
            throw e.reading(file.name());
        } finally {
            if (reader == null) {
                blocks.close();
            }
        }
    }

    @Override
    protected void fill(Batch batch) throws IOException {
        stretches.clear();
        long room = Batch.BYTES;
        while (block != null && room > 0 && !batch.isFull()) {
            if (done < block.rows()) {
                room -= decode(block, batch, room);
                if (done == block.rows() && room <= 0) {
                    // Later steps need the room for their own copies of a large row.
                    block = block.spent();
                }
            } else {
                // Two blocks of a large row each should not be held at once.
                block = null;
                block = blocks.next(header);
                done = 0;
            }
        }
    }

    /** Adds rows of one block, and returns their weight. */
    private long decode(Block from, Batch batch, long room) {
        stretches.add(new Stretch(batch.size(), from.offset(), done));
        BlockDecoder in = from.content();
        int row = batch.size();
        try {
            long before = in.weight();
            while (done < from.rows() && row < batch.capacity() && in.weight() - before < room) {
                rows.decode(in, row);
                if (++done == from.rows()) {
                    in.expectEnd();
                }
                row++;
            }
            return in.weight() - before;
        } catch (IOException e) {
            throw BlockDecoder.damage(e).reading(file + ", " + place(row));
        } catch (Failure e) {
            throw e.reading(file + ", " + place(row));
        } finally {
            batch.setSize(row);
        }
    }

    @Override
    public String place(int row) {
        int index = stretches.size() - 1;
        while (stretches.get(index).start() > row) {
            index--;
        }
        Stretch stretch = stretches.get(index);
        return "row " + (stretch.before() + row - stretch.start() + 1) + " of " + BlockReader.place(stretch.offset());
    }

    @Override
    public void close() throws IOException {
        blocks.close();
    }
}
