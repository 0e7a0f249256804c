package dev.windrow;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.operator.step.Detacher;
import org.jspecify.annotations.Nullable;

/** Wrappers for {@link DoFn}s. */
public final class DoFns {
    private DoFns() {}

    /**
     * Hands {@code function} a deep copy of each input, so that it may keep inputs that an earlier step reuses.
     * An {@code Iterable} that is not a JDK collection, whether it is the input or a component of it, is handed
     * over as a plain {@code Iterable} that copies each value as it is read. The whole lifecycle is forwarded.
     */
    public static <I extends @Nullable Object, O extends @Nullable Object> DoFn<I, O> detach(DoFn<I, O> function) {
        return new Detached<>(Checks.present(function, "The function"));
    }

    private static final class Detached<I extends @Nullable Object, O extends @Nullable Object> implements DoFn<I, O> {
        private final DoFn<I, O> function;
        private transient @Nullable Detacher detacher;

        Detached(DoFn<I, O> function) {
            this.function = function;
        }

        @Override
        public void setup() throws Exception {
            function.setup();
        }

        @Override
        public void process(I input, Emitter<O> out) throws Exception {
            if (detacher == null) {
                detacher = new Detacher();
            }
            function.process(Casts.as(detacher.detach(input)), out);
        }

        @Override
        public void finish(Emitter<O> out) throws Exception {
            function.finish(out);
        }

        @Override
        public void close() throws Exception {
            function.close();
        }
    }
}
