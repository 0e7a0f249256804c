package dev.windrow.internal.bind;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCodec;
import dev.windrow.internal.codec.ClassCoder;
import dev.windrow.internal.codec.Keys;
import dev.windrow.schema.Row;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row as its {@linkplain Codecs#share shared} type and then its values. A key has its names' hash for the type. */
final class RowCodec extends ClassCodec {
    RowCodec() {
        super(RowImpl.class, Keys.NAMED, false);
    }

    @Override
    public void write(Object value, ByteWriter out, ClassCoder coder) {
        RowImpl row = (RowImpl) value;
        if (coder.codecs.share(row.type.id(), row.type)) {
            out.writeLong(row.type.id());
        } else {
            out.writeLong(0);
            coder.writePart(row.type, out);
        }
        for (Object cell : row.values) {
            coder.writePart(cell, out);
        }
    }

    @Override
    public Object read(ByteReader in, ClassCoder coder) {
        long id = in.readLong();
        RowType rows = (RowType) Objects.requireNonNull(id == 0 ? coder.readPart(in) : coder.codecs.shared(id));
        @Nullable Object[] values = new Object[rows.type().fields().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = coder.readPart(in);
        }
        return new RowImpl(rows, values);
    }

    @Override
    public void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        RowImpl row = (RowImpl) key;
        out.writeLong(row.type.namesHash());
        for (Object cell : row.values) {
            coder.writeKeyPart(cell, out, ordered);
        }
    }

    @Override
    public Object canonical(Object key, boolean widen, ClassCoder coder) {
        Row canonical = Row.empty();
        RowImpl row = (RowImpl) key;
        for (int i = 0; i < row.values.length; i++) {
            canonical = canonical.with(row.type.type().field(i).name(), coder.canonicalPart(row.values[i], widen));
        }
        return canonical;
    }

    @Override
    public boolean isImmutable(Object value, ClassCoder coder) {
        return ((RowImpl) value).type.isImmutable();
    }

    @Override
    public Object copy(Object value, ClassCoder coder) {
        return isImmutable(value, coder) ? value : super.copy(value, coder);
    }
}
