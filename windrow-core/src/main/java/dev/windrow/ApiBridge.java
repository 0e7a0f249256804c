package dev.windrow;

import dev.windrow.internal.bridge.Bridge;
import dev.windrow.internal.plan.Node;
import dev.windrow.internal.planner.Environment;
import org.jspecify.annotations.Nullable;

/** Found by name by {@link Bridge}. */
final class ApiBridge implements Bridge {
    static final Bridge ONLY = new ApiBridge();

    private ApiBridge() {}

    @Override
    public Environment environment(Context context) {
        return context.environment();
    }

    @Override
    public Context context(Pipe<?> pipe) {
        return pipe.context;
    }

    @Override
    public Node node(Pipe<?> pipe) {
        return pipe.node;
    }

    @Override
    public <T extends @Nullable Object> Pipe<T> pipe(Context context, Node node) {
        return new Pipe<>(context, node);
    }

    @Override
    public <K extends @Nullable Object, V extends @Nullable Object> Grouped<K, V> grouped(Context context, Node node) {
        return new Grouped<>(context, node);
    }
}
