package dev.windrow.internal.codec;

import dev.windrow.Pair;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.codec.reflect.HeapSize;
import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The coder. Its public methods handle the commonest classes in line and turn a {@link Refusal} into a failure. The
 * methods for parts are the ones that codecs call back, and they count the depth.
 */
public final class ClassCoder implements Coder {

    public final Codecs codecs;
    public final Specializer specializer;
    private final @Nullable Consumer<Class<?>> onJavaSerialization;
    public final Nesting nesting = new Nesting();
    private @Nullable CodecBinding last;

    /** About what the copy that is being made takes so far. */
    private long copiedBytes;

    public ClassCoder(Codecs codecs) {
        this(codecs, codecs.specializer, null);
    }

    public ClassCoder(Codecs codecs, Specializer specializer, @Nullable Consumer<Class<?>> onJavaSerialization) {
        this.codecs = codecs;
        this.specializer = specializer;
        this.onJavaSerialization = onJavaSerialization;
    }

    @Override
    public void write(@Nullable Object value, ByteWriter out) {
        if (!writeCommon(value, out)) {
            writeOther(Casts.as(value), out);
        }
    }

    private void writeOther(Object value, ByteWriter out) {
        int start = out.position();
        try {
            writeTagged(outermost(value), value, out);
        } catch (Refusal | StackOverflowError e) {
            out.position(start);
            nesting.recover(e, "encode", value.getClass(), () -> {
                writePart(value, out);
                return out;
            });
        }
    }

    public void writePart(@Nullable Object value, ByteWriter out) {
        if (!writeCommon(value, out)) {
            Object other = Casts.as(value);
            nesting.enter(other);
            writeTagged(codecs.binding(other.getClass()), other, out);
            nesting.leave();
        }
    }

    /** Writes a part whose class the reader knows. */
    public void writeDeclared(Class<?> type, @Nullable Object value, ByteWriter out) {
        out.writeByte(value == null ? 0 : 1);
        if (value != null) {
            nesting.enter(value);
            writeUntagged(codecs.binding(type), value, out);
            nesting.leave();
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

    private void writeTagged(CodecBinding binding, Object value, ByteWriter out) {
        writeTag(binding, out);
        writeUntagged(binding, value, out);
    }

    private static void writeTag(CodecBinding binding, ByteWriter out) {
        if (Tags.isHashed(binding.tag)) {
            out.writeInt(binding.tag);
        } else {
            out.writeByte(binding.tag);
        }
    }

    /** Writes what a value or a key of this class starts with, where the reader does not know the class. */
    public void writeClass(Class<?> type, boolean ofKey, boolean ordered, ByteWriter out) {
        if (ofKey) {
            codecs.binding(type).codec.writeFamily(out, ordered);
        } else {
            writeTag(codecs.binding(type), out);
        }
    }

    public void writeUntagged(CodecBinding binding, Object value, ByteWriter out) {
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
        return first <= Tags.NULL ? readCommon(first, in) : readOther(first, in);
    }

    private Object readOther(int first, ByteReader in) {
        long absent = Tags.isSparse(first) ? Tags.readAbsent(first, in) : 0;
        int tag = readTag(absent == 0 ? first : in.readByte(), in);
        CodecBinding binding = last;
        if (binding == null || binding.tag != tag) {
            binding = codecs.binding(tag);
            last = binding;
        }
        nesting.reset();
        int start = in.position();
        try {
            return binding.codec.read(in, this, absent);
        } catch (Refusal | StackOverflowError e) {
            CodecBinding failed = binding;
            // All that Java serialization wrote shares one tag, so the binding may be another class's.
            Class<?> root = failed.codec.type == Tags.Serialized.class ? Serializable.class : failed.type;
            return nesting.recover(e, "decode", root, () -> readInside(failed, in.reset(in.array(), start), absent));
        }
    }

    public @Nullable Object readPart(ByteReader in) {
        int first = in.readByte();
        return first <= Tags.NULL ? readCommon(first, in) : readInside(codecs.binding(readTag(first, in)), in, 0);
    }

    public @Nullable Object readDeclared(Class<?> type, ByteReader in) {
        return in.readByte() == 0 ? null : readInside(codecs.binding(type), in, 0);
    }

    private Object readInside(CodecBinding binding, ByteReader in, long absent) {
        nesting.enter(null);
        Object value = binding.codec.read(in, this, absent);
        nesting.leave();
        return value;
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
    public boolean isOwnKey(Class<?> type) {
        CodecBinding binding = last;
        return (binding != null && binding.type == type ? binding : codecs.binding(type)).ownKey;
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
            int start = out.position();
            try {
                ClassCodec codec = outermost(other).codec;
                codec.writeFamily(out, ordered);
                codec.writeKey(other, out, this, ordered);
            } catch (Refusal | StackOverflowError e) {
                out.position(start);
                nesting.recover(e, ordered ? "sort by" : "make a key of", other.getClass(), () -> {
                    writeKeyPart(other, out, ordered);
                    return out;
                });
            }
        }
    }

    public void writeKeyPart(@Nullable Object key, ByteWriter out, boolean ordered) {
        if (!writeCommonKey(key, out, ordered)) {
            Object other = Casts.as(key);
            nesting.enter(other);
            ClassCodec codec = codecs.binding(other.getClass()).codec;
            codec.writeFamily(out, ordered);
            codec.writeKey(other, out, this, ordered);
            nesting.leave();
        }
    }

    public void writeDeclaredKey(Class<?> type, @Nullable Object key, ByteWriter out, boolean ordered) {
        out.writeByte(key == null ? Keys.NULL : Keys.DECLARED);
        if (key != null) {
            nesting.enter(key);
            codecs.binding(type).codec.writeKey(key, out, this, ordered);
            nesting.leave();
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
            return nesting.recover(e, "partition by", key.getClass(), () -> canonicalPart(key, widen));
        }
    }

    public @Nullable Object canonicalPart(@Nullable Object key, boolean widen) {
        if (key == null) {
            return null;
        }
        nesting.enter(key);
        Object canonical = codecs.binding(key.getClass()).codec.canonical(key, widen, this);
        nesting.leave();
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
            // Saying no is always safe: the value is then copied, which shares all that is immutable.
            return false;
        }
    }

    public boolean isPartImmutable(@Nullable Object value) {
        if (isCommon(value)) {
            return true;
        }
        Object other = Casts.as(value);
        ClassCodec codec = codecs.binding(other.getClass()).codec;
        nesting.enter(other);
        boolean immutable = codec.alwaysImmutable || codec.isImmutable(other, this);
        nesting.leave();
        return immutable;
    }

    @Override
    public @Nullable Object copy(@Nullable Object value) {
        return isCommonPair(value) || isImmutable(value) ? value : copyMutable(Casts.as(value));
    }

    /** Most keyed results are such. A small job would take longer to load the codec of records than to sum them. */
    private boolean isCommonPair(@Nullable Object value) {
        return value instanceof Pair<?, ?> pair
                && isCommon(pair.first())
                && isCommon(pair.second())
                && !codecs.isRegistered(Pair.class);
    }

    private @Nullable Object copyMutable(Object value) {
        copiedBytes = 0;
        try {
            return outermost(value).codec.copy(value, this);
        } catch (Refusal | StackOverflowError e) {
            return nesting.recover(e, "copy", value.getClass(), () -> copyPart(value));
        }
    }

    @Nullable
    Object copyPart(@Nullable Object value) {
        if (isCommon(value)) {
            return value;
        }
        Object other = Casts.as(value);
        nesting.enter(other);
        Object copy = codecs.binding(other.getClass()).codec.copy(other, this);
        nesting.leave();
        return copy;
    }

    /** Says that a copy is about to grow, since a row of many small parts is large too. */
    public void noteCopying(long bytes) {
        copiedBytes += bytes;
        LargeRows.meet(Long.highestOneBit(copiedBytes));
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

    public void noteJavaSerialization(Class<?> type) {
        if (onJavaSerialization != null) {
            onJavaSerialization.accept(type);
        }
    }

    /** Starts on a value. */
    private CodecBinding outermost(Object value) {
        nesting.reset();
        CodecBinding binding = last;
        if (binding == null || binding.type != value.getClass()) {
            binding = codecs.binding(value.getClass());
            last = binding;
        }
        return binding;
    }
}
