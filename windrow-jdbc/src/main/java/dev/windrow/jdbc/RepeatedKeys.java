package dev.windrow.jdbc;

import dev.windrow.WindrowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a key that is given twice. Past a number of keys they are spread over a spool by their hashes. */
final class RepeatedKeys {
    private static final int MOST_HELD_BYTES = 8 << 20;
    private static final int BYTES_PER_KEY = 100;
    private static final int WAYS = 64;

    private final Spool spool;
    private final int depth;
    private final Set<List<@Nullable String>> held = new HashSet<>();
    private final List<CopyText> pending = new ArrayList<>();
    private final List<List<Long>> chunks = new ArrayList<>();
    private long heldBytes;

    RepeatedKeys(Spool spool) {
        this(spool, 0);
    }

    private RepeatedKeys(Spool spool, int depth) {
        this.spool = spool;
        this.depth = depth;
    }

    /** Throws, now or in {@link #finish}, if the key has come before. */
    void add(List<@Nullable String> key) throws IOException {
        if (!pending.isEmpty()) {
            spread(key);
        } else if (!held.add(key)) {
            throw repeated(key.toString());
        } else if ((heldBytes += BYTES_PER_KEY + key.toString().length()) > MOST_HELD_BYTES && held.size() > 1) {
            for (int way = 0; way < WAYS; way++) {
                pending.add(new CopyText());
                chunks.add(new ArrayList<>());
            }
            for (List<@Nullable String> earlier : held) {
                spread(earlier);
            }
            held.clear();
        }
    }

    private void spread(List<@Nullable String> key) throws IOException {
        // Each depth has a hash of its own, so that keys that came together are parted.
        long hash = depth;
        for (String cell : key) {
            for (int i = 0; cell != null && i < cell.length(); i++) {
                hash = Long.rotateLeft((hash + cell.charAt(i)) * 0x9E3779B97F4A7C15L, 29);
            }
            hash = (hash + 1) * 0x9E3779B97F4A7C15L;
        }
        int way = (int) ((hash >>> 32) % WAYS);
        CopyText lines = pending.get(way);
        lines.add(key);
        if (lines.length() >= Spool.CHUNK / 4) {
            chunks.get(way).add(spool.add(lines.take()));
        }
    }

    void finish() throws IOException {
        for (int way = 0; way < pending.size(); way++) {
            chunks.get(way).add(spool.add(pending.get(way).take()));
            RepeatedKeys part = new RepeatedKeys(spool, depth + 1);
            for (long chunk : chunks.get(way)) {
                for (@Nullable String[] key : CopyText.parse(spool.read(chunk))) {
                    part.add(Arrays.asList(key));
                }
            }
            part.finish();
        }
        held.clear();
    }

    static WindrowException repeated(String key) {
        return new WindrowException(
                "The key " + key + " is repeated in the upsert, as the database compares keys. Keep one row for each"
                        + " key first, for instance with groupBy and reduce.",
                null);
    }
}
