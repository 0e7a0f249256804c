package dev.windrow.internal.codec;

import org.jspecify.annotations.Nullable;

/** A codec for values that can be taken apart into other values, and put together again from them. */
public abstract class CompositeCodec extends ClassCodec {
    private final boolean frozen;

    /** A {@code frozen} value always has the same parts, so it is immutable if they are. */
    public CompositeCodec(Class<?> type, int family, boolean alwaysImmutable, boolean frozen) {
        super(type, family, alwaysImmutable);
        this.frozen = frozen;
    }

    /** A new array, which the caller may change. */
    public abstract @Nullable Object[] parts(Object value);

    /** May keep the array. */
    public abstract Object assemble(@Nullable Object[] parts, ClassCoder coder);

    /** How a field path names the part. */
    public abstract String step(int index);

    /** How many leading parts, such as a comparator, only configure the value. Copies share them. */
    public int settings() {
        return 0;
    }

    @Override
    public void write(Object value, ByteWriter out, ClassCoder coder) {
        @Nullable Object[] parts = parts(value);
        out.writeSize(parts.length);
        for (int i = 0; i < parts.length; i++) {
            try {
                coder.writePart(parts[i], out);
            } catch (Refusal refusal) {
                throw refusal.under(step(i));
            }
        }
    }

    @Override
    public Object read(ByteReader in, ClassCoder coder) {
        @Nullable Object[] parts = new Object[in.readSize()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = coder.readPart(in);
        }
        return assemble(parts, coder);
    }

    @Override
    public boolean isImmutable(Object value, ClassCoder coder) {
        if (alwaysImmutable || !frozen) {
            return alwaysImmutable;
        }
        for (Object part : parts(value)) {
            if (!coder.isPartImmutable(part)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Object copy(Object value, ClassCoder coder) {
        if (alwaysImmutable) {
            return value;
        }
        @Nullable Object[] parts = parts(value);
        coder.noteCopying(16L * parts.length);
        boolean shared = frozen;
        for (int i = settings(); i < parts.length; i++) {
            try {
                Object copy = coder.copyPart(parts[i]);
                shared &= copy == parts[i];
                parts[i] = copy;
            } catch (Refusal refusal) {
                throw refusal.under(step(i));
            }
        }
        return shared ? value : assemble(parts, coder);
    }
}
