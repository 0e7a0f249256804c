package dev.windrow.internal.kernel;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.codec.share.Draws;
import dev.windrow.internal.codec.share.KeyShare;
import dev.windrow.internal.codec.share.Verdicts;
import org.jspecify.annotations.Nullable;

/** Tests whether keys are in a {@link KeyShare}. */
final class InShare extends Kernel.Narrowing {
    private final Kernel key;
    private final KeyShare share;
    private final Draws draws;
    private @Nullable Verdicts remembered;

    /** By row, the bits of {@link Verdicts}. */
    private int[] verdicts = {};

    private int[] unknown = {};

    InShare(Kernel key, KeyShare share) {
        this.key = key;
        this.share = share;
        this.draws = share.newDraws();
    }

    @Override
    void narrow(Selection selection) {
        JavaVector keys = key.words(selection);
        if (verdicts.length < selection.size) {
            verdicts = new int[selection.size];
            unknown = new int[selection.size];
        }
        if (keys.form == Form.LONGS && (keys.type == Long.class || keys.type == Integer.class)) {
            Verdicts table = remembered == null ? share.verdicts() : remembered;
            remembered = table;
            int count = lookUp(table, keys.longs, selection.rows, selection.count);
            NoInline.run(() -> learn(table, keys.longs, count));
            if (keys.nulls != null) {
                setNulls(keys.nulls, selection);
            }
        } else {
            NoInline.run(() -> hashEach(keys, selection));
        }
        selection.count = keep(verdicts, selection.rows, selection.count);
    }

    /** Lists the rows whose keys the table lacks. Hashing them comes later, so that the cache misses overlap. */
    private int lookUp(Verdicts table, long[] numbers, int[] rows, int count) {
        int[] found = verdicts;
        for (int i = 0; i < count; i++) {
            found[rows[i]] = table.of(numbers[rows[i]]);
        }
        int missed = 0;
        for (int i = 0; i < count; i++) {
            unknown[missed] = rows[i];
            missed += (found[rows[i]] - Verdicts.KNOWN) >>> 31;
        }
        return missed;
    }

    private void learn(Verdicts table, long[] numbers, int count) {
        for (int i = 0; i < count; i++) {
            long number = numbers[unknown[i]];
            int verdict = table.of(number);
            if (verdict == 0) {
                verdict = verdict(draws.ofWhole(number));
                table.note(number, verdict);
            }
            verdicts[unknown[i]] = verdict;
        }
    }

    private int verdict(long draw) {
        return Verdicts.KNOWN | (share.holds(draw) ? Verdicts.PASSES : 0);
    }

    private void setNulls(boolean[] nulls, Selection selection) {
        int verdict = verdict(draws.of(null));
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            verdicts[row] = nulls[row] ? verdict : verdicts[row];
        }
    }

    private void hashEach(JavaVector keys, Selection selection) {
        try {
            for (int i = 0; i < selection.count; i++) {
                int row = selection.rows[i];
                verdicts[row] = verdict(
                        keys.form == Form.BYTES && !keys.isNull(row)
                                ? draws.ofBytes(keys.bytes, keys.starts[row], keys.lengths[row])
                                : draws.of(keys.get(row)));
            }
        } catch (RuntimeException noKey) {
            throw Replay.INSTANCE;
        }
    }

    private static int keep(int[] verdicts, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += verdicts[row] & Verdicts.PASSES;
        }
        return kept;
    }
}
