package dev.windrow.internal.planner;

import dev.windrow.internal.engine.Session;
import dev.windrow.internal.logical.Operation;
import java.io.IOException;

/** What the planner asks of a context. */
public interface Catalog {
    /** The engine, for its storage and its size. */
    Session session();

    /** The partitions of a shuffle that nothing else decides, or 0 to go by its inputs. */
    int defaultParallelism();

    /** A source's partition count. It is fixed when first asked, whatever happens to its files later. */
    int partitions(Operation.Read read) throws IOException;

    /** About how many bytes a source held when its partitions were counted. */
    long weight(Operation.Read read) throws IOException;

    boolean isUncached(Operation.Cache cache);
}
