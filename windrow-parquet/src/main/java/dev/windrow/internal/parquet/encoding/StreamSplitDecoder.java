package dev.windrow.internal.parquet.encoding;

import dev.windrow.internal.parquet.schema.Field;
import dev.windrow.internal.parquet.wire.Damage;
import dev.windrow.internal.parquet.wire.Input;

/** Values of a fixed width as the first byte of each, then the second byte of each, and so on. */
final class StreamSplitDecoder implements Decoder {
    private final Field field;
    private final int streamSize;
    private final Input firstStream;
    private byte[] plain = {};

    StreamSplitDecoder(Field field, Input in) {
        Damage.check(in.remaining() % field.width() == 0, "a page ends in the middle of a value");
        this.field = field;
        this.streamSize = in.remaining() / field.width();
        this.firstStream = in.slice(streamSize);
    }

    @Override
    public void read(Values out, int count) {
        int width = field.width();
        int start = firstStream.take(count);
        if (plain.length < count * width) {
            plain = new byte[count * width];
        }
        byte[] streams = firstStream.array();
        for (int stream = 0; stream < width && count > 0; stream++) {
            int from = start + stream * streamSize;
            for (int i = 0; i < count; i++) {
                plain[i * width + stream] = streams[from + i];
            }
        }
        new PlainDecoder(field, new Input(plain, 0, count * width)).read(out, count);
    }
}
