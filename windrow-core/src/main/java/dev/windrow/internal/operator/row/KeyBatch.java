package dev.windrow.internal.operator.row;

import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Keys that wait to be looked up together, each with a word. A lookup in a large table misses the cache several times
 * in a row, and those of a batch can miss at once. As a key, it is the one that was last selected.
 */
public final class KeyBatch extends Key {
    private static final int CAPACITY = 128;
    private static final int MOST_BYTES = 16 * 1024;

    final long[] firsts = new long[CAPACITY];
    final long[] seconds = new long[CAPACITY];
    final int[] slots = new int[CAPACITY];
    private final long[] words = new long[CAPACITY];
    private final byte[] forms = new byte[CAPACITY];

    // For the keys that two words do not hold.
    private final ByteWriter canonical = new ByteWriter(64);
    private final int[] starts = new int[CAPACITY];
    private final int[] ends = new int[CAPACITY];
    private @Nullable Object[] objects = new Object[CAPACITY];
    private boolean holdsObjects;

    /** Only there so that the compiler keeps the loads that fetch these keys' slots. */
    long touched;

    private int size;

    public KeyBatch(long hashMask) {
        super(hashMask);
    }

    /** Returns whether the batch is now full. */
    public boolean add(KeyEncoder key, @Nullable Object keyObject, long word) {
        int index = size++;
        firsts[index] = key.first;
        seconds[index] = key.second;
        forms[index] = (byte) key.form;
        words[index] = word;
        return (!fitsWords(key.form) && addOther(index, key, keyObject)) || size == CAPACITY;
    }

    private static boolean fitsWords(int keyForm) {
        return keyForm <= INTEGER || keyForm == SHORT_TEXT;
    }

    private boolean addOther(int index, KeyEncoder key, @Nullable Object keyObject) {
        objects[index] = keyObject;
        holdsObjects = true;
        if (key.form != OTHER_WHOLE) {
            starts[index] = canonical.position();
            canonical.writeBytes(key.bytes, 0, key.keyLength);
            ends[index] = canonical.position();
        }
        return canonical.position() >= MOST_BYTES;
    }

    public int size() {
        return size;
    }

    /** Becomes one of the keys, and returns its word. */
    public long select(int index) {
        first = firsts[index];
        second = seconds[index];
        if (second == LONG_MARK) {
            if (bytes != canonical.array()) {
                bytes = canonical.array();
            }
            keyOffset = starts[index];
            keyLength = ends[index] - keyOffset;
        }
        return words[index];
    }

    /** Sets an encoder to one of the keys, and returns the object that it needs to write it, if any. */
    public @Nullable Object restore(int index, KeyEncoder key) {
        key.form = forms[index];
        key.first = firsts[index];
        key.second = seconds[index];
        if (!fitsWords(key.form)) {
            key.bytes = canonical.array();
            key.keyOffset = starts[index];
            key.keyLength = ends[index] - starts[index];
        }
        return objects[index];
    }

    public void clear() {
        size = 0;
        if (holdsObjects) {
            // A new array, since the collector makes stores into an old one costly.
            objects = new Object[CAPACITY];
            holdsObjects = false;
            canonical.position(0);
        }
    }
}
