package dev.windrow.internal.kernel;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.codec.share.Draws;
import dev.windrow.internal.codec.share.KeyShare;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether keys are in a {@link KeyShare}. A whole number is hashed once, unless another takes its place in a table.
 * A place there holds the key, whose two lowest bits follow from the place and so make room for the verdict.
 */
final class InShare extends Kernel.Narrowing {
    private static final long PASSES = 1;
    private static final long KNOWN = 2;

    private final Kernel key;
    private final KeyShare share;
    private final Draws draws;
    private @Nullable AtomicLongArray verdicts;

    /** By row, what the table had for its key, and then the right entry. */
    private long[] entries = {};

    private int[] unknown = {};

    InShare(Kernel key, KeyShare share) {
        this.key = key;
        this.share = share;
        this.draws = share.newDraws();
    }

    @Override
    void narrow(Selection selection) {
        JavaVector keys = key.words(selection);
        if (entries.length < selection.size) {
            entries = new long[selection.size];
            unknown = new int[selection.size];
        }
        if (keys.form == Form.LONGS && (keys.type == Long.class || keys.type == Integer.class)) {
            AtomicLongArray table = verdicts == null ? share.verdicts() : verdicts;
            verdicts = table;
            int count = lookUp(table, keys.longs, selection.rows, selection.count);
            NoInline.run(() -> learn(table, keys.longs, count));
            if (keys.nulls != null) {
                setNulls(keys.nulls, selection);
            }
        } else {
            NoInline.run(() -> hashEach(keys, selection));
        }
        selection.count = keep(entries, selection.rows, selection.count);
    }

    /** Numbers that lie close together get places of their own. */
    private static int place(long number, int length) {
        return (int) (number + (((number & -length) * 0x9E37_79B9_7F4A_7C15L) >>> 40)) & (length - 1);
    }

    private static long failing(long number) {
        return (number | KNOWN) & ~PASSES;
    }

    /** Lists the rows whose keys the table lacks. It has no branch, so that its cache misses overlap. */
    private int lookUp(AtomicLongArray table, long[] numbers, int[] rows, int count) {
        long[] found = entries;
        int length = table.length();
        for (int i = 0; i < count; i++) {
            found[rows[i]] = table.getOpaque(place(numbers[rows[i]], length));
        }
        int missed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long difference = (found[row] & ~PASSES) ^ failing(numbers[row]);
            unknown[missed] = row;
            missed += (int) ((difference | -difference) >>> 63);
        }
        return missed;
    }

    private void learn(AtomicLongArray table, long[] numbers, int count) {
        for (int i = 0; i < count; i++) {
            entries[unknown[i]] = entry(table, numbers[unknown[i]]);
        }
    }

    private long entry(AtomicLongArray table, long number) {
        int place = place(number, table.length());
        long entry = table.getOpaque(place);
        if ((entry & ~PASSES) != failing(number)) {
            entry = failing(number) | verdict(draws.ofWhole(number));
            table.setOpaque(place, entry);
        }
        return entry;
    }

    private long verdict(long draw) {
        return share.holds(draw) ? PASSES : 0;
    }

    private void setNulls(boolean[] nulls, Selection selection) {
        long verdict = verdict(draws.of(null));
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            entries[row] = nulls[row] ? verdict : entries[row];
        }
    }

    private void hashEach(JavaVector keys, Selection selection) {
        try {
            for (int i = 0; i < selection.count; i++) {
                int row = selection.rows[i];
                entries[row] = verdict(
                        keys.form == Form.BYTES && !keys.isNull(row)
                                ? draws.ofBytes(keys.bytes, keys.starts[row], keys.lengths[row])
                                : draws.of(keys.get(row)));
            }
        } catch (RuntimeException noKey) {
            throw Replay.INSTANCE;
        }
    }

    private static int keep(long[] entries, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += (int) (entries[row] & PASSES);
        }
        return kept;
    }
}
