package dev.windrow.internal.parquet.write;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.parquet.schema.ParquetField.Repetition;
import dev.windrow.internal.parquet.schema.SchemaNode;
import dev.windrow.internal.schema.BadValue;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Takes a vector apart into entries of the columns beneath one node, a batch at a time. A vector's children are the
 * node's, in order. Each entry has a slot, which is its index in the vector or, if a value further up is null or empty,
 * the complement of its definition level.
 */
final class Shredder {
    private final SchemaNode node;
    private final ChunkWriter[] chunks;
    private final Shredder[] children;
    private final ValueEncoder encoder;

    /** Takes the array that holds the current row group's chunks. */
    Shredder(SchemaNode node, ChunkWriter[] chunks, Set<String> openDecimals) {
        this.node = node;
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
                int end = writeFlat(in, start, Math.min(to, start + chunk.room()), chunk);
                chunk.endRow();
                start = end;
            }
            return;
        }
        int[] slots = new int[to - from];
        for (int row = from; row < to; row++) {
            slots[row - from] = row;
        }
        writeApart(in, slots, new short[slots.length]);
    }

    /** Gives the row at which it ended, or the page was full. */
    private int writeFlat(Vector in, int from, int to, ChunkWriter chunk) throws BadValue {
        int end = NoInline.get(() -> encoder.writeRows(in, from, to, chunk));
        NoInline.run(() -> chunk.addRows(in, from, end));
        return end;
    }

    /** The JIT would inline the recursion. */
    private void writeApart(Vector in, int[] slots, short[] repetitions) throws IOException, BadValue {
        try {
            NoInline.get(() -> {
                write(in, slots, repetitions);
                return in;
            });
        } catch (IOException | BadValue | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private void write(Vector in, int[] given, short[] repetitions) throws IOException, BadValue {
        int[] slots =
                in.nulls == null && in.form() != Vector.Form.NULLS ? given : NoInline.get(() -> withNulls(in, given));
        if (children.length == 0) {
            writeColumn(in, slots, repetitions, chunks[node.column()]);
        } else if (node.form() == SchemaNode.Form.STRUCT) {
            writeChildren(in, NoInline.get(() -> fields(in, slots)), repetitions);
        } else {
            int count = NoInline.get(() -> countItems(in, slots));
            int[] items = new int[count];
            short[] levels = new short[count];
            NoInline.run(() -> spread(in, slots, repetitions, items, levels));
            writeChildren(in, items, levels);
        }
    }

    private void writeChildren(Vector in, int[] slots, short[] repetitions) throws IOException, BadValue {
        for (int i = 0; i < children.length; i++) {
            children[i].writeApart(in.child(i), slots, repetitions);
        }
    }

    private int[] withNulls(Vector in, int[] given) {
        int[] slots = new int[given.length];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = given[i] >= 0 && in.isNull(given[i]) ? nullSlot() : given[i];
        }
        return slots;
    }

    private int nullSlot() {
        if (node.field().repetition() != Repetition.OPTIONAL) {
            throw encoder.refusal("null", "Leave it out, or give it a value.");
        }
        return ~(node.definition() - 1);
    }

    private int[] fields(Vector structs, int[] slots) {
        int[] fields = new int[slots.length];
        for (int i = 0; i < slots.length; i++) {
            int slot = slots[i];
            fields[i] = slot < 0 ? slot : structs.lengths[slot] == 0 ? nullSlot() : structs.starts[slot];
        }
        return fields;
    }

    /** A list that is null or empty keeps its one entry. */
    private static int countItems(Vector lists, int[] slots) {
        long count = 0;
        for (int slot : slots) {
            count += slot < 0 ? 1 : Math.max(1, lists.lengths[slot]);
        }
        return Math.toIntExact(count);
    }

    private void spread(Vector lists, int[] slots, short[] repetitions, int[] items, short[] levels) {
        Arrays.fill(levels, (short) node.repetition());
        for (int i = 0, next = 0; i < slots.length; i++) {
            int slot = slots[i];
            int length = slot < 0 ? 0 : lists.lengths[slot];
            levels[next] = repetitions[i];
            if (length == 0) {
                items[next++] = slot < 0 ? slot : ~node.definition();
                continue;
            }
            for (int item = lists.starts[slot], end = item + length; item < end; item++) {
                items[next++] = item;
            }
        }
    }

    private void writeColumn(Vector in, int[] slots, short[] repetitions, ChunkWriter chunk)
            throws IOException, BadValue {
        for (int start = 0; start < slots.length; ) {
            int from = start;
            int end = NoInline.get(() -> writeValues(in, slots, repetitions, from, chunk));
            NoInline.run(() -> chunk.addEntries(slots, repetitions, from, end));
            chunk.endRow();
            start = end;
        }
    }

    /** Writes neighbours in the vector together, up to the end of the row that fills the page, and gives that entry. */
    private int writeValues(Vector in, int[] slots, short[] repetitions, int from, ChunkWriter chunk) throws BadValue {
        int full = Math.min(slots.length, from + chunk.room());
        int entry = from;
        do {
            int slot = slots[entry];
            int count = slot < 0 ? 0 : neighbours(slots, entry, full);
            entry += count == 0 ? 1 : encoder.writeRows(in, slot, slot + count, chunk) - slot;
        } while (entry < slots.length && ((entry < full && !chunk.hasPageOfValues()) || repetitions[entry] != 0));
        return entry;
    }

    /** How many slots count up from one. */
    private static int neighbours(int[] slots, int from, int to) {
        int end = from + 1;
        while (end < to && slots[end] == slots[end - 1] + 1) {
            end++;
        }
        return end - from;
    }
}
