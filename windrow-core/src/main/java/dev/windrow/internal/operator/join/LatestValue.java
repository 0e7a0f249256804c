package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.group.EncodedGroups;
import dev.windrow.internal.operator.row.EncodedRow;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The last right value of an as-of join's key that does not sort after the left row. The others are not decoded. */
final class LatestValue implements NoInline.Tail {
    private final Coder coder;
    private final ByteWriter bytes = new ByteWriter(0);
    private final ByteReader reader = new ByteReader();
    private @Nullable Object value;
    private boolean found;

    LatestValue(Coder coder) {
        this.coder = coder;
    }

    /** Moves the right groups on to the row that the left ones have found. */
    @Override
    public void take(@Nullable Object left, @Nullable Object right) {
        copyLast((EncodedGroups) Objects.requireNonNull(right), ((EncodedGroups) Objects.requireNonNull(left)).row());
        if (bytes.position() > 0) {
            value = coder.read(reader.reset(bytes.array(), 0));
            bytes.clear();
            reader.reset(bytes.array(), 0);
            found = true;
        }
    }

    private void copyLast(EncodedGroups right, EncodedRow bound) {
        for (; right.hasRow(); right.skipRow()) {
            EncodedRow passed = right.row();
            if (passed.compareOrder(bound) > 0) {
                return;
            } else if (!passed.hasNullOrder()) {
                bytes.position(0);
                passed.copyValue(bytes);
            }
        }
    }

    boolean isFound() {
        return found;
    }

    @Nullable
    Object value() {
        return value;
    }

    /** Forgets the value, as before each key. */
    void clear() {
        value = null;
        found = false;
        bytes.position(0);
    }
}
