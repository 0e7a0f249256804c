package dev.windrow.internal.spark.blocks;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.memory.PartSizes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The parts from {@code from} up to {@code to} of an exchange, which are fetched together.
 *
 * @param index its place among the windows that were cut with it
 * @param rows what the parts held when they were measured, or {@link #ANY_ROWS}
 */
public record Window(int index, int from, int to, long rows) implements Serializable {
    static final long ANY_ROWS = -1;

    /** Covers the wanted parts that have rows, and no others that have, with windows of about so many bytes. */
    public static List<Window> cut(PartSizes sizes, BitSet wanted, long mostBytes, boolean rowsMayVary) {
        List<Window> windows = new ArrayList<>();
        for (int from = wanted.nextSetBit(0); from >= 0; ) {
            long rows = sizes.rows(from);
            long bytes = sizes.bytes(from);
            int to = from + 1;
            while (to < wanted.length()
                    && (sizes.rows(to) == 0 || (wanted.get(to) && bytes + sizes.bytes(to) <= mostBytes))) {
                rows += sizes.rows(to);
                bytes += sizes.bytes(to++);
            }
            windows.add(new Window(windows.size(), from, to, rowsMayVary ? ANY_ROWS : rows));
            from = wanted.nextSetBit(to);
        }
        return windows;
    }

    /** The window that holds a part, among some that are in order. */
    public static Window holding(List<Window> windows, int part) {
        int found =
                Collections.binarySearch(windows, new Window(0, part, part, 0), Comparator.comparingInt(Window::from));
        return windows.get(found >= 0 ? found : -found - 2);
    }

    /** Later stages were planned from the first count, so going on with another would lose or repeat rows. */
    public void check(long fetched) {
        if (rows != ANY_ROWS && fetched != rows) {
            throw new Failure(
                    "Spark computed some lost rows again, and they came to " + fetched + " where there had been "
                            + rows + ". An earlier function or input does not give the same rows each time. Make it"
                            + " deterministic, or write its rows to storage and read them from there.");
        }
    }

    boolean holds(int part) {
        return from <= part && part < to;
    }
}
