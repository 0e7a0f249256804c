package dev.windrow.internal.spark.task;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.registry.CodecRegistry;
import dev.windrow.internal.codec.serial.ClosureSerializer;
import dev.windrow.internal.lift.StaticFields;
import dev.windrow.internal.spark.blocks.Scala;
import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** An object graph as {@link ClosureSerializer}'s bytes, so that Spark's serializers never meet a user's object. */
public final class SerializedValue<T> implements Serializable {
    /** Spark warns of a task of twice this size, and refuses one of 128 MB. */
    private static final int MOST_INLINE_BYTES = 512 * 1024;

    private final byte @Nullable [] inline;
    private final @Nullable Broadcast<byte[]> large;
    private final StaticFields statics;

    /** A large one is fetched by the executors that open it. */
    public SerializedValue(T graph, Codecs codecs, SparkContext spark) {
        StaticFields.Collector collector = new StaticFields.Collector();
        byte[] bytes = ClosureSerializer.write(graph, codecs, collector);
        statics = collector.digest();
        inline = bytes.length <= MOST_INLINE_BYTES ? bytes : null;
        large = inline == null ? spark.broadcast(bytes, Scala.anyTag()) : null;
    }

    /** A new copy of the graph. */
    T open() {
        HiddenLibraries.adapt(loader());
        statics.requireSameHere(loader());
        return Casts.as(ClosureSerializer.read(
                inline != null ? inline : Objects.requireNonNull(large).value(), CodecRegistry.standard(loader())));
    }

    /** On an executor, it is this loader that sees the job's jars. */
    public static ClassLoader loader() {
        return Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), SerializedValue.class.getClassLoader());
    }
}
