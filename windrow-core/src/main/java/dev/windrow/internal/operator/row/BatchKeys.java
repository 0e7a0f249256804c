package dev.windrow.internal.operator.row;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.record.Place;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Values;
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
        this(program.key(), program, worker);
    }

    /** For the keys that some other checked expression gives. */
    public BatchKeys(Expression checked, BatchProgram program, Worker worker) {
        Expression key = Expressions.unchecked(checked);
        Place place = Place.ofKey(worker.host().codecs());
        Coder coder = worker.newCoder();
        boolean record = CellWriter.opens(key, place) && Values.isMadeOfValues(key, place::isBuiltIn);
        this.encoder = new KeyEncoder(coder, worker.keyHash());
        this.kernel = record ? null : program.kernel(key);
        this.canonical = record && !coder.isOwnKey(key.type()) ? new CellWriter(key, place, program) : null;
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
            Objects.requireNonNull(original).prepare(batch);
        }
        if (canonical != null) {
            canonical.prepare(batch);
        }
    }

    /** A row's key, until the next is asked for. */
    public Key of(int row) {
        if (original == null) {
            Object needed = encoder.set(values, row);
            if (needed != object) {
                object = needed;
            }
        } else {
            ByteWriter out = encoder.beginCanonical();
            if (canonical == null) {
                out.writeByte(Key.AS_VALUE);
            }
            (canonical == null ? original : canonical).write(row, out);
            encoder.endCanonical();
        }
        return encoder;
    }

    /** Writes the header, key and original of the row whose key was last asked for. */
    public void write(int row, boolean hasOrder, ByteWriter out) {
        if (original == null) {
            encoder.write(object, hasOrder, out);
            return;
        }
        encoder.writeCanonical(hasOrder ? Key.OTHER | Key.HAS_ORDER : Key.OTHER, out);
        if (encoder.hasOriginal()) {
            int mark = out.beginSized();
            original.write(row, out);
            out.endSized(mark);
        }
    }
}
