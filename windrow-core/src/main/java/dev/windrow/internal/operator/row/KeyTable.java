package dev.windrow.internal.operator.row;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Strings;
import dev.windrow.internal.stage.KeyHash;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers keys densely, in the order that they first come. Several threads may look up once nobody inserts. */
public final class KeyTable {
    public static final int CACHED_KEYS = 1 << 11;

    /** Up to this many cells the table is kept sparse, since mispredicted probes cost more than cache does. */
    private static final int SPARSE_CELLS = 1 << 15;

    /**
     * Linear probing from the hash's low bits, which routing does not use. A cell has slot + 1 in those bits, or is 0 if it
     * is empty. Above them it has more of the hash, so that the words of other keys are seldom read.
     */
    private int[] cells = new int[32];

    /** The two words of each slot's key. */
    private long[] words = new long[16];

    /** Where each slot's header, key and original start in {@link #encoded}. One more entry marks the end. */
    private int[] offsets = new int[9];

    private final ByteWriter encoded = new ByteWriter(128);
    private final long hashMask;
    private int size;
    /** The slots below this are in the cells. Others are hashed only once a key is looked for. */
    private int hashed;

    public KeyTable(KeyHash keyHash) {
        this.hashMask = keyHash.mask();
    }

    /** The key's slot, or a negative number to pass to {@code insert}. */
    public int find(Key key) {
        hashAll();
        return findHashed(key);
    }

    /** Puts the keys that were only appended where they can be found. */
    public void hashAll() {
        if (hashed != size) {
            hashRest();
        }
    }

    private int findHashed(Key key) {
        int[] table = cells;
        int mask = table.length - 1;
        int hash = (int) key.hash();
        for (int cell = hash & mask; ; cell = (cell + 1) & mask) {
            int found = table[cell];
            if (found == 0) {
                return ~cell;
            }
            int slot = (found & mask) - 1;
            if (((found ^ hash) & ~mask) == 0
                    && words[2 * slot] == key.first
                    && words[2 * slot + 1] == key.second
                    && (key.second != Key.LONG_MARK || sameBytes(slot, key))) {
                return slot;
            }
        }
    }

    /** Whether the table has outgrown what stays in the cache beside the rows that stream through it. */
    public boolean isLarge() {
        return size > CACHED_KEYS;
    }

    /** Whether its misses cost more than parsing encoded rows twice, to {@link #fetch} their keys first. */
    public boolean isWorthLookingAhead() {
        return size > 8 * CACHED_KEYS;
    }

    /**
     * Brings what finding these keys will read into the cache, and leaves each one's likeliest slot in the batch. No
     * branch depends on a load, so the misses overlap.
     */
    public void fetch(KeyBatch keys, int start, int end) {
        int[] table = cells;
        int mask = table.length - 1;
        int[] slots = keys.slots;
        long marks = 0;
        for (int i = start; i < end; i++) {
            slots[i] = (int) (Key.hash(keys.firsts[i], keys.seconds[i]) & hashMask);
            marks |= keys.seconds[i];
        }
        long sum = 0;
        for (int i = start; i < end; i++) {
            sum += table[slots[i] & mask];
        }
        for (int i = start; i < end; i++) {
            slots[i] = likeliest(table, slots[i]);
        }
        for (int i = start; i < end; i++) {
            sum += words[2 * slots[i]];
        }
        if ((marks & Key.LONG_MARK) != 0) {
            byte[] bytes = encoded.array();
            for (int i = start; i < end; i++) {
                sum += offsets[slots[i]];
            }
            for (int i = start; i < end; i++) {
                int offset = offsets[slots[i]];
                sum += bytes[offset] + bytes[Math.min(bytes.length - 1, offset + keys.length(i))];
            }
        }
        keys.touched += sum;
    }

    /** The slot in one of the first three cells for a hash whose other bits agree, or else 0. It has no branch. */
    private static int likeliest(int[] table, int hash) {
        int mask = table.length - 1;
        int shift = Integer.numberOfTrailingZeros(table.length);
        int best = 0;
        for (int step = 0; step < 3; step++) {
            int found = table[(hash + step) & mask];
            best = Math.max(best, found & mask & ((((found ^ hash) >>> shift) - 1) >> 31));
        }
        return best - (-best >>> 31);
    }

    /** Leaves in the batch the slots of the texts that it has looked ahead at, or -1 for those to be found some other way. */
    public void findTexts(KeyBatch keys, byte[] texts) {
        hashAll();
        for (int i = 0; i < keys.size(); i++) {
            int slot = probe(keys.firsts[i], keys.seconds[i]);
            boolean same =
                    slot < 0 || keys.seconds[i] != Key.LONG_MARK || isText(slot, texts, keys.start(i), keys.length(i));
            keys.slots[i] = same ? slot : -1;
        }
    }

    /**
     * Gives rows the slots of their texts, or -1 for those that are null, long, not ASCII or new. Lists these in
     * {@code missed}, and returns how many they are. It is for a table that is in the cache, where one pass is quickest.
     */
    public int findShortTexts(JavaVector texts, int[] rows, int count, int[] slots, int[] missed) {
        hashAll();
        byte[] bytes = texts.bytes;
        int misses = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int length = texts.lengths[row];
            int slot = -1;
            if (length <= Key.SHORT_LENGTH && !texts.isNull(row)) {
                long first = Bytes.word(bytes, texts.starts[row], length);
                long second = Key.shortSecond(bytes, texts.starts[row], length, Key.TEXT_MARK);
                slot = Strings.isAscii(first | second) ? probe(first, second) : -1;
            }
            slots[row] = slot;
            if (slot < 0) {
                missed[misses++] = row;
            }
        }
        return misses;
    }

    /** The first slot with these words, or -1. */
    private int probe(long first, long second) {
        int[] table = cells;
        int mask = table.length - 1;
        int hash = (int) (Key.hash(first, second) & hashMask);
        for (int cell = hash & mask; ; cell = (cell + 1) & mask) {
            int found = table[cell];
            int slot = (found & mask) - 1;
            if (slot < 0
                    || (((found ^ hash) & ~mask) == 0 && words[2 * slot] == first && words[2 * slot + 1] == second)) {
                return slot;
            }
        }
    }

    /** After its header, such a key has a byte for its size, one for its kind, and the characters. */
    private boolean isText(int slot, byte[] texts, int start, int length) {
        byte[] bytes = encoded.array();
        int at = offsets[slot];
        return bytes[at + 1] == length + 1
                && bytes[at + 2] == Strings.keyStart(length)
                && Bytes.equal(bytes, at + 3, texts, start, length);
    }

    private boolean sameBytes(int slot, Key key) {
        byte[] bytes = encoded.array();
        int position = offsets[slot] + 1;
        int length = 0;
        int shift = 0;
        do {
            length |= (bytes[position] & 0x7F) << shift;
            shift += 7;
        } while (bytes[position++] < 0);
        return length == key.keyLength && Bytes.equal(bytes, position, key.bytes, key.keyOffset, length);
    }

    public int insert(int missing, KeyEncoder key, @Nullable Object keyObject) {
        key.write(keyObject, false, encoded);
        return register(missing, key);
    }

    /** The slot of a row's key, which is inserted if it is new. */
    public int slotOf(BatchKeys keys, int row) {
        Key key = keys.of(row);
        int slot = find(key);
        if (slot < 0) {
            keys.write(row, false, encoded);
            slot = register(slot, key);
        }
        return slot;
    }

    /** The same for a key that is known to be none of those that came after {@link #hashAll}. It is only appended. */
    public int slotOfUnseen(BatchKeys keys, int row) {
        Key key = keys.of(row);
        int slot = findHashed(key);
        if (slot < 0) {
            keys.write(row, false, encoded);
            slot = append(key.first, key.second);
        }
        return slot;
    }

    public int insert(int missing, EncodedRow row) {
        row.copyKey(encoded);
        return register(missing, row);
    }

    /** Inserts a {@code Long} or an {@code Integer} that is known to be new. */
    int appendWhole(int form, long key) {
        encoded.writeByte(form);
        encoded.writeLong(key);
        return append(key, Key.WHOLE_MARK);
    }

    private int append(long first, long second) {
        int slot = size++;
        if (size == offsets.length) {
            words = Arrays.copyOf(words, 4 * slot);
            offsets = Arrays.copyOf(offsets, 2 * slot + 1);
        }
        words[2 * slot] = first;
        words[2 * slot + 1] = second;
        offsets[size] = encoded.position();
        return slot;
    }

    private int register(int missing, Key key) {
        int slot = append(key.first, key.second);
        cells[~missing] = ((int) hash(slot) & -cells.length) | size;
        hashed = size;
        if (isCrowded(cells.length)) {
            hashRest();
        }
        return slot;
    }

    private boolean isCrowded(int length) {
        return size > length >> (length < SPARSE_CELLS ? 3 : 1);
    }

    /** Puts the slots that are in no cell into one, after growing the cells if there are too few. */
    private void hashRest() {
        int length = cells.length;
        while (isCrowded(length)) {
            length *= 2;
        }
        if (length > cells.length) {
            cells = new int[length];
            hashed = 0;
        }
        for (int slot = hashed; slot < size; slot++) {
            int hash = (int) hash(slot);
            int cell = hash & (length - 1);
            while (cells[cell] != 0) {
                cell = (cell + 1) & (length - 1);
            }
            cells[cell] = (hash & -length) | (slot + 1);
        }
        hashed = size;
    }

    boolean isWhole(int slot) {
        return words[2 * slot + 1] == Key.WHOLE_MARK;
    }

    long whole(int slot) {
        return words[2 * slot];
    }

    public long hash(int slot) {
        return Key.hash(words[2 * slot], words[2 * slot + 1]) & hashMask;
    }

    /** Points a view at a slot's key. */
    public void view(int slot, EncodedRow view) {
        view.parseKey(encoded.array(), offsets[slot], words[2 * slot], words[2 * slot + 1]);
    }

    /** Writes a slot's header, key and original. */
    public void copyKey(int slot, ByteWriter out) {
        out.writeBytes(encoded.array(), offsets[slot], offsets[slot + 1] - offsets[slot]);
    }

    public int size() {
        return size;
    }

    /** The heap that the keys need, allowing for arrays that have just doubled and for sorting the slots. */
    public long heapBytes() {
        return 80L * size + 2L * encoded.position();
    }

    public void clear() {
        if (hashed > 0) {
            Arrays.fill(cells, 0);
            hashed = 0;
        }
        if (size > 0) {
            encoded.clear();
            size = 0;
        }
    }
}
