package dev.windrow;

import dev.windrow.internal.engine.EngineProvider;
import dev.windrow.internal.engine.Switches;
import dev.windrow.internal.engine.embedded.EmbeddedEngine;
import java.util.Optional;
import java.util.ServiceLoader;

/** Chooses the engine of a context that was given none. */
final class Engines {
    private Engines() {}

    static EngineProvider detect() {
        // Only spark-submit sets this, so other processes do not pay for a search of the class path.
        if (System.getProperty("spark.master") != null) {
            for (EngineProvider.Detector detector : ServiceLoader.load(EngineProvider.Detector.class)) {
                Optional<EngineProvider> engine = detector.detect();
                if (engine.isPresent()) {
                    return engine.get();
                }
            }
        }
        return new EmbeddedEngine(Switches.USUAL);
    }
}
