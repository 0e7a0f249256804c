package dev.windrow.internal.spark.task;

import dev.windrow.Codec;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.registry.CodecRegistry;
import dev.windrow.internal.compiler.CopyingSpecializer;
import dev.windrow.internal.memory.MemoryBudget;
import dev.windrow.internal.memory.SpillDirectory;
import dev.windrow.internal.spark.storage.ClusterStorage;
import dev.windrow.internal.stage.KeyHash;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Stores;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * What an executor must know of a context to work for it.
 *
 * @param context names the context, so that its tasks share their codecs
 * @param classNames those of all the classes that the context's blocks may hold so far
 * @param hadoop the driver's Hadoop configuration, if it has been needed
 * @param memory the budget of one executor
 * @param slots how many tasks share that budget, or 0 for one on each core
 */
public record ExecutorSetup(
        UUID context,
        SerializedValue<Map<Class<?>, Codec<?>>> registered,
        Set<String> classNames,
        @Nullable Broadcast<byte[]> hadoop,
        long memory,
        int slots,
        @Nullable String tempDirectory,
        KeyHash keyHash,
        long specializeFrom)
        implements Serializable {
    private static final ExecutorCache<Codecs> CODECS = new ExecutorCache<>();
    private static final ExecutorCache<Configuration> CONFIGURATIONS = new ExecutorCache<>();
    private static final ExecutorCache<Stores> STORES = new ExecutorCache<>();
    private static final Map<Share, MemoryBudget> BUDGETS = new ConcurrentHashMap<>();

    private record Share(long memory, int slots) {}

    Codecs codecs() {
        Codecs codecs = CODECS.get(
                context,
                () -> new CodecRegistry(registered.open(), SerializedValue.loader(), CopyingSpecializer.ON_DEMAND));
        codecs.learn(classNames);
        return codecs;
    }

    Storage storage() {
        return new ClusterStorage(
                STORES.get(context, () -> new Stores(tempDirectory == null ? null : Path.of(tempDirectory))),
                () -> CONFIGURATIONS.get(context, this::readConfiguration));
    }

    private Configuration readConfiguration() {
        Configuration configuration = new Configuration(false);
        try {
            byte[] bytes = Objects.requireNonNull(hadoop).value();
            configuration.readFields(new DataInputStream(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return configuration;
    }

    /** Every slot counts as busy, so that each attempt at a task has the same allowance and does the same. */
    MemoryBudget budget() {
        return BUDGETS.computeIfAbsent(new Share(memory, slots), share -> {
            MemoryBudget budget = new MemoryBudget(memory);
            budget.addWorkers(slots > 0 ? slots : Runtime.getRuntime().availableProcessors());
            return budget;
        });
    }

    /** Unless the context names a place, tasks take turns at the disks that Spark was given, and Spark tidies them. */
    public SpillDirectory spillDirectory(long turn) {
        if (tempDirectory != null) {
            return new SpillDirectory(Path.of(tempDirectory));
        }
        File[] disks = SparkEnv.get().blockManager().diskBlockManager().localDirs();
        return new SpillDirectory(disks[Math.floorMod(turn, disks.length)].toPath());
    }
}
