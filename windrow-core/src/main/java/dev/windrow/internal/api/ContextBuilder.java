package dev.windrow.internal.api;

import dev.windrow.Codec;
import dev.windrow.Context;
import dev.windrow.Engine;
import dev.windrow.ProgressListener;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.engine.EngineProvider;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.engine.embedded.EmbeddedEngine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Gathers a context's settings, and chooses the engine if none is given. */
public final class ContextBuilder extends Context.Builder {
    private final Map<Class<?>, Codec<?>> codecs = new LinkedHashMap<>();
    private int threads;
    private long memory;
    private @Nullable Path tempDirectory;
    int defaultParallelism;
    private @Nullable EngineProvider engine;
    boolean checked;

    @Nullable
    ProgressListener progress;

    @Nullable
    Path report;

    public ContextBuilder() {
        SystemSettings.apply(this);
    }

    @Override
    public Context.Builder threads(int count) {
        threads = (int) Arguments.atLeast(1, count, "threads");
        return this;
    }

    @Override
    public Context.Builder memory(long bytes) {
        memory = Arguments.atLeast(1, bytes, "memory");
        return this;
    }

    @Override
    public Context.Builder tempDirectory(Path directory) {
        tempDirectory = Checks.present(directory, "tempDirectory").toAbsolutePath();
        return this;
    }

    @Override
    public Context.Builder defaultParallelism(int partitions) {
        defaultParallelism = Arguments.partitions(partitions, 1);
        return this;
    }

    @Override
    public <T> Context.Builder codec(Class<T> type, Codec<T> codec) {
        codecs.put(Checks.present(type, "The class"), Checks.present(codec, "The codec"));
        return this;
    }

    @Override
    public Context.Builder checked(boolean on) {
        checked = on;
        return this;
    }

    @Override
    public Context.Builder progress(ProgressListener listener) {
        progress = Checks.present(listener, "The listener");
        return this;
    }

    @Override
    public Context.Builder report(Path file) {
        report = Checks.present(file, "The file");
        return this;
    }

    @Override
    public Context.Builder engine(Engine other) {
        engine = Checks.own(other, EngineProvider.class, "The engine");
        return this;
    }

    @Override
    public Context build() {
        EngineProvider provider = engine == null ? detectEngine() : engine;
        return new ContextImpl(
                provider,
                new Settings(threads, memory, tempDirectory, Collections.unmodifiableMap(new LinkedHashMap<>(codecs))),
                this);
    }

    private static EngineProvider detectEngine() {
        // Only spark-submit sets this, so other processes do not pay for a search of the class path.
        if (System.getProperty("spark.master") != null) {
            for (EngineProvider.Detector detector : ServiceLoader.load(EngineProvider.Detector.class)) {
                Optional<EngineProvider> engine = detector.detect();
                if (engine.isPresent()) {
                    return engine.get();
                }
            }
        }
        return new EmbeddedEngine();
    }
}
