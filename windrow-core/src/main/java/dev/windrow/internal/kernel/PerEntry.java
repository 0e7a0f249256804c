package dev.windrow.internal.kernel;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An expression of one column. Where that is a dictionary, it is evaluated once for each entry, on the first selected
 * row that has it. So an entry that only dropped rows have can make it neither throw nor wait.
 */
final class PerEntry extends Kernel {
    private final Kernel column;
    private final Kernel plain;
    private final int mostEntries;
    private final Selection firsts = new Selection();
    private final JavaVector out;

    private @Nullable JavaVector source;
    private @Nullable JavaVector results;
    private boolean[] known = {};
    private int unknown;

    /** The length of all the strings among the results. */
    private long characters;

    /** Each row is evaluated if a dictionary has more than {@code mostEntries}, and once one's results have been too long. */
    PerEntry(Kernel column, Kernel plain, Class<?> type, int mostEntries) {
        this.column = column;
        this.plain = plain;
        this.mostEntries = mostEntries;
        this.out = new JavaVector(type);
    }

    private boolean applies(JavaVector in) {
        return in.form == Form.DICTIONARY
                && Objects.requireNonNull(in.dictionary).size <= mostEntries
                && characters <= ValueByValue.MOST_CHARACTERS;
    }

    @Override
    JavaVector compute(Selection selection) {
        JavaVector in = column.values(selection);
        if (!applies(in) || selection.count == 0) {
            source = null;
            results = null;
            return plain.values(selection);
        }
        JavaVector entries = Objects.requireNonNull(in.dictionary);
        if (entries != source) {
            known = new boolean[entries.size];
            unknown = entries.size;
            results = null;
            characters = 0;
        }
        // Entries are marked before they are evaluated, so a replay must make it start afresh.
        source = null;
        if (unknown > 0) {
            NoInline.run(() -> findFirsts(in.longs, selection));
            if (firsts.count > 0) {
                NoInline.run(() -> evaluate(in.longs));
            }
        }
        source = entries;
        out.setDictionary(in.longs, Objects.requireNonNull(results), selection.rows, selection.count);
        return out;
    }

    private void findFirsts(long[] ids, Selection selection) {
        firsts.startWithin(selection);
        int[] rows = selection.rows;
        int count = selection.count;
        for (int i = 0; unknown > 0 && (i = nextUnknown(known, ids, rows, i, count)) < count; unknown--) {
            known[(int) ids[rows[i]]] = true;
            firsts.rows[firsts.count++] = rows[i];
        }
    }

    private static int nextUnknown(boolean[] known, long[] ids, int[] rows, int from, int count) {
        for (int i = from; i < count; i++) {
            if (!known[(int) ids[rows[i]]]) {
                return i;
            }
        }
        return count;
    }

    private void evaluate(long[] ids) {
        JavaVector values = plain.words(firsts);
        if (results == null) {
            results = new JavaVector(out.type);
            Vectors.startLike(values, known.length, results);
        }
        Vectors.merge(values, firsts, ids, results);
        for (int i = 0; results.form == Form.OBJECTS && i < firsts.count; i++) {
            characters += results.objects[(int) ids[firsts.rows[i]]] instanceof String text ? text.length() : 0;
        }
    }

    @Override
    void narrow(Selection selection) {
        if (applies(column.values(selection))) {
            super.narrow(selection);
        } else {
            plain.narrow(selection);
        }
    }

    @Override
    void check(Selection selection) {
        if (applies(column.values(selection))) {
            values(selection);
        } else {
            plain.check(selection);
        }
    }
}
