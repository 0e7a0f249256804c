package dev.windrow.internal.operator.row;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.record.Place;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.operator.task.Worker;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the identity of the keys that a program's rows have. A key that is a new record is not built. */
public final class BatchKeys {
    private final KeyEncoder encoder;
    private final @Nullable Kernel kernel;
    private final @Nullable CellWriter canonical;
    private final @Nullable CellWriter original;
    private JavaVector values = new JavaVector(Object.class);
    private @Nullable Object object;

    public BatchKeys(BatchProgram program, Worker worker) {
        Expression key = Expressions.unchecked(program.key());
        Place place = Place.ofKey(worker.host().codecs());
        boolean record = CellWriter.opens(key, place);
        this.encoder = new KeyEncoder(worker.newCoder(), worker.keyHash());
        this.kernel = record ? null : program.kernel(key);
        this.canonical = record ? new CellWriter(key, place, program) : null;
        this.original = record ? new CellWriter(key, Place.ofValue(worker.host().codecs()), program) : null;
    }

    /** The kernel of the keys, or null if they are new records. */
    public @Nullable Kernel kernel() {
        return kernel;
    }

    /** Runs the kernels, which may ask for a replay. */
    public void prepare(LiveBatch batch) {
        if (kernel != null) {
            values = kernel.flat(batch);
        } else {
            Objects.requireNonNull(canonical).prepare(batch);
            Objects.requireNonNull(original).prepare(batch);
        }
    }

    /** A row's key, until the next is asked for. */
    public Key of(int row) {
        if (canonical == null) {
            Object needed = encoder.set(values, row);
            if (needed != object) {
                object = needed;
            }
        } else {
            canonical.write(row, encoder.beginCanonical());
            encoder.endCanonical();
        }
        return encoder;
    }

    /** Writes a row's header, key and original, and gives the key. */
    Key write(int row, ByteWriter out) {
        Key key = of(row);
        if (original == null) {
            encoder.write(object, false, out);
        } else {
            encoder.writeCanonical(Key.OTHER, out);
            int mark = out.beginSized();
            original.write(row, out);
            out.endSized(mark);
        }
        return key;
    }
}
