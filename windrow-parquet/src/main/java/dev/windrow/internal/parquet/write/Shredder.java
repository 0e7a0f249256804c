package dev.windrow.internal.parquet.write;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.parquet.schema.ParquetField.Repetition;
import dev.windrow.internal.parquet.schema.SchemaNode;
import dev.windrow.internal.schema.BadValue;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Takes a vector apart into entries of the columns beneath one node. A vector's children are the node's, in order. */
final class Shredder {
    private final SchemaNode node;
    private final int endColumn;
    private final ChunkWriter[] chunks;
    private final Shredder[] children;
    private final ValueEncoder encoder;

    /** Takes the array that holds the current row group's chunks. */
    Shredder(SchemaNode node, ChunkWriter[] chunks, Set<String> openDecimals) {
        this.node = node;
        this.endColumn = node.endColumn();
        this.chunks = chunks;
        List<SchemaNode> parts =
                node.form() == SchemaNode.Form.MAP ? node.element().children() : node.children();
        children = new Shredder[parts.size()];
        for (int i = 0; i < children.length; i++) {
            children[i] = new Shredder(parts.get(i), chunks, openDecimals);
        }
        encoder = new ValueEncoder(node, openDecimals.contains(node.path()));
    }

    /** Writes some rows of a top-level column. */
    void writeRows(Vector in, int from, int to) throws IOException, BadValue {
        if (children.length == 0
                && ((in.nulls == null && in.form() != Vector.Form.NULLS)
                        || node.field().repetition() == Repetition.OPTIONAL)) {
            ChunkWriter chunk = chunks[node.column()];
            for (int start = from; start < to; ) {
                int end = encoder.writeRows(in, start, Math.min(to, start + chunk.room()), chunk);
                chunk.addRows(in, start, end);
                chunk.endRow();
                start = end;
            }
            return;
        }
        for (int row = from; row < to; row++) {
            write(in, row, 0);
            for (int column = node.column(); column < endColumn; column++) {
                chunks[column].endRow();
            }
        }
    }

    /** Takes the repetition level of the value's first entry in each column. */
    private void write(Vector in, int index, int repetition) throws BadValue {
        if (in.isNull(index) || (node.form() == SchemaNode.Form.STRUCT && in.lengths[index] == 0)) {
            if (node.field().repetition() != Repetition.OPTIONAL) {
                throw encoder.refusal("null", "Leave it out, or give it a value.");
            }
            writeAbsent(node.definition() - 1, repetition);
        } else if (children.length > 0) {
            writeNested(in, in.starts[index], in.lengths[index], repetition);
        } else {
            ChunkWriter chunk = chunks[node.column()];
            chunk.addLevels(node.definition(), repetition);
            encoder.write(in, index, chunk);
        }
    }

    private void writeNested(Vector in, int start, int length, int repetition) throws BadValue {
        if (length == 0) {
            writeAbsent(node.definition(), repetition);
        }
        for (int entry = start; entry < start + length; entry++) {
            for (int i = 0; i < children.length; i++) {
                children[i].write(in.child(i), entry, entry == start ? repetition : node.repetition());
            }
        }
    }

    private void writeAbsent(int definition, int repetition) {
        for (int column = node.column(); column < endColumn; column++) {
            chunks[column].addLevels(definition, repetition);
        }
    }
}
