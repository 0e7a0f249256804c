package dev.windrow.internal.aggregation;

import dev.windrow.internal.codec.ByteWriter;
import java.util.Arrays;

/**
 * A growing run of bytes for each slot, all in one array, so that a slot costs no object. A run that outgrows its room
 * moves to the end. The gaps that this leaves come to less than the runs, as long as each slot is opened once.
 */
public final class SlotBytes {
    private static final int START = 0;
    private static final int LENGTH = 1;
    private static final int ROOM = 2;
    private static final int PIECES = 3;
    private static final int WIDTH = 4;

    /** A longer run grows by a quarter, and a shorter one doubles. */
    private static final int LONG_RUN = 1 << 20;

    private final ByteWriter arena = new ByteWriter(64);
    private int[] runs = {};
    /** Only the slots below this have been opened. */
    private int used;

    public void grow(int capacity) {
        if (WIDTH * capacity > runs.length) {
            runs = Arrays.copyOf(runs, WIDTH * capacity);
        }
    }

    /** Opens or empties a slot. The room of the last run is used again. */
    public void empty(int slot) {
        int at = WIDTH * slot;
        if (runs[at + ROOM] > 0 && runs[at + START] + runs[at + ROOM] == arena.position()) {
            arena.position(runs[at + START]);
            if (arena.position() == 0) {
                arena.clear();
            }
        }
        runs[at + START] = 0;
        runs[at + LENGTH] = 0;
        runs[at + ROOM] = 0;
        runs[at + PIECES] = 0;
        used = Math.max(used, slot + 1);
    }

    /** Empties a slot, which keeps its room. */
    public void rewind(int slot) {
        runs[WIDTH * slot + LENGTH] = 0;
        runs[WIDTH * slot + PIECES] = 0;
    }

    public void append(int slot, byte[] source, int offset, int length) {
        int at = WIDTH * slot;
        int before = runs[at + LENGTH];
        if (length > runs[at + ROOM] - before) {
            makeRoom(at, before + length);
        }
        System.arraycopy(source, offset, arena.array(), runs[at + START] + before, length);
        runs[at + LENGTH] = before + length;
        runs[at + PIECES]++;
    }

    private void makeRoom(int at, int needed) {
        int room = needed;
        if (runs[at + START] + runs[at + ROOM] == arena.position()) {
            arena.reserve(room - runs[at + ROOM]);
        } else {
            room += needed < LONG_RUN ? needed : needed / 4;
            byte[] bytes = arena.reserve(room);
            System.arraycopy(bytes, runs[at + START], bytes, arena.position(), runs[at + LENGTH]);
            runs[at + START] = arena.position();
        }
        runs[at + ROOM] = room;
        arena.position(runs[at + START] + room);
    }

    /** The array of all runs, until the next change. */
    public byte[] array() {
        return arena.array();
    }

    public int start(int slot) {
        return runs[WIDTH * slot + START];
    }

    public int length(int slot) {
        return runs[WIDTH * slot + LENGTH];
    }

    /** How often something has been appended. */
    public int pieces(int slot) {
        return runs[WIDTH * slot + PIECES];
    }

    public void copy(int slot, ByteWriter out) {
        out.writeBytes(arena.array(), start(slot), length(slot));
    }

    /** What the runs need, allowing for an array that has just doubled. */
    public long weight() {
        return 2L * arena.position();
    }

    /** What the slots need, whatever they hold. */
    public long slotBytes() {
        return (long) Integer.BYTES * runs.length;
    }

    public void clear() {
        Arrays.fill(runs, 0, WIDTH * used, 0);
        used = 0;
        arena.clear();
    }
}
