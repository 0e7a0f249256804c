package dev.windrow.internal.operator.row;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.Keys;
import dev.windrow.internal.codec.Tags;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.KeyHash;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A view of one encoded row. It is valid for as long as the bytes under it are. */
public final class EncodedRow extends Key {
    private static final long ALLOWANCE_TO_SHARE_STRINGS = 8 << 20;

    private final Coder keyCoder;
    private final Coder valueCoder;
    private final ByteReader reader = new ByteReader();

    private int start;
    private int originalOffset;
    private int keyEnd;
    private int orderOffset;
    private int orderLength;
    private int valueOffset;
    private int end;

    public EncodedRow(Coder keyCoder, Coder valueCoder, KeyHash keyHash) {
        super(keyHash);
        this.keyCoder = keyCoder;
        this.valueCoder = valueCoder;
    }

    public static EncodedRow of(Worker worker) {
        return new EncodedRow(
                worker.newCoder(), worker.newCoder(), worker.host().keyHash());
    }

    /** The view through which an operator decodes all its values, and which is therefore worth some memory. */
    public static EncodedRow forValues(Worker worker) {
        EncodedRow row = of(worker);
        if (worker.specializer().isOn() && worker.allowance() >= ALLOWANCE_TO_SHARE_STRINGS) {
            row.reader.shareStrings();
        }
        return row;
    }

    /** Writes a row of canonical bytes with an empty original and no value, which can be compared but not decoded. */
    public static void writeBareKey(byte[] canonical, int offset, int length, ByteWriter out) {
        out.writeByte(OTHER);
        out.writeSize(length);
        out.writeBytes(canonical, offset, length);
        out.writeSize(0);
        out.writeSize(0);
    }

    /** Looks at the row at an offset, and returns where it ends. */
    public int parse(byte[] source, int offset) {
        return parseRest(source, offset, parseKey(source, offset, true));
    }

    /** As {@link #parse}, for a row whose key may be decoded or copied, but not hashed or compared. */
    public int skim(byte[] source, int offset) {
        return parseRest(source, offset, parseKey(source, offset, false));
    }

    private int parseRest(byte[] source, int offset, int afterKey) {
        int position = afterKey;
        if ((source[offset] & HAS_ORDER) != 0) {
            orderLength = size(source, position);
            orderOffset = position + sizeWidth(orderLength);
            position = orderOffset + orderLength;
        }
        int valueLength = size(source, position);
        valueOffset = position + sizeWidth(valueLength);
        end = valueOffset + valueLength;
        return end;
    }

    /** Looks at a header, key and original with nothing after them, and returns where they end. */
    public int parseKey(byte[] source, int offset) {
        return parseKey(source, offset, true);
    }

    /** The same for a key whose words are known, which saves hashing it. */
    void parseKey(byte[] source, int offset, long firstWord, long secondWord) {
        parseKey(source, offset, false);
        first = firstWord;
        second = secondWord;
    }

    /** Whether the row at an offset of the same array starts with the very bytes of this one's key. */
    public boolean hasKeyBytesAt(int offset) {
        return offset + keyEnd - start <= bytes.length && Bytes.equal(bytes, start, bytes, offset, keyEnd - start);
    }

    private int parseKey(byte[] source, int offset, boolean identifies) {
        if (bytes != source) {
            bytes = source;
            // Or the reader would keep an earlier array, which may be large.
            reader.reset(source, offset);
        }
        start = offset;
        int header = source[offset];
        form = header & FORM_BITS;
        if (form == LONG || form == INTEGER) {
            first = Bytes.getLong(source, offset + 1);
            second = WHOLE_MARK;
            keyEnd = offset + 1 + Long.BYTES;
        } else if (form == SHORT_TEXT) {
            keyOffset = offset + 1;
            keyLength = header >> 4 & SHORT_LENGTH;
            loadShort(TEXT_MARK);
            keyEnd = keyOffset + keyLength;
        } else {
            keyEnd = form == NO_KEY ? offset + 1 : parseOther(source, offset + 1, identifies);
        }
        return keyEnd;
    }

    private int parseOther(byte[] source, int offset, boolean identifies) {
        int position;
        if (form == OTHER_WHOLE) {
            first = Bytes.getLong(source, offset);
            second = WHOLE_MARK;
            position = offset + Long.BYTES;
        } else {
            keyLength = size(source, offset);
            keyOffset = offset + sizeWidth(keyLength);
            if (identifies) {
                loadCanonical();
            }
            position = keyOffset + keyLength;
        }
        if (!hasOriginal()) {
            originalOffset = keyOffset + 1;
            return position;
        }
        int originalLength = size(source, position);
        originalOffset = position + sizeWidth(originalLength);
        return originalOffset + originalLength;
    }

    private int size(byte[] source, int position) {
        int size = source[position];
        return size >= 0 ? size : reader.reset(source, position).readSize();
    }

    private static int sizeWidth(int size) {
        return size < 0x80 ? 1 : (38 - Integer.numberOfLeadingZeros(size)) / 7;
    }

    /** A new object for the key that went in, or null if the row has none. */
    public @Nullable Object key() {
        return switch (form) {
            case NO_KEY -> null;
            case LONG -> Long.valueOf(first);
            case INTEGER -> Integer.valueOf((int) first);
            case SHORT_TEXT -> new String(bytes, keyOffset, keyLength, StandardCharsets.ISO_8859_1);
            case OTHER_TEXT -> keyCoder.readStringKey(bytes, keyOffset, keyLength);
            default -> keyCoder.read(reader.reset(bytes, originalOffset));
        };
    }

    /** A new object for the value. */
    public @Nullable Object value() {
        return valueCoder.read(valueReader());
    }

    /** Whether it has several values, after a {@link Tags#RUN}. */
    public boolean hasRun() {
        return end > valueOffset && bytes[valueOffset] == Tags.RUN;
    }

    /** A new object for the value that a {@link #valueReader} has been moved to. */
    public @Nullable Object value(ByteReader in) {
        return valueCoder.read(in);
    }

    int valueOffset() {
        return valueOffset;
    }

    int originalOffset() {
        return originalOffset;
    }

    public ByteReader valueReader() {
        return reader.reset(bytes, valueOffset);
    }

    public int compareOrder(EncodedRow other) {
        return Arrays.compareUnsigned(
                bytes,
                orderOffset,
                orderOffset + orderLength,
                other.bytes,
                other.orderOffset,
                other.orderOffset + other.orderLength);
    }

    /** Puts the order in place of the one that a writer holds, and returns whether they were the same. */
    public boolean replaceOrder(ByteWriter held) {
        if (held.position() == orderLength && Bytes.equal(bytes, orderOffset, held.array(), 0, orderLength)) {
            return true;
        }
        held.clear();
        held.writeBytes(bytes, orderOffset, orderLength);
        return false;
    }

    /** Whether the order starts with a null, in an ascending part. */
    public boolean hasNullOrder() {
        return bytes[orderOffset] == Keys.NULL;
    }

    /** How many leading bytes of the order the two rows share, up to {@code most}. */
    public int sharedOrder(EncodedRow other, int most) {
        int length = Math.min(most, Math.min(orderLength, other.orderLength));
        int mismatch = Arrays.mismatch(
                bytes, orderOffset, orderOffset + length, other.bytes, other.orderOffset, other.orderOffset + length);
        return mismatch < 0 ? length : mismatch;
    }

    /** Eight bytes of the order from {@code depth} on, most significant first, padded with zeros. */
    public long orderWord(int depth) {
        return Long.reverseBytes(Bytes.word(bytes, orderOffset + depth, orderLength - depth));
    }

    public int orderLength() {
        return orderLength;
    }

    /** Writes the header, key and original. */
    public void copyKey(ByteWriter out) {
        out.writeBytes(bytes, start, keyEnd - start);
    }

    /** Writes the header and key with an empty original. That is enough to compare keys, but not to decode one. */
    public void copyIdentity(ByteWriter out) {
        if (form == OTHER && hasOriginal()) {
            out.writeBytes(bytes, start, keyOffset + keyLength - start);
            out.writeSize(0);
        } else {
            copyKey(out);
        }
    }

    /** About what {@link #copyHead} writes. */
    public int headLength() {
        return (form == OTHER ? keyLength : keyEnd - start) + ((bytes[start] & HAS_ORDER) != 0 ? orderLength : 0);
    }

    /** Writes a row that sorts as this one does: its identity, and no more than {@code mostOrderBytes} of its order. */
    public void copyHead(ByteWriter out, int mostOrderBytes) {
        copyIdentity(out);
        if ((bytes[start] & HAS_ORDER) != 0) {
            int length = Math.min(orderLength, mostOrderBytes);
            out.writeSize(length);
            out.writeBytes(bytes, orderOffset, length);
        }
        out.writeSize(0);
    }

    public void copyValue(ByteWriter out) {
        out.writeBytes(bytes, valueOffset, end - valueOffset);
    }

    public void copy(ByteWriter out) {
        out.writeBytes(bytes, start, end - start);
    }

    /** Lets go of the bytes. */
    public void forget() {
        bytes = NO_BYTES;
        reader.reset(bytes, 0);
    }

    public byte[] array() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int length() {
        return end - start;
    }
}
