package dev.windrow.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.flow.TaskScope;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files of one slice. Each pass over the pieces takes a window of consecutive directories: the first goes
 * straight to its file, however large, and as many more as fit in memory wait there for their turn.
 */
final class SpoolMerger {
    /** Consumes exactly the rows of a run, or declines it and all that follow in its piece. */
    @FunctionalInterface
    private interface Runs {
        boolean take(String directory, int length, DataInputStream rows) throws IOException;
    }

    private static final int RUN_OVERHEAD_BYTES = 32;

    private final HiveLayout layout;
    private final List<Piece> pieces;
    private final TaskScope task;
    private final SpooledRows spooled;
    private final List<Piece> written = new ArrayList<>();
    private @Nullable RowFile file;

    SpoolMerger(HiveLayout layout, List<Piece> pieces, TaskScope task) {
        this.layout = layout;
        this.pieces = pieces;
        this.task = task;
        this.spooled = new SpooledRows(layout.files().encoding().binder().schema(), task.newCoder());
    }

    List<Piece> merge() throws IOException {
        try {
            writeWindows();
            return written;
        } finally {
            WriteFailures.discard(file);
        }
    }

    private void writeWindows() throws IOException {
        TreeMap<String, Long> sizes = new TreeMap<>();
        pass(starts(), (directory, length, rows) -> {
            sizes.merge(directory, (long) length + RUN_OVERHEAD_BYTES, Long::sum);
            rows.skipNBytes(length);
            return true;
        });
        long[] cursors = starts();
        while (!sizes.isEmpty()) {
            String first = sizes.pollFirstEntry().getKey();
            Map<String, List<byte[]>> waiting = new TreeMap<>();
            long room = HiveLayout.bufferBytes(task) / 2;
            while (!sizes.isEmpty() && sizes.firstEntry().getValue() <= room) {
                room -= sizes.firstEntry().getValue();
                waiting.put(sizes.pollFirstEntry().getKey(), new ArrayList<>());
            }
            writeWindow(first, waiting, cursors);
        }
    }

    private void writeWindow(String first, Map<String, List<byte[]>> waiting, long[] cursors) throws IOException {
        pass(cursors, (directory, length, rows) -> {
            List<byte[]> kept = waiting.get(directory);
            if (kept != null) {
                kept.add(read(rows, length));
            } else if (directory.equals(first)) {
                spooled.start(read(rows, length), length);
                write(first);
            } else {
                return false;
            }
            return true;
        });
        endFile(first);
        for (Map.Entry<String, List<byte[]>> entry : waiting.entrySet()) {
            for (byte[] rows : entry.getValue()) {
                spooled.start(rows, rows.length);
                write(entry.getKey());
            }
            endFile(entry.getKey());
        }
    }

    /** Offers the runs of each piece from its cursor on, and moves the cursor past those that are taken. */
    private void pass(long[] cursors, Runs runs) throws IOException {
        for (int i = 0; i < cursors.length; i++) {
            Piece piece = pieces.get(i);
            if (cursors[i] == piece.end()) {
                continue;
            }
            task.checkCancelled();
            try (DataInputStream in =
                    new DataInputStream(new BufferedInputStream(task.storage().open(piece.file(), cursors[i])))) {
                while (cursors[i] < piece.end()) {
                    byte[] name = read(in, in.readInt());
                    int length = in.readInt();
                    if (!runs.take(new String(name, UTF_8), length, in)) {
                        break;
                    }
                    cursors[i] += 2L * Integer.BYTES + name.length + length;
                }
            }
        }
    }

    private long[] starts() {
        return pieces.stream().mapToLong(Piece::start).toArray();
    }

    /** Writes the run that has been started. */
    private void write(String directory) throws IOException {
        task.checkCancelled();
        if (file == null) {
            file = layout.files().open(task);
        }
        RowFile open = file;
        spooled.copyTo(open);
        if (open.bytes() >= layout.partBytes()) {
            endFile(directory);
        }
    }

    private void endFile(String directory) throws IOException {
        if (file != null) {
            written.add(file.finish(0).in(directory));
            file = null;
        }
    }

    private static byte[] read(DataInputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }
}
