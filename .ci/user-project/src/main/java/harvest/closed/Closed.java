package harvest.closed;

import dev.windrow.Context;

/** Fails on the module path, since its package is not open. */
public final class Closed {
    private record Bale(long kilos) {}

    public static void main(String[] arguments) {
        try (Context ctx = Context.create()) {
            ctx.range(3).map(kilos -> new Bale(kilos)).distinct().count();
        }
    }
}
