package dev.windrow.internal.bridge;

import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Pipe;
import dev.windrow.internal.plan.Node;
import dev.windrow.internal.planner.Environment;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The package-private members of the API's types, for the modules that add to the API. */
public interface Bridge {
    /** Its one implementation is not public, so that users never see it. */
    Bridge INSTANCE = load();

    /** Throws if the context is closed. */
    Environment environment(Context context);

    Context context(Pipe<?> pipe);

    Node node(Pipe<?> pipe);

    <T extends @Nullable Object> Pipe<T> pipe(Context context, Node node);

    <K extends @Nullable Object, V extends @Nullable Object> Grouped<K, V> grouped(Context context, Node node);

    private static Bridge load() {
        try {
            Class<?> type = Class.forName(Context.class.getPackageName() + ".ApiBridge");
            return (Bridge) MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                    .findStaticVarHandle(type, "ONLY", Bridge.class)
                    .get();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Windrow's core jar is incomplete.", e);
        }
    }
}
