package dev.windrow.internal.avro.record;

import dev.windrow.internal.avro.wire.Encoder;
import dev.windrow.internal.format.tree.BadValue;

/** Writes values of one Java type that are not null. The depth counts the records and containers around the value. */
@FunctionalInterface
interface ValueWriter {
    void write(Object value, Encoder out, int depth) throws BadValue;
}
