package dev.windrow.internal.parquet.encoding;

import dev.windrow.internal.parquet.wire.Input;

/** Byte arrays as all their lengths and then all their bytes. */
final class DeltaLengthDecoder implements Decoder {
    private final DeltaDecoder lengths;
    private final Input in;

    DeltaLengthDecoder(Input in) {
        this.lengths = DeltaDecoder.ofLengths(in);
        this.in = in;
    }

    @Override
    public void read(Values out, int count) {
        lengths.read(out, count);
        out.bytes = in.array();
        for (int i = 0; i < count; i++) {
            out.starts[i] = in.take(out.numbers[i]);
            out.lengths[i] = (int) out.numbers[i];
        }
    }
}
