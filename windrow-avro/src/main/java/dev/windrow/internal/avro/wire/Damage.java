package dev.windrow.internal.avro.wire;

import dev.windrow.internal.base.Failure;

/** The failures of a file that is not what Avro's specification describes. */
public final class Damage {
    private Damage() {}

    public static Failure of(String problem) {
        return new Failure("The file is damaged: " + problem + ". Copy or write it again.");
    }

    static Failure cutOff() {
        return new Failure("The file is cut off, or a length in it is damaged. Copy or write it again.");
    }
}
