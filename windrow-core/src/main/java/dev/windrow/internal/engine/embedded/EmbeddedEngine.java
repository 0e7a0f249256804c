package dev.windrow.internal.engine.embedded;

import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.engine.EngineProvider;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.engine.Switches;

/** The default engine. */
public record EmbeddedEngine(Switches switches) implements EngineProvider {
    @Override
    public Session open(Settings settings, Codecs codecs) {
        return new EmbeddedSession(settings, codecs, switches);
    }
}
