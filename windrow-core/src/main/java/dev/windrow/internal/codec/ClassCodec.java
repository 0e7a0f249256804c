package dev.windrow.internal.codec;

import dev.windrow.internal.codec.reflect.Fields;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What Windrow does with the values of one run-time class, none of them null. A codec holds nothing of a context: it
 * reaches the values inside its own through the coder, so that one instance serves the whole JVM.
 */
public abstract class ClassCodec {
    /** A class of a higher layer, whose public static method {@code codec()} gives its codec. */
    public interface Owner {}

    /** The family of numbers, whose first byte depends on the value. */
    public static final int NO_FAMILY = -1;

    /** The class that names the values in bytes. It may be a supertype of the run-time class. */
    public final Class<?> type;

    /** Whether no value of the class can change. If not, {@link #isImmutable} decides for each. */
    public final boolean alwaysImmutable;

    private final int family;
    private final long nameHash;
    private final byte[] orderedName;

    /** Takes the first byte of the class's keys, from {@link Keys}. */
    public ClassCodec(Class<?> type, int family, boolean alwaysImmutable) {
        this.type = type;
        this.family = family;
        this.alwaysImmutable = alwaysImmutable;
        nameHash = Hashes.ofName(keyClass(type).getName());
        ByteWriter name = new ByteWriter(0);
        if (family == Keys.NAMED) {
            Strings.writeOrder(keyClass(type).getSimpleName(), name);
        }
        orderedName = name.toByteArray();
    }

    /** Classes whose keys may be equal go by one name. */
    private static Class<?> keyClass(Class<?> type) {
        if (Map.Entry.class.isAssignableFrom(type) && Fields.isJdk(type)) {
            return Map.Entry.class;
        }
        return type == OptionalInt.class ? OptionalLong.class : type;
    }

    public abstract void write(Object value, ByteWriter out, ClassCoder coder);

    public abstract Object read(ByteReader in, ClassCoder coder);

    /** Reads a value that was written without the components in a mask. Only records and beans have any. */
    public Object read(ByteReader in, ClassCoder coder, long absent) {
        return read(in, coder);
    }

    /** Writes what follows {@link #writeFamily}, in the ordered or the compact form. */
    public abstract void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered);

    /** Writes what sets the keys of this class apart from those that they can never equal. */
    final void writeFamily(ByteWriter out, boolean ordered) {
        if (family != NO_FAMILY) {
            out.writeByte(family);
        }
        if (family == Keys.NAMED) {
            if (ordered) {
                out.writeBytes(orderedName, 0, orderedName.length);
            }
            out.writeLong(nameHash);
        }
    }

    /** Given the bytes of the first value of its class, refuses a class that does not come back as it went in. */
    public void checkRoundTrip(Object value, ByteReader written, ClassCoder coder) {}

    public Object canonical(Object key, boolean widen, ClassCoder coder) {
        return key;
    }

    public boolean isImmutable(Object value, ClassCoder coder) {
        return alwaysImmutable;
    }

    /** Returns the value itself if it is immutable. */
    public Object copy(Object value, ClassCoder coder) {
        if (alwaysImmutable) {
            return value;
        }
        ByteWriter out = new ByteWriter(64);
        coder.writeUntagged(coder.codecs.binding(value.getClass()), value, out);
        return read(new ByteReader().reset(out.array(), 0), coder);
    }
}
