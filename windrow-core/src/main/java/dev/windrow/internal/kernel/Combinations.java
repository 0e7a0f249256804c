package dev.windrow.internal.kernel;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.codec.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The combinations of some kernels' values as a dictionary whose entries have no values. It lets {@link PerEntry} make a
 * costly call once for each. Where they seldom repeat it gives no dictionary, and tries again later.
 *
 * <p>A combination is a path in a tree, with a step for each number, each id in a dictionary and each word of a text.
 */
final class Combinations extends Kernel {
    private static final int FEWEST_NODES = 1 << 9;
    private static final int MOST_NODES = 1 << 15;
    private static final int GROWTH = 8;
    private static final int LONGEST_TEXT = 63;
    private static final int FIRST_PAUSE = 16;
    private static final int LONGEST_PAUSE = 1024;

    private final Kernel[] inputs;
    private final JavaVector out = new JavaVector(long.class);
    private final JavaVector none = new JavaVector(long.class);

    /** What gives each input's words their meaning: its dictionary, its scale or its form. */
    private final @Nullable Object[] meanings;

    /** Two longs for each step: its word, and then its parent over its node. The root is 0, so a free cell's is too. */
    private long[] cells = {};

    private int capacity = FEWEST_NODES;
    private int nodes;
    private long rowsServed;

    // In batches.
    private int paused;
    private int nextPause = FIRST_PAUSE;

    Combinations(Kernel[] inputs) {
        this.inputs = inputs;
        this.meanings = new Object[inputs.length];
    }

    @Override
    JavaVector compute(Selection selection) {
        if (paused > 0) {
            paused--;
            return none;
        }
        JavaVector[] vectors = new JavaVector[inputs.length];
        boolean changed = false;
        for (int i = 0; i < inputs.length; i++) {
            JavaVector in = inputs[i].words(selection);
            if (in.form == Form.DICTIONARY && inputs.length == 1) {
                return in;
            }
            Object meaning =
                    in.form == Form.DICTIONARY ? in.dictionary : in.form == Form.LONGS ? (Object) in.scale : in.form;
            if (meaning == null
                    || !(in.form == Form.BYTES
                            ? areShort(in, selection)
                            : in.form == Form.LONGS || in.form == Form.DICTIONARY)) {
                return pause();
            }
            changed |= !meaning.equals(meanings[i]);
            meanings[i] = meaning;
            vectors[i] = in;
        }
        if (changed && !restart(nodes < capacity / (2 * GROWTH) ? capacity / GROWTH : capacity, true)) {
            return pause();
        }
        while (!NoInline.get(() -> walk(vectors, selection))) {
            if (!restart(capacity * GROWTH, capacity == MOST_NODES)) {
                return pause();
            }
        }
        rowsServed += selection.count;
        out.form = Form.DICTIONARY;
        return out;
    }

    private static boolean areShort(JavaVector texts, Selection selection) {
        int longest = 0;
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            longest = Math.max(longest, texts.isNull(row) ? 0 : texts.lengths[row]);
        }
        return longest <= LONGEST_TEXT;
    }

    /** Starts an empty tree, unless the last one is to be judged and has not paid. */
    private boolean restart(int room, boolean judged) {
        if (judged && rowsServed < 2L * nodes) {
            return false;
        }
        nextPause = judged && nodes > 0 ? FIRST_PAUSE : nextPause;
        capacity = Math.max(FEWEST_NODES, Math.min(MOST_NODES, room));
        cells = new long[4 * capacity];
        nodes = 0;
        rowsServed = 0;
        out.dictionary = new JavaVector(Object.class);
        out.dictionary.size = capacity;
        return true;
    }

    private JavaVector pause() {
        paused = nextPause;
        nextPause = Math.min(LONGEST_PAUSE, 2 * nextPause);
        Arrays.fill(meanings, null);
        cells = new long[0];
        nodes = 0;
        return none;
    }

    /** Sets each row's node, or returns false if there is no room for them. */
    private boolean walk(JavaVector[] vectors, Selection selection) {
        long[] at = out.startLongs(selection.size, 0);
        int[] rows = selection.rows;
        for (int i = 0; i < selection.count; i++) {
            at[rows[i]] = 0;
        }
        for (JavaVector in : vectors) {
            if (in.form == Form.BYTES) {
                NoInline.run(() -> stepByTexts(in, rows, selection.count, at));
            } else {
                NoInline.run(() -> stepByWords(in, rows, selection.count, at));
            }
        }
        return nodes < capacity;
    }

    private void stepByWords(JavaVector in, int[] rows, int count, long[] at) {
        long[] words = in.longs;
        boolean[] nulls = in.form == Form.LONGS ? in.nulls : null;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            // A null has no word of its own, and so steps from its parent's complement.
            long absent = nulls != null && nulls[row] ? -1 : 0;
            at[row] = child((int) (at[row] ^ absent), words[row] & ~absent);
        }
    }

    /** The first word has seven bytes and the length. */
    private void stepByTexts(JavaVector in, int[] rows, int count, long[] at) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (in.isNull(row)) {
                at[row] = child((int) at[row], -1);
                continue;
            }
            int start = in.starts[row];
            int length = in.lengths[row];
            int node = child((int) at[row], Bytes.word(in.bytes, start, Math.min(length, 7)) | (long) length << 56);
            for (int done = 7; done < length; done += Long.BYTES) {
                node = child(node, Bytes.word(in.bytes, start + done, length - done));
            }
            at[row] = node;
        }
    }

    private int child(int parent, long word) {
        long[] table = cells;
        int mask = table.length - 2;
        long mixed = (word ^ (word >>> 32)) * 0x9E37_79B9_7F4A_7C15L + parent * 0xC2B2_AE3D_27D4_EB4FL;
        int cell = (int) (mixed >>> 40) & mask;
        for (long step; (step = table[cell + 1]) != 0; cell = (cell + 2) & mask) {
            if (table[cell] == word && (int) (step >> 32) == parent) {
                return (int) step;
            }
        }
        if (nodes < capacity) {
            table[cell] = word;
            table[cell + 1] = (long) parent << 32 | ++nodes;
        }
        return nodes;
    }
}
