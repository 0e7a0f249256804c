package dev.windrow.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.TaskScope;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes the parts of one share. Each pass over the pieces takes a window of consecutive directories: the first goes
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
    private final Coder coder;
    private final ByteReader reader = new ByteReader();
    private final List<Layout.Part> parts = new ArrayList<>();

    SpoolMerger(HiveLayout layout, List<Piece> pieces, TaskScope task) {
        this.layout = layout;
        this.pieces = pieces;
        this.task = task;
        this.coder = task.newCoder();
    }

    List<Layout.Part> merge() throws IOException {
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
        return parts;
    }

    private void writeWindow(String first, Map<String, List<byte[]>> waiting, long[] cursors) throws IOException {
        try (RowFile file = open(first)) {
            pass(cursors, (directory, length, rows) -> {
                List<byte[]> kept = waiting.get(directory);
                if (kept != null) {
                    kept.add(read(rows, length));
                } else if (directory.equals(first)) {
                    write(read(rows, length), file);
                } else {
                    return false;
                }
                return true;
            });
            file.finish();
        }
        for (Map.Entry<String, List<byte[]>> entry : waiting.entrySet()) {
            try (RowFile file = open(entry.getKey())) {
                for (byte[] rows : entry.getValue()) {
                    write(rows, file);
                }
                file.finish();
            }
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

    private RowFile open(String directory) throws IOException {
        task.checkCancelled();
        RowFile file = new RowFile(layout.encoding(), layout.scratch(), task);
        parts.add(new Layout.Part(directory, file.location()));
        return file;
    }

    private void write(byte[] rows, RowFile file) throws IOException {
        reader.reset(rows, 0);
        while (reader.position() < rows.length) {
            file.write(coder.read(reader));
        }
    }

    private static byte[] read(DataInputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }
}
