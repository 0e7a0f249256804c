package dev.windrow.internal.spark.task;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.spark.blocks.ChunkSource;
import dev.windrow.internal.spark.blocks.ExchangeReader;
import dev.windrow.internal.spark.blocks.PortableRdd;
import dev.windrow.internal.spark.blocks.Scala;
import dev.windrow.internal.spark.blocks.Window;
import dev.windrow.internal.stage.KeyHash;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Stored rows, decoded for Spark's own operations. */
public final class RowsRdd<T extends @Nullable Object> extends PortableRdd<T> {
    private final ExecutorSetup setup;
    private final ChunkSource source;
    private final transient List<List<Window>> windows;

    private record Slice(int index, List<Window> windows) implements Partition {}

    /** Takes the windows of each partition. */
    public RowsRdd(
            SparkContext spark, ShuffleDependency<?, ?, ?> shuffle, List<List<Window>> windows, ExecutorSetup setup) {
        super(spark, List.of(shuffle));
        this.setup = setup;
        this.source = new ChunkSource.Shuffled(shuffle);
        this.windows = windows;
    }

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, windows.size())
                .mapToObj(index -> new Slice(index, windows.get(index)))
                .toArray(Partition[]::new);
    }

    @Override
    public scala.collection.Iterator<T> compute(Partition partition, TaskContext task) {
        List<Window> own = ((Slice) partition).windows();
        ExchangeReader reader = new ExchangeReader(
                own, window -> source.fetch(window, task), setup.budget(), setup.spillDirectory(task.taskAttemptId()));
        task.addTaskCompletionListener((TaskCompletionListener) ended -> reader.close());
        int[] parts = own.stream()
                .flatMapToInt(window -> IntStream.range(window.from(), window.to()))
                .toArray();
        Codecs codecs = setup.codecs();
        Iterator<T> rows =
                new Rows<>(reader, parts, new EncodedRow(codecs.newCoder(), codecs.newCoder(), KeyHash.FULL));
        return new InterruptibleIterator<>(task, Scala.asScala(rows));
    }

    private static final class Rows<T extends @Nullable Object> implements Iterator<T> {
        private final ExchangeReader reader;
        private final int[] parts;
        private final EncodedRow row;
        private int nextPart;
        private @Nullable Segments segments;
        private byte[] bytes = new byte[0];
        private int position;
        private int end;

        Rows(ExchangeReader reader, int[] parts, EncodedRow row) {
            this.reader = reader;
            this.parts = parts;
            this.row = row;
        }

        @Override
        public boolean hasNext() {
            while (position == end) {
                if (segments != null && segments.next()) {
                    bytes = segments.load();
                    position = segments.offset();
                    end = position + segments.length();
                } else if (nextPart < parts.length) {
                    segments = reader.read(parts[nextPart++]);
                } else {
                    return false;
                }
            }
            return true;
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            position = row.parse(bytes, position);
            return Casts.as(row.value());
        }
    }
}
