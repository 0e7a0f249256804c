package dev.windrow.internal.codec;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The coder. Its public methods handle the commonest classes in line and turn a {@link Refusal} into a failure. The
 * methods for parts are the ones that codecs call back, and they count the depth.
 */
final class ClassCoder implements Coder {
    static final int MOST_DEPTH = 1000;

    final Codecs codecs;
    private final @Nullable Consumer<Class<?>> onJavaSerialization;
    private @Nullable Binding last;
    private int depth;

    ClassCoder(Codecs codecs, @Nullable Consumer<Class<?>> onJavaSerialization) {
        this.codecs = codecs;
        this.onJavaSerialization = onJavaSerialization;
    }

    @Override
    public void write(@Nullable Object value, ByteWriter out) {
        if (!writeCommon(value, out)) {
            Object other = Casts.as(value);
            try {
                writeTagged(outermost(other), other, out);
            } catch (Refusal | StackOverflowError e) {
                throw failure(e, "encode", other.getClass());
            }
        }
    }

    void writePart(@Nullable Object value, ByteWriter out) {
        if (!writeCommon(value, out)) {
            Object other = Casts.as(value);
            descend();
            writeTagged(codecs.binding(other.getClass()), other, out);
            depth--;
        }
    }

    /** Writes a part whose class the reader knows. */
    void writeDeclared(Class<?> type, @Nullable Object value, ByteWriter out) {
        out.writeByte(value == null ? 0 : 1);
        if (value != null) {
            descend();
            writeUntagged(codecs.binding(type), value, out);
            depth--;
        }
    }

    private static boolean writeCommon(@Nullable Object value, ByteWriter out) {
        if (value instanceof Long number) {
            out.writeCompactLong(Tags.LONG, number);
        } else if (value instanceof String string) {
            out.writeByte(Tags.STRING);
            Strings.write(string, out);
        } else if (value instanceof Integer number) {
            out.writeCompactLong(Tags.INTEGER, number);
        } else if (value instanceof Double number) {
            out.writeByte(Tags.DOUBLE);
            out.writeLong(Double.doubleToRawLongBits(number));
        } else if (value == null) {
            out.writeByte(Tags.NULL);
        } else {
            return false;
        }
        return true;
    }

    private void writeTagged(Binding binding, Object value, ByteWriter out) {
        if (Tags.isHashed(binding.tag)) {
            out.writeInt(binding.tag);
        } else {
            out.writeByte(binding.tag);
        }
        writeUntagged(binding, value, out);
    }

    void writeUntagged(Binding binding, Object value, ByteWriter out) {
        int start = out.position();
        binding.codec.write(value, out, this);
        if (!binding.roundTripped) {
            binding.codec.checkRoundTrip(value, new ByteReader().reset(out.array(), start), this);
            binding.roundTripped = true;
        }
    }

    @Override
    public @Nullable Object read(ByteReader in) {
        int first = in.readByte();
        if (first <= Tags.NULL) {
            return readCommon(first, in);
        }
        int tag = readTag(first, in);
        Binding binding = last;
        if (binding == null || binding.tag != tag) {
            binding = codecs.binding(tag);
            last = binding;
        }
        try {
            return binding.codec.read(in, this);
        } catch (Refusal | StackOverflowError e) {
            throw failure(e, "decode", binding.type);
        }
    }

    @Nullable
    Object readPart(ByteReader in) {
        int first = in.readByte();
        return first <= Tags.NULL
                ? readCommon(first, in)
                : codecs.binding(readTag(first, in)).codec.read(in, this);
    }

    @Nullable
    Object readDeclared(Class<?> type, ByteReader in) {
        return in.readByte() == 0 ? null : codecs.binding(type).codec.read(in, this);
    }

    private static @Nullable Object readCommon(int tag, ByteReader in) {
        if (tag < Tags.INTEGER) {
            return in.readCompactLong(tag - Tags.LONG);
        }
        if (tag < Tags.DOUBLE) {
            return (int) in.readCompactLong(tag - Tags.INTEGER);
        }
        if (tag == Tags.DOUBLE) {
            return Double.longBitsToDouble(in.readLong());
        }
        return tag == Tags.STRING ? Strings.read(in) : null;
    }

    private static int readTag(int first, ByteReader in) {
        if (!Tags.isHashed(first)) {
            return first;
        }
        in.skip(-1);
        return in.readInt();
    }

    @Override
    public void writeKey(@Nullable Object key, ByteWriter out) {
        if (key instanceof String string) {
            Strings.writeKey(string, out);
        } else {
            writeKey(key, out, false);
        }
    }

    @Override
    public String readStringKey(byte[] bytes, int offset, int length) {
        return Strings.readKey(bytes, offset, length);
    }

    @Override
    public void writeOrder(@Nullable Object key, ByteWriter out) {
        if (key instanceof Long number) {
            NumberOrder.write(number.longValue(), out);
        } else {
            writeKey(key, out, true);
        }
    }

    private void writeKey(@Nullable Object key, ByteWriter out, boolean ordered) {
        if (!writeCommonKey(key, out, ordered)) {
            Object other = Casts.as(key);
            try {
                ClassCodec codec = outermost(other).codec;
                codec.writeFamily(out, ordered);
                codec.writeKey(other, out, this, ordered);
            } catch (Refusal | StackOverflowError e) {
                throw failure(e, ordered ? "sort by" : "make a key of", other.getClass());
            }
        }
    }

    void writeKeyPart(@Nullable Object key, ByteWriter out, boolean ordered) {
        if (!writeCommonKey(key, out, ordered)) {
            Object other = Casts.as(key);
            descend();
            ClassCodec codec = codecs.binding(other.getClass()).codec;
            codec.writeFamily(out, ordered);
            codec.writeKey(other, out, this, ordered);
            depth--;
        }
    }

    void writeDeclaredKey(Class<?> type, @Nullable Object key, ByteWriter out, boolean ordered) {
        out.writeByte(key == null ? Keys.NULL : Keys.DECLARED);
        if (key != null) {
            descend();
            codecs.binding(type).codec.writeKey(key, out, this, ordered);
            depth--;
        }
    }

    private static boolean writeCommonKey(@Nullable Object key, ByteWriter out, boolean ordered) {
        if (key instanceof String string) {
            Keys.writeString(string, out, ordered);
        } else if (key instanceof Long number) {
            Keys.writeWhole(number, out, ordered);
        } else if (key instanceof Integer number) {
            Keys.writeWhole(number, out, ordered);
        } else if (key instanceof Double number) {
            Keys.writeFloating(number, out, ordered);
        } else if (key == null) {
            out.writeByte(Keys.NULL);
        } else {
            return false;
        }
        return true;
    }

    @Override
    public @Nullable Object canonical(@Nullable Object key, boolean widen) {
        if (key == null || key instanceof String || key instanceof Long) {
            return key;
        }
        try {
            return outermost(key).codec.canonical(key, widen, this);
        } catch (Refusal | StackOverflowError e) {
            throw failure(e, "partition by", key.getClass());
        }
    }

    @Nullable
    Object canonicalPart(@Nullable Object key, boolean widen) {
        if (key == null) {
            return null;
        }
        descend();
        Object canonical = codecs.binding(key.getClass()).codec.canonical(key, widen, this);
        depth--;
        return canonical;
    }

    @Override
    public boolean isImmutable(@Nullable Object value) {
        return isCommon(value) || isOtherImmutable(Casts.as(value));
    }

    private boolean isOtherImmutable(Object value) {
        ClassCodec codec = outermost(value).codec;
        try {
            return codec.alwaysImmutable || codec.isImmutable(value, this);
        } catch (Refusal | StackOverflowError e) {
            depth = 0;
            return false;
        }
    }

    boolean isPartImmutable(@Nullable Object value) {
        if (isCommon(value)) {
            return true;
        }
        Object other = Casts.as(value);
        ClassCodec codec = codecs.binding(other.getClass()).codec;
        descend();
        boolean immutable = codec.alwaysImmutable || codec.isImmutable(other, this);
        depth--;
        return immutable;
    }

    @Override
    public @Nullable Object copy(@Nullable Object value) {
        return isImmutable(value) ? value : copyMutable(Casts.as(value));
    }

    private Object copyMutable(Object value) {
        try {
            return outermost(value).codec.copy(value, this);
        } catch (Refusal | StackOverflowError e) {
            throw failure(e, "copy", value.getClass());
        }
    }

    @Nullable
    Object copyPart(@Nullable Object value) {
        if (isCommon(value)) {
            return value;
        }
        Object other = Casts.as(value);
        descend();
        Object copy = codecs.binding(other.getClass()).codec.copy(other, this);
        depth--;
        return copy;
    }

    private static boolean isCommon(@Nullable Object value) {
        return value instanceof Long
                || value instanceof String
                || value instanceof Integer
                || value instanceof Double
                || value == null;
    }

    @Override
    public long heapBytes(@Nullable Object value) {
        return HeapSize.of(value);
    }

    void noteJavaSerialization(Class<?> type) {
        if (onJavaSerialization != null) {
            onJavaSerialization.accept(type);
        }
    }

    /** Starts on a value. The depth is reset because a call that failed may have left it anywhere. */
    private Binding outermost(Object value) {
        depth = 0;
        Binding binding = last;
        if (binding == null || binding.type != value.getClass()) {
            binding = codecs.binding(value.getClass());
            last = binding;
        }
        return binding;
    }

    private void descend() {
        if (++depth > MOST_DEPTH) {
            throw Refusal.tooDeep();
        }
    }

    /** The stack can overflow below the limit only in a thread that had little left, or in Java serialization. */
    private Failure failure(Throwable thrown, String action, Class<?> root) {
        depth = 0;
        return (thrown instanceof Refusal refusal ? refusal : Refusal.tooDeep()).toFailure(action, root);
    }
}
