package dev.windrow.internal.operator.row;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.Strings;
import dev.windrow.internal.stage.KeyHash;
import org.jspecify.annotations.Nullable;

/**
 * Keys that wait to be looked up together, each with a word. Adding one takes so little code that it compiles into the
 * loop that makes the rows, and the cache misses of a batch's lookups overlap. As a key, it is the one last selected.
 */
public final class KeyBatch extends Key {
    private static final int CAPACITY = 256;
    private static final int MOST_BYTES = 16 * 1024;
    private static final int LONGEST_WAITING_TEXT = 256;

    /** The form of a string that has not been encoded. */
    private static final int WAITING_TEXT = FORM_BITS;

    final long[] firsts = new long[CAPACITY];
    final long[] seconds = new long[CAPACITY];

    /** Room for a slot for each key. */
    public final int[] slots = new int[CAPACITY];

    /** Only there so that the compiler keeps the loads that fetch these keys' slots. */
    long touched;

    private final KeyEncoder encoder;
    private final long[] words = new long[CAPACITY];
    private final byte[] forms = new byte[CAPACITY];
    private @Nullable Object[] objects = new Object[CAPACITY];

    // For the keys that two words do not hold.
    private final ByteWriter canonical = new ByteWriter(64);
    private final int[] starts = new int[CAPACITY];
    private final int[] ends = new int[CAPACITY];

    private int size;

    public KeyBatch(Coder coder, KeyHash keyHash) {
        super(keyHash);
        this.encoder = new KeyEncoder(coder, keyHash);
    }

    /** Returns whether the batch is now full. */
    public boolean add(@Nullable Object key, long word) {
        if (key instanceof Long number) {
            long whole = number;
            firsts[size] = whole;
            seconds[size] = WHOLE_MARK;
            return end(LONG, word);
        }
        objects[size] = key;
        if (key instanceof String text && text.length() <= LONGEST_WAITING_TEXT) {
            return end(WAITING_TEXT, word);
        }
        // Any other key may be large, or have no encoding.
        encoder.set(key);
        return endEncoded(word);
    }

    /** Adds a vector's key, with a word of 0. Returns whether the batch is now full. */
    public boolean add(JavaVector keys, int row) {
        Object key = encoder.set(keys, row);
        if (key != null) {
            objects[size] = key;
        }
        return endEncoded(0);
    }

    /** Adds a key that is only to be fetched and selected. Returns whether the batch is now full. */
    public boolean addIdentity(Key key) {
        firsts[size] = key.first;
        seconds[size] = key.second;
        if (key.second == LONG_MARK) {
            starts[size] = canonical.position();
            canonical.writeBytes(key.bytes, key.keyOffset, key.keyLength);
            ends[size] = canonical.position();
        }
        return end(key.form, 0) || canonical.position() >= MOST_BYTES;
    }

    private boolean endEncoded(long word) {
        keep(size);
        return end(encoder.form, word) || canonical.position() >= MOST_BYTES || encoder.isDigest();
    }

    /** Replaces the batch with the keys of some encoded rows, only to be fetched. Returns where those rows end. */
    public int lookAhead(EncodedRow row, byte[] source, int offset, int limit) {
        int position = offset;
        for (size = 0; size < CAPACITY && position < limit; size++) {
            position = row.parse(source, position);
            firsts[size] = row.first;
            seconds[size] = row.second;
            starts[size] = 0;
            ends[size] = row.keyLength;
        }
        return position;
    }

    /**
     * Replaces the batch with some of a vector's texts, only to be fetched and {@linkplain KeyTable#findTexts found}. A null, or
     * a text that is very long or not ASCII, gets words that no key has.
     */
    public void lookAhead(JavaVector texts, int[] rows, int from, int count) {
        size = Math.min(CAPACITY, count - from);
        for (int i = 0; i < size; i++) {
            int row = rows[from + i];
            seconds[i] = 0;
            starts[i] = 0;
            ends[i] = 0;
            if (!texts.isNull(row)) {
                setText(i, texts.bytes, texts.starts[row], texts.lengths[row]);
            }
        }
    }

    private void setText(int index, byte[] utf8, int start, int length) {
        if (length <= SHORT_LENGTH) {
            long head = Bytes.word(utf8, start, length);
            long tail = shortSecond(utf8, start, length, TEXT_MARK);
            firsts[index] = head;
            seconds[index] = Strings.isAscii(head | tail) ? tail : 0;
        } else if (length < Strings.LONGEST_SHORT && Strings.isAscii(utf8, start, length)) {
            firsts[index] = longFirst(Strings.keyStart(length), utf8, start, length);
            seconds[index] = LONG_MARK;
            starts[index] = start;
            ends[index] = start + length;
        }
    }

    /** Where such a text starts, if two words do not hold it. */
    int start(int index) {
        return starts[index];
    }

    private boolean end(int keyForm, long word) {
        forms[size] = (byte) keyForm;
        words[size] = word;
        return ++size == CAPACITY;
    }

    /** Stores the key that the encoder has. */
    private void keep(int index) {
        firsts[index] = encoder.first;
        seconds[index] = encoder.second;
        forms[index] = (byte) encoder.form;
        if (encoder.form >= OTHER_TEXT) {
            starts[index] = canonical.position();
            canonical.writeBytes(encoder.bytes, 0, encoder.keyLength);
            ends[index] = canonical.position();
        }
    }

    /** Encodes the strings of a range. They can then be fetched and selected. */
    public void encode(int start, int end) {
        for (int i = start; i < end; i++) {
            if (forms[i] == WAITING_TEXT) {
                encoder.set(objects[i]);
                keep(i);
            }
        }
    }

    public int size() {
        return size;
    }

    /** The number of canonical bytes of a key that has them. */
    int length(int index) {
        return ends[index] - starts[index];
    }

    public long word(int index) {
        return words[index];
    }

    /** The key, unless it is a {@code Long}. */
    public @Nullable Object object(int index) {
        return objects[index];
    }

    public @Nullable Object boxed(int index) {
        return forms[index] == LONG ? (Object) firsts[index] : objects[index];
    }

    public void select(int index) {
        first = firsts[index];
        second = seconds[index];
        if (second == LONG_MARK) {
            pointAt(index, this);
        }
    }

    private void pointAt(int index, Key key) {
        if (key.bytes != canonical.array()) {
            key.bytes = canonical.array();
        }
        key.keyOffset = starts[index];
        key.keyLength = length(index);
    }

    /** An encoder that can write one of the keys. */
    public KeyEncoder encoderOf(int index) {
        encoder.form = forms[index];
        encoder.first = firsts[index];
        encoder.second = seconds[index];
        if (encoder.form >= OTHER_TEXT) {
            pointAt(index, encoder);
        }
        return encoder;
    }

    public void clear() {
        size = 0;
        canonical.position(0);
        // A new array, since the collector makes stores into an old one costly.
        objects = new Object[CAPACITY];
    }
}
