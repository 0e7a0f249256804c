package dev.windrow.internal.engine;

import java.io.Serializable;

/** Ways to force the planner and operators off their usual paths, for tests that compare them. No result may change. */
public record Switches(boolean rules, boolean constantHash, boolean alwaysHot) implements Serializable {
    public static final Switches USUAL = new Switches(true, false, false);

    public long hashMask() {
        return constantHash ? 0 : -1;
    }
}
