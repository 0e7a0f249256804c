package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings values to the driver: as copies where the worker shares its heap, and else encoded. */
public record CollectDrain() implements Drain {
    /** One task's values. */
    public static final class Values implements Serializable {
        private final ArrayList<@Nullable Object> objects = new ArrayList<>();
        private byte[] encoded = new byte[0];

        public void addTo(List<@Nullable Object> all, Coder coder) {
            all.addAll(objects);
            for (ByteReader reader = new ByteReader().reset(encoded, 0); reader.position() < encoded.length; ) {
                all.add(coder.read(reader));
            }
        }
    }

    @Override
    public Writer open(CallSite site, Worker worker) {
        return new Writer() {
            private final Coder coder = worker.newCoder();
            private final ByteWriter buffer = new ByteWriter(0);
            private final boolean sameHeap = worker.host().isDriver();
            private Values values = new Values();

            @Override
            public RowSink rows() {
                return (key, value) -> {
                    try {
                        if (sameHeap) {
                            values.objects.add(coder.copy(value));
                        } else {
                            coder.write(value, buffer);
                        }
                        worker.addRowsOut(1);
                    } catch (Throwable e) {
                        throw Failure.of(e).at(site);
                    }
                };
            }

            @Override
            public Serializable endTask() {
                Values taken = values;
                taken.encoded = buffer.toByteArray();
                buffer.position(0);
                values = new Values();
                return taken;
            }
        };
    }
}
