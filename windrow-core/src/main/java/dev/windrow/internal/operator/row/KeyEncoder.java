package dev.windrow.internal.operator.row;

import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.Keys;
import dev.windrow.internal.codec.Strings;
import dev.windrow.internal.stage.KeyHash;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.jspecify.annotations.Nullable;

/** Takes the identity of key objects, one at a time. It never keeps the object, so a boxed key need not exist. */
public final class KeyEncoder extends Key {
    private static final int MOST_CANONICAL_BYTES = 1 << 20;

    /** No canonical bytes begin with this: it is {@link Keys}' mark for the end of a sequence. */
    private static final int DIGEST = 0;

    private final Coder coder;
    private int digestedBytes;
    private final ByteWriter scratch = ByteWriter.forRows(64);
    private final byte[] shortText = new byte[2 * Long.BYTES];

    public KeyEncoder(Coder coder, KeyHash keyHash) {
        super(keyHash);
        this.coder = coder;
        this.bytes = scratch.array();
    }

    public void set(@Nullable Object key) {
        if (key instanceof Long number) {
            setWhole(LONG, number);
        } else if (key instanceof String text) {
            if (!setShortText(text)) {
                setCanonical(OTHER_TEXT, text);
            }
        } else if (key instanceof Integer number) {
            setWhole(INTEGER, number);
        } else if (key instanceof Number number && Keys.isWhole(number)) {
            setWhole(OTHER_WHOLE, number.longValue());
        } else {
            setCanonical(OTHER, key);
        }
    }

    /** Takes a key from a vector. Returns the object to {@link #write} it with, which is null if none is needed. */
    public @Nullable Object set(JavaVector keys, int row) {
        if (!keys.isNull(row)) {
            if (keys.form == Form.LONGS && (keys.type == Long.class || keys.type == Integer.class)) {
                setWhole(keys.type == Long.class ? LONG : INTEGER, keys.longs[row]);
                return null;
            } else if (keys.form == Form.BYTES && setText(keys.bytes, keys.starts[row], keys.lengths[row])) {
                return null;
            }
        }
        Object key = keys.get(row);
        set(key);
        return key;
    }

    private boolean setText(byte[] utf8, int offset, int length) {
        if (length <= SHORT_LENGTH) {
            setShortText(utf8, offset, length);
            if (Strings.isAscii(first | second)) {
                return true;
            }
        }
        scratch.position(0);
        if (!Strings.writeKey(utf8, offset, length, scratch)) {
            return false;
        } else if (scratch.position() - 1 <= SHORT_LENGTH) {
            setShortText(scratch.array(), 1, scratch.position() - 1);
        } else {
            form = OTHER_TEXT;
            loadScratch();
        }
        return true;
    }

    private void setWhole(int wholeForm, long number) {
        form = wholeForm;
        first = number;
        second = WHOLE_MARK;
    }

    private boolean setShortText(String text) {
        int length = text.length();
        if (length > SHORT_LENGTH) {
            return false;
        }
        if (!Strings.copyLatin1(text, shortText, 0)) {
            return false;
        }
        setShortText(shortText, 0, length);
        return true;
    }

    private void setShortText(byte[] latin1, int offset, int length) {
        form = SHORT_TEXT;
        first = Bytes.word(latin1, offset, length);
        second = shortSecond(latin1, offset, length, TEXT_MARK);
    }

    private void setCanonical(int otherForm, @Nullable Object key) {
        form = otherForm;
        scratch.position(0);
        if (otherForm == OTHER && key != null && coder.isOwnKey(key.getClass())) {
            scratch.writeByte(AS_VALUE);
            coder.write(key, scratch);
        } else {
            coder.writeKey(key, scratch);
        }
        endCanonical();
    }

    /** Where to write the canonical bytes of a record, before calling {@link #endCanonical}. */
    ByteWriter beginCanonical() {
        form = OTHER;
        scratch.position(0);
        return scratch;
    }

    void endCanonical() {
        if (scratch.position() > MOST_CANONICAL_BYTES) {
            digest();
        }
        loadScratch();
    }

    private void loadScratch() {
        if (bytes != scratch.array()) {
            bytes = scratch.array();
        }
        keyOffset = 0;
        keyLength = scratch.position();
        loadCanonical();
    }

    /** Puts a digest in place of the canonical bytes, so that the original is the only large thing in the key. */
    private void digest() {
        MessageDigest sha;
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        digestedBytes = scratch.position();
        LargeRows.meet(digestedBytes);
        sha.update(scratch.array(), 0, scratch.position());
        scratch.clear();
        scratch.writeByte(DIGEST);
        scratch.writeBytes(sha.digest(), 0, sha.getDigestLength());
        form = OTHER;
    }

    /** Whether the key is far larger than its bytes. */
    boolean isDigest() {
        return form == OTHER && bytes[keyOffset] == (byte) DIGEST;
    }

    /** Writes a row's header, key and original for the key that was last {@link #set}. */
    public void write(@Nullable Object key, boolean hasOrder, ByteWriter out) {
        int header = hasOrder ? form | HAS_ORDER : form;
        byte[] target = out.reserve(1 + 2 * Long.BYTES);
        int position = out.position();
        Bytes.setLong(target, position + 1, first);
        if (form <= INTEGER) {
            target[position] = (byte) header;
            out.position(position + 1 + Long.BYTES);
        } else if (form == SHORT_TEXT) {
            int length = (int) (second >>> 56) & SHORT_LENGTH;
            target[position] = (byte) (header | length << 4);
            Bytes.setLong(target, position + 1 + Long.BYTES, second);
            out.position(position + 1 + length);
        } else {
            writeOther(header, key, out);
        }
    }

    /** Writes the header and the key, in a form that is followed by an original or has canonical bytes. */
    void writeCanonical(int header, ByteWriter out) {
        out.writeByte(header);
        if (form == OTHER_WHOLE) {
            out.writeLong(first);
        } else {
            out.writeSize(keyLength);
            out.writeBytes(bytes, keyOffset, keyLength);
        }
    }

    private void writeOther(int header, @Nullable Object key, ByteWriter out) {
        writeCanonical(header, out);
        if (hasOriginal()) {
            if (isDigest()) {
                // The original is about as long, and growing to that in steps would hold it twice.
                out.reserve(digestedBytes);
            }
            int mark = out.beginSized();
            coder.write(key, out);
            out.endSized(mark);
        }
    }
}
