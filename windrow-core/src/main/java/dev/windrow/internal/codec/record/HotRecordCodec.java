package dev.windrow.internal.codec.record;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCoder;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * The template of a hot record's codec. Each record class gets a hidden copy, in which its code is a constant, so
 * the JIT calls that directly.
 */
final class HotRecordCodec extends RecordCodec {
    /** Null in the template itself, which serves where nothing defines copies. */
    private static final @Nullable RecordCode CONSTANT = Specializer.constant(MethodHandles.lookup(), RecordCode.class);

    private final RecordCode assembled;

    HotRecordCodec(RecordShape shape, RecordCode assembled) {
        super(shape);
        this.assembled = assembled;
    }

    private RecordCode code() {
        return CONSTANT != null ? CONSTANT : assembled;
    }

    @Override
    public void write(Object value, ByteWriter out, ClassCoder coder) {
        try {
            code().write(value, out, coder);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    @Override
    public Object read(ByteReader in, ClassCoder coder, long absent) {
        try {
            return code().read(in, coder, absent);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    @Override
    public void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        checkOrdered(ordered);
        try {
            code().writeKey(key, out, coder, ordered);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    @Override
    public boolean isImmutable(Object value, ClassCoder coder) {
        try {
            return code().isImmutable(value, coder);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }
}
