package dev.windrow.internal.codec.record;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCoder;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * The template of a hot record's codec. Each record class gets a hidden copy, in which the handles are constants, so
 * the JIT compiles them as it would code written for that record.
 */
final class HotRecordCodec extends RecordCodec {
    /** Null in the template itself, which serves where nothing defines copies. */
    private static final @Nullable RecordHandles CONSTANT =
            Specializer.constant(MethodHandles.lookup(), RecordHandles.class);

    private final RecordHandles composed;

    HotRecordCodec(RecordShape shape, RecordHandles composed) {
        super(shape);
        this.composed = composed;
    }

    private RecordHandles handles() {
        return CONSTANT != null ? CONSTANT : composed;
    }

    @Override
    public void write(Object value, ByteWriter out, ClassCoder coder) {
        try {
            handles().write().invokeExact(value, out, coder);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    @Override
    public Object read(ByteReader in, ClassCoder coder, long absent) {
        try {
            return (Object) handles().read().invokeExact(in, coder, absent);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    @Override
    public void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        checkOrdered(ordered);
        try {
            handles().writeKey().invokeExact(key, out, coder, ordered);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    @Override
    public boolean isImmutable(Object value, ClassCoder coder) {
        try {
            return (boolean) handles().isImmutable().invokeExact(coder, value);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }
}
