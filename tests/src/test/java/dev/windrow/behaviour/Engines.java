package dev.windrow.behaviour;

import dev.windrow.Context;
import dev.windrow.internal.engine.Switches;
import dev.windrow.internal.engine.embedded.EmbeddedEngine;

/** The engine that this run of the suite is for. */
public final class Engines {
    private Engines() {}

    public static Context.Builder builder() {
        return builder(Switches.USUAL);
    }

    public static Context.Builder builder(Switches switches) {
        return Context.builder().engine(new EmbeddedEngine(switches));
    }

    public static boolean isEmbedded() {
        return true;
    }
}
