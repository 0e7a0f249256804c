package dev.windrow.internal.avro.generated;

import dev.windrow.Codec;
import dev.windrow.internal.codec.CodecProvider;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.Externalizable;
import java.io.IOException;
import java.util.Optional;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificRecordBase;

/** Lets generated classes cross a shuffle in Avro's own encoding. */
public final class GeneratedCodecs implements CodecProvider {
    private record GeneratedCodec(Class<?> type) implements Codec<Object> {
        @Override
        public void write(Object value, DataOutput out) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            GeneratedModel.of(type).writer().write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
            out.writeInt(bytes.size());
            out.write(bytes.toByteArray());
        }

        @Override
        public Object read(DataInput in) throws IOException {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return GeneratedModel.of(type)
                    .ownReader()
                    .read(null, DecoderFactory.get().binaryDecoder(bytes, null));
        }
    }

    /** Needed by {@link java.util.ServiceLoader}. */
    public GeneratedCodecs() {}

    @Override
    public Optional<Codec<Object>> codecFor(Class<?> type) {
        // The first test spares most classes the loading of Avro's.
        return Externalizable.class.isAssignableFrom(type) && SpecificRecordBase.class.isAssignableFrom(type)
                ? Optional.of(new GeneratedCodec(type))
                : Optional.empty();
    }
}
