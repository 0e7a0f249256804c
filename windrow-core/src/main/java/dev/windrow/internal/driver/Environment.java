package dev.windrow.internal.driver;

import dev.windrow.ProgressListener;
import dev.windrow.RunReport;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.checked.CheckedSession;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.engine.EngineProvider;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.planner.Catalog;
import dev.windrow.internal.planner.Layouts;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the jobs of one context share, and what it remembers of their plans' nodes for as long as those are in use. */
public final class Environment implements Catalog {
    private final Session session;
    private final Codecs codecs;
    private final Settings settings;
    private final Options options;
    private final Caches caches;
    private final Map<Operation.Read, SourceState> sources = new WeakHashMap<>();
    private final Map<Thread, ReportBuilder> sharedReports = new ConcurrentHashMap<>();
    private volatile boolean closed;

    /**
     * The settings that concern only the driver.
     *
     * @param progress null for the terminal
     */
    public record Options(
            int defaultParallelism,
            boolean checked,
            @Nullable ProgressListener progress,
            Consumer<RunReport> reports) {}

    private static final class SourceState {
        Scannable.@Nullable Extent extent;

        @Nullable
        CallSite lastAction;
    }

    public Environment(EngineProvider engine, Settings settings, Codecs codecs, Options options) {
        this.session =
                options.checked() ? CheckedSession.open(engine, settings, codecs) : engine.open(settings, codecs);
        this.codecs = codecs;
        this.settings = settings;
        this.options = options;
        this.caches = new Caches(session);
    }

    @Override
    public Session session() {
        return session;
    }

    public Codecs codecs() {
        return codecs;
    }

    public Layouts layouts() {
        return new Layouts(this);
    }

    /** Gives the jobs that this thread runs in the call one report. */
    public <R> R asOneAction(CallSite site, Supplier<R> jobs) {
        ReportBuilder report = new ReportBuilder();
        if (sharedReports.putIfAbsent(Thread.currentThread(), report) != null) {
            return jobs.get();
        }
        String failure = null;
        try {
            return jobs.get();
        } catch (RuntimeException | Error e) {
            failure = String.valueOf(e.getMessage());
            throw e;
        } finally {
            sharedReports.remove(Thread.currentThread());
            options.reports().accept(report.build(site, failure));
        }
    }

    /** The report of the action that this thread is in, if that runs several jobs. */
    @Nullable
    ReportBuilder sharedReport() {
        return sharedReports.get(Thread.currentThread());
    }

    /** Frees a node's rows if it is a cache, which then keeps none again. */
    public void uncache(Node node) {
        if (node.operation() instanceof Operation.Cache cache) {
            caches.clear(cache, true);
        }
    }

    /** Stops running jobs and frees everything. */
    public void close() {
        closed = true;
        session.close();
    }

    @Override
    public int defaultParallelism() {
        return options.defaultParallelism();
    }

    @Override
    public int partitions(Operation.Read read) throws IOException {
        return extent(read).partitions();
    }

    @Override
    public long weight(Operation.Read read) throws IOException {
        return extent(read).weight();
    }

    Scannable.Extent extent(Operation.Read read) throws IOException {
        SourceState state = state(read);
        synchronized (state) {
            if (state.extent == null) {
                state.extent = read.written().source().extent(session.storage());
            }
            return state.extent;
        }
    }

    @Override
    public boolean isUncached(Operation.Cache cache) {
        return caches.isDropped(cache);
    }

    /** Notes the action that reads a source now, and returns the last one that did. */
    @Nullable
    CallSite replaceReader(Operation.Read read, CallSite action) {
        SourceState state = state(read);
        synchronized (state) {
            CallSite earlier = state.lastAction;
            state.lastAction = action;
            return earlier;
        }
    }

    private SourceState state(Operation.Read read) {
        synchronized (sources) {
            sources.putIfAbsent(read.written(), new SourceState());
            return Objects.requireNonNull(sources.get(read.written()));
        }
    }

    Settings settings() {
        return settings;
    }

    Options options() {
        return options;
    }

    Caches caches() {
        return caches;
    }

    boolean isClosed() {
        return closed;
    }
}
