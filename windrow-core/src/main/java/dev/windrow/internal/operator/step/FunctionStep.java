package dev.windrow.internal.operator.step;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;

/** A step that calls a user's function, of the type that its kind's sink takes. */
public record FunctionStep(Kind kind, Serializable function) implements Step {
    /** The sinks are templates for {@link ClassCopies}, all with the same constructor. */
    public enum Kind {
        MAP(MapSink.class, Effect.KEEPS_KEY, true),
        FILTER(FilterSink.class, Effect.FILTERS, true),
        FLAT_MAP(FlatMapSink.class, Effect.KEEPS_KEY, false),
        FLAT_MAP_STREAM(FlatMapStreamSink.class, Effect.KEEPS_KEY, false),
        KEY_BY(KeyBySink.class, Effect.SETS_KEY, true),
        FILTER_PAIRS(FilterPairsSink.class, Effect.FILTERS, true),
        MAP_PAIRS(MapPairsSink.class, Effect.DROPS_KEY, true);

        private final Class<? extends RowSink> template;
        private final Effect effect;
        private final boolean atMostOne;

        Kind(Class<? extends RowSink> template, Effect effect, boolean atMostOne) {
            this.template = template;
            this.effect = effect;
            this.atMostOne = atMostOne;
        }
    }

    @Override
    public RowSink open(RowSink next, CallSite site, Worker worker) {
        return ClassCopies.create(worker.hot(), RowSink.class, kind.template, function, next, site, worker);
    }

    @Override
    public Effect effect() {
        return kind.effect;
    }

    @Override
    public boolean atMostOne() {
        return kind.atMostOne;
    }
}
