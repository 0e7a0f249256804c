package dev.windrow.internal.source;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.flow.Split;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.storage.Storage;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The values of a list as they were when it was given. Each reading gets its own copies of mutable ones. */
public final class ListSource implements Scannable {
    private final List<@Nullable Object> values;
    private final int partitions;

    private ListSource(List<@Nullable Object> values, int partitions) {
        this.values = values;
        this.partitions = partitions;
    }

    /** No rows and no partitions. */
    public static ListSource empty() {
        return new ListSource(List.of(), 0);
    }

    /** With 0 partitions, the size decides how many. */
    public static ListSource of(List<?> list, int partitions, Coder coder) {
        List<@Nullable Object> values = new ArrayList<>(list);
        try {
            values.replaceAll(coder::copy);
        } catch (Failure e) {
            // Reading fails on the same value, and a job's failure belongs to its action.
        }
        return new ListSource(
                values, partitions > 0 ? partitions : Slices.defaultPartitions(BigInteger.valueOf(values.size())));
    }

    @Override
    public String describe() {
        return values.size() + " values";
    }

    @Override
    public int partitions(Storage storage) {
        return partitions;
    }

    @Override
    public Scan open(int partitionCount, JobScope job) {
        return Slices.scan(
                BigInteger.valueOf(values.size()),
                partitionCount,
                (first, rows) -> new Values(new ArrayList<>(values.subList((int) first, (int) (first + rows)))));
    }

    @Override
    public boolean inMemory() {
        return true;
    }

    private record Values(List<@Nullable Object> values) implements Split {
        @Override
        public long weight() {
            return values.size() * Slices.ROW_WEIGHT;
        }

        @Override
        public long read(RowSink out, TaskScope task, Consumer<Serializable> receipts) {
            Coder coder = task.newCoder();
            for (Object value : values) {
                task.checkCancelled();
                out.accept(null, coder.copy(value));
            }
            return values.size();
        }

        @Override
        public Split packed(Coder coder) {
            ByteWriter out = new ByteWriter(256);
            values.forEach(value -> coder.write(value, out));
            return new Packed(out.toByteArray(), values.size());
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Packed(byte[] bytes, int rows) implements Split {
        @Override
        public long weight() {
            return rows * Slices.ROW_WEIGHT;
        }

        @Override
        public long read(RowSink out, TaskScope task, Consumer<Serializable> receipts) {
            Coder coder = task.newCoder();
            ByteReader in = new ByteReader().reset(bytes, 0);
            for (int row = 0; row < rows; row++) {
                task.checkCancelled();
                out.accept(null, coder.read(in));
            }
            return rows;
        }
    }
}
