package dev.windrow.internal.operator.row;

import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Takes rows that are already encoded. */
@FunctionalInterface
public interface EncodedSink {
    /** Takes {@code rows} whole rows. The bytes may be overwritten after the call. */
    void acceptEncoded(byte[] bytes, int offset, int length, int rows);

    /** What to give a row of this length to, so that no call in between holds on to a large one's bytes. */
    default EncodedSink forRow(int length) {
        return this;
    }

    /** A writer that hands each row on as it ends. */
    default Writer writer() {
        ByteWriter buffer = ByteWriter.forRows(64);
        return new Writer() {
            @Override
            public ByteWriter buffer() {
                return buffer;
            }

            @Override
            public void endRow(Key key, @Nullable Object keyObject) {
                LargeRows.meet(buffer.position());
                acceptEncoded(buffer.array(), 0, buffer.position(), 1);
                buffer.clear();
            }
        };
    }

    /** Somewhere that rows are encoded into, one at a time. */
    public interface Writer {
        /** Where to encode the next row. It is the same writer every time. */
        ByteWriter buffer();

        /** Ends the row. The key object is looked at only if {@link #needsKeyObject}. */
        void endRow(Key key, @Nullable Object keyObject);

        default boolean needsKeyObject() {
            return false;
        }
    }
}
