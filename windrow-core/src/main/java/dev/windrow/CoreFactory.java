package dev.windrow;

import dev.windrow.internal.api.Arguments;
import dev.windrow.internal.api.ContextBuilder;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.api.DetachedDoFn;
import dev.windrow.internal.api.FunctionPartitioner;
import dev.windrow.internal.api.KeyedImpl;
import dev.windrow.internal.api.RangePartitionerImpl;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Preloader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.Hashes;
import dev.windrow.internal.codec.registry.CodecRegistry;
import dev.windrow.internal.codec.share.Draws;
import dev.windrow.internal.display.ReportPage;
import dev.windrow.internal.display.ReportText;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.stage.KeyHash;
import dev.windrow.internal.stage.Routing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The only class of this package that knows the internals. */
final class CoreFactory {
    private CoreFactory() {}

    static Context.Builder contextBuilder() {
        Preloader.request(Preloader.EVERY_JOB, CoreFactory.class);
        return new ContextBuilder();
    }

    static <I extends @Nullable Object, O extends @Nullable Object> DoFn<I, O> detach(DoFn<I, O> function) {
        return new DetachedDoFn<>(function);
    }

    static RuntimeException unchecked(Exception thrown) {
        return Failure.of(thrown);
    }

    static <T extends @Nullable Object> Ordering<T> naturalOrder() {
        return Casts.as(SortOrder.natural());
    }

    static <T extends @Nullable Object> Ordering<T> orderBy(Fn<? super T, ?> keyFn) {
        return Casts.as(SortOrder.byKey(keyFn));
    }

    static <T extends @Nullable Object> Ordering<T> orderOf(Comparator<? super T> comparator) {
        return Casts.as(SortOrder.byComparator(comparator));
    }

    static <T extends @Nullable Object> Ordering<T> chain(Ordering<? super T> first, Ordering<? super T>[] then) {
        return Casts.as(SortOrder.of(Checks.present(first, "The ordering"), then));
    }

    static <T extends @Nullable Object> Ordering<T> chain(Ordering<T> first, Ordering<T> then) {
        return Casts.as(SortOrder.of(first, then));
    }

    static long hash64(@Nullable Object key, long seed) {
        ByteWriter bytes = CodecRegistry.encodeKey(key);
        return Hashes.bytes(bytes.array(), 0, bytes.position(), seed);
    }

    static int bucket(@Nullable Object id, String salt, int n) {
        return Draws.bucket(id, salt, n);
    }

    static int partitions(int count) {
        return Arguments.partitions(count, 0);
    }

    static int hashPartition(@Nullable Object key, int partitions, @Nullable Object codecs) {
        KeyEncoder encoder = new KeyEncoder(FunctionPartitioner.coder((Codecs) codecs), KeyHash.FULL);
        encoder.set(key);
        return Routing.ofHash(encoder.hash(), partitions);
    }

    static <K extends @Nullable Object> RangePartitioner<K> rangePartitioner(
            int partitions, Keyed<K, ?> keyed, boolean ascending) {
        return new RangePartitionerImpl<>(partitions, keyed, ascending);
    }

    static Optional<Partitioner> partitioner(Keyed<?, ?> keyed) {
        KeyedImpl<?, ?> rows = KeyedImpl.of(keyed, "The data");
        return rows.placement().map(partitioner -> forUser(partitioner, rows.context()));
    }

    static Partitioner defaultPartitioner(Keyed<?, ?> first, List<Keyed<?, ?>> others) {
        KeyedImpl<?, ?> rows = KeyedImpl.of(first, "The first input");
        return forUser(rows.defaultPartitioner(others), rows.context());
    }

    /** An equal partitioner that sees keys as the context's shuffles do, also outside a job. */
    private static Partitioner forUser(Partitioner partitioner, ContextImpl context) {
        Codecs codecs = context.environment().codecs();
        if (partitioner instanceof FunctionPartitioner function) {
            return function.of(codecs);
        }
        return partitioner instanceof HashPartitioner
                ? new HashPartitioner(partitioner.numPartitions(), codecs)
                : partitioner;
    }

    static String describe(RunReport report) {
        return ReportText.of(report);
    }

    static void writeHtml(RunReport report, Path file) {
        try {
            ReportPage.write(List.of(report), 0, Checks.present(file, "The file"));
        } catch (IOException e) {
            throw new WindrowException("The report could not be written to " + file + ": " + e, e);
        }
    }
}
