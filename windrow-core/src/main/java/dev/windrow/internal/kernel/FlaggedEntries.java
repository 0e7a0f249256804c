package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import org.jspecify.annotations.Nullable;

/**
 * A boolean column and a dictionary as one dictionary of twice the size, whose entries have no values. It lets
 * {@link PerEntry} take an expression of both, such as {@code match.map(Shop::city).orElse("none")} after an outer join.
 */
final class FlaggedEntries extends Kernel {
    private final Kernel flag;
    private final Kernel column;
    private final JavaVector out = new JavaVector(long.class);
    private @Nullable JavaVector source;

    FlaggedEntries(Kernel flag, Kernel column) {
        this.flag = flag;
        this.column = column;
    }

    /** Gives the flags if there is no dictionary. */
    @Override
    JavaVector compute(Selection selection) {
        JavaVector flags = flag.flat(selection);
        // Where nothing matches, the join's table may have no row to look up.
        JavaVector values = isAnySet(flags.longs, selection) ? column.values(selection) : flags;
        JavaVector entries = values.dictionary;
        if (values.form != Form.DICTIONARY || entries == null) {
            return flags;
        } else if (entries != source) {
            source = entries;
            out.dictionary = new JavaVector(Object.class);
            out.dictionary.size = 2 * entries.size;
        }
        combine(values.longs, flags.longs, selection.rows, selection.count, out.startLongs(selection.size, 0));
        out.form = Form.DICTIONARY;
        return out;
    }

    private static boolean isAnySet(long[] flags, Selection selection) {
        int i = 0;
        while (i < selection.count && flags[selection.rows[i]] == 0) {
            i++;
        }
        return i < selection.count;
    }

    private static void combine(long[] ids, long[] flags, int[] rows, int count, long[] both) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            both[row] = 2 * ids[row] + flags[row];
        }
    }
}
