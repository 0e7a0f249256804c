package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The texts of a condition's two branches as one dictionary, where each gives a constant or a small dictionary. Later
 * steps then look at each text once, and not at each row's. An entry is filled when a row first has it.
 */
final class MergedTexts {
    private static final int MOST_ENTRIES = 1 << 15;

    private final JavaVector out = new JavaVector(String.class);
    private final JavaVector mixed = new JavaVector(String.class);
    private final Branch first = new Branch();
    private final Branch second = new Branch();
    private @Nullable JavaVector entries;
    private boolean[] filled = {};
    private long[] ids = {};

    /** The texts of a selection that is split between two kernels. Null, with the second not run, if the first's do not suit. */
    @Nullable
    JavaVector merge(Kernel then, Selection taken, Kernel otherwise, Selection rest, Selection all) {
        if (!take(first, then, taken)) {
            return null;
        } else if (!take(second, otherwise, rest)) {
            return mix(taken, otherwise.values(rest), rest);
        }
        if (entries == null) {
            entries = new JavaVector(String.class);
            entries.start(first.size + second.size);
            filled = new boolean[entries.size];
        }
        ids = ids.length < all.size ? new long[all.size] : ids;
        add(first, 0, taken, entries);
        add(second, first.size, rest, entries);
        out.setDictionary(ids, entries, all.rows, all.count);
        return out;
    }

    /** The first branch is not asked again: its vector may be that of a kernel which has since run for the second. */
    private JavaVector mix(Selection taken, JavaVector others, Selection rest) {
        mixed.start(rest.size);
        Vectors.merge(others, rest, null, mixed);
        if (taken.count > 0) {
            JavaVector texts = Objects.requireNonNull(first.source);
            if (first.ids != null) {
                out.setDictionary(first.ids, texts, taken.rows, taken.count);
                texts = out;
            }
            Vectors.merge(texts, taken, null, mixed);
        }
        return mixed;
    }

    private boolean take(Branch branch, Kernel kernel, Selection rows) {
        if (rows.count == 0) {
            return true;
        }
        JavaVector values = kernel.values(rows);
        boolean constant = kernel instanceof Kernel.ConstantKernel;
        JavaVector source = constant ? values : values.form == Form.DICTIONARY ? values.dictionary : null;
        if (source == null || (!constant && source.size > MOST_ENTRIES)) {
            return false;
        } else if (source != branch.source) {
            branch.source = source;
            branch.size = constant ? 1 : source.size;
            entries = null;
        }
        branch.ids = constant ? null : values.longs;
        return true;
    }

    private void add(Branch branch, int offset, Selection selection, JavaVector merged) {
        long[] own = branch.ids;
        int[] rows = selection.rows;
        for (int i = 0, count = selection.count; i < count; i++) {
            int id = own == null ? 0 : (int) own[rows[i]];
            ids[rows[i]] = (long) offset + id;
            if (!filled[offset + id]) {
                filled[offset + id] = true;
                merged.set(offset + id, Objects.requireNonNull(branch.source).get(id));
            }
        }
    }

    /** What a branch gave when it last had rows. */
    private static final class Branch {
        @Nullable
        JavaVector source;

        int size;

        /** Null for a constant. */
        long @Nullable [] ids;
    }
}
