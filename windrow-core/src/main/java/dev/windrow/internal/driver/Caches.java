package dev.windrow.internal.driver;

import dev.windrow.internal.engine.Session;
import dev.windrow.internal.logical.Layout;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.stage.Exchange;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The rows that a context keeps from one action for the next. They are freed when nobody holds them any more. */
final class Caches {
    private final Map<Operation.Cache, Entry> entries = new WeakHashMap<>();
    private final Set<Operation.Cache> dropped = Collections.newSetFromMap(new WeakHashMap<>());
    private final Session session;

    /** A cache's rows, and how many jobs hold them, with one for the context. It must not refer to its weak key. */
    final class Entry {
        final StageInput rows;
        private final Layout layout;
        private final boolean inOrder;
        private final List<Exchange> exchanges;
        private final AtomicInteger holders = new AtomicInteger(2);

        private Entry(Operation.Cached cached, StageInput rows, List<Exchange> exchanges) {
            this.rows = rows;
            this.layout = cached.layout();
            this.inOrder = cached.inOrder();
            this.exchanges = exchanges;
        }

        Operation.Cached describe(Operation.Cache cache) {
            return new Operation.Cached(
                    cache,
                    layout,
                    rows.units().placed(),
                    inOrder,
                    rows.footprint().sourceWeight());
        }

        void release() {
            if (holders.decrementAndGet() == 0) {
                exchanges.forEach(session::release);
            }
        }
    }

    Caches(Session session) {
        this.session = session;
    }

    /** The entry, which the caller must release, or null if there is none yet. */
    synchronized @Nullable Entry hold(Operation.Cache cache) {
        Entry entry = entries.get(cache);
        if (entry != null) {
            entry.holders.incrementAndGet();
        }
        return entry;
    }

    /** Takes over the exchanges and holds the new entry, or returns null if another job was first or the cache was dropped. */
    synchronized @Nullable Entry fill(Operation.Cached cached, StageInput rows, List<Exchange> exchanges) {
        if (dropped.contains(cached.cache()) || entries.containsKey(cached.cache())) {
            return null;
        }
        exchanges.forEach(session::keep);
        Entry entry = new Entry(cached, rows, exchanges);
        entries.put(cached.cache(), entry);
        return entry;
    }

    synchronized boolean isDropped(Operation.Cache cache) {
        return dropped.contains(cache);
    }

    /** Lets go of the rows. Unless it is {@code forGood}, a later job may fill the cache again. */
    void clear(Operation.Cache cache, boolean forGood) {
        Entry entry;
        synchronized (this) {
            entry = entries.remove(cache);
            if (forGood) {
                dropped.add(cache);
            }
        }
        if (entry != null) {
            entry.release();
        }
    }
}
