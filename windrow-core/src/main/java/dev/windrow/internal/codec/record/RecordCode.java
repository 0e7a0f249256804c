package dev.windrow.internal.codec.record;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCoder;

/** The operations on one record class, without loops or boxes. Each throws whatever the record's own code does. */
interface RecordCode {
    void write(Object record, ByteWriter out, ClassCoder coder) throws Throwable;

    void writeKey(Object record, ByteWriter out, ClassCoder coder, boolean ordered) throws Throwable;

    /** Reads the components in order, constructs the record and checks what it stored. */
    Object read(ByteReader in, ClassCoder coder, long absent) throws Throwable;

    boolean isImmutable(Object record, ClassCoder coder) throws Throwable;
}
