package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.schema.BadValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies some rows of one column's vectors to the front of its own, which shares their bytes, dictionaries and children. */
public final class Gatherer {
    private final int capacity;
    private @Nullable Vector out;
    private boolean[] nulls = {};

    public Gatherer(int capacity) {
        this.capacity = capacity;
    }

    /** The result is good until the next call. */
    public Vector gather(Vector in, int[] rows, int count) {
        if (in.form() == Vector.Form.NULLS) {
            return in;
        }
        Vector to = like(in);
        switch (in.form()) {
            case LONGS, DICTIONARY -> gather(in.longs, rows, count, to.longs);
            case OBJECTS -> gather(in.objects, rows, count, to.objects);
            default -> {
                gather(in.starts, rows, count, to.starts);
                gather(in.lengths, rows, count, to.lengths);
            }
        }
        to.bytes = in.bytes;
        to.validText = in.validText;
        to.dictionary = in.dictionary;
        to.nulls = in.nulls == null ? null : gather(in.nulls, rows, count);
        to.bad = in.bad == null ? null : gather(in.bad, rows, count, new BadValue[capacity]);
        return to;
    }

    private Vector like(Vector in) {
        Vector to = out;
        if (to == null || to.type() != in.type() || to.form() != in.form()) {
            to = Vector.flat(in.type(), capacity);
            to.reset(in.form());
            out = to;
        }
        if (in.form() != Vector.Form.NESTED) {
            return to;
        }
        Vector[] children = new Vector[in.type().fields().size()];
        Arrays.setAll(children, in::child);
        return Vector.nested(in.type(), to.starts, to.lengths, children, in.childCount());
    }

    private boolean[] gather(boolean[] in, int[] rows, int count) {
        nulls = nulls.length == capacity ? nulls : new boolean[capacity];
        for (int i = 0; i < count; i++) {
            nulls[i] = in[rows[i]];
        }
        return nulls;
    }

    private static void gather(long[] in, int[] rows, int count, long[] to) {
        for (int i = 0; i < count; i++) {
            to[i] = in[rows[i]];
        }
    }

    private static void gather(int[] in, int[] rows, int count, int[] to) {
        for (int i = 0; i < count; i++) {
            to[i] = in[rows[i]];
        }
    }

    private static <V> @Nullable V[] gather(@Nullable V[] in, int[] rows, int count, @Nullable V[] to) {
        for (int i = 0; i < count; i++) {
            to[i] = in[rows[i]];
        }
        return to;
    }
}
