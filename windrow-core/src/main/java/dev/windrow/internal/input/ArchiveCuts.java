package dev.windrow.internal.input;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.InputFormat.Range;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.format.Seams;
import dev.windrow.internal.input.FileSplit.FileRange;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a large compressed file is cut into splits. They are stretches of its content, whose length its head can only hint
 * at. So a few longer ones, mostly empty, follow those that are expected, and the last takes all that is left.
 *
 * @param bytes the content of each of the expected ones
 */
record ArchiveCuts(SourceFile file, Seams seams, long bytes, int expected) implements Serializable {
    /** A file of fewer is not worth a look. */
    private static final int LEAST = 4;

    private static final int MOST_EXPECTED = 1 << 16;

    // Against the expected pieces, the spare ones are so many times longer, and so many times fewer.
    private static final int SPARE_LENGTH = 8;
    private static final int SPARE_RARITY = 4;

    /** No more than is decompressed without a thread that reads ahead, so the stored bytes that it takes are repeatable. */
    private static final int HEAD_BYTES = 3 << 18;

    /** One of them, and the means to its content. */
    record Piece(Relay relay, int index) implements Serializable {}

    /** For each split, the splits to read in its place: itself, or the pieces of its file. */
    static List<List<List<FileRange>>> cut(List<List<FileRange>> splits, long bytes, DataType wanted, JobScope job) {
        List<Look> looks = new ArrayList<>();
        for (List<FileRange> split : splits) {
            if (isLarge(split, bytes)) {
                looks.add(new Look(split.get(0), bytes, wanted));
            }
        }
        Iterator<Found> found =
                (looks.isEmpty() ? List.<Found>of() : job.runAll("look into archives", looks)).iterator();
        List<List<List<FileRange>>> cut = new ArrayList<>();
        for (List<FileRange> split : splits) {
            ArchiveCuts pieces = isLarge(split, bytes) ? found.next().pieces() : null;
            cut.add(pieces == null ? List.of(split) : pieces.splits());
        }
        return cut;
    }

    /** A user's decompressor is left alone, as it may be costly to start or read ahead at will. */
    private static boolean isLarge(List<FileRange> split, long bytes) {
        SourceFile file = split.size() == 1 ? split.get(0).file() : null;
        return file != null
                && file.text()
                && file.compressed()
                && file.options().decompressor() == null
                && file.cost() / LEAST >= bytes;
    }

    /** The expected pieces share the stored bytes, which give them their weights. */
    private List<List<FileRange>> splits() {
        Relay relay = new Relay(this, true);
        SourceFile shares = file.inRanges(expected);
        List<List<FileRange>> splits = new ArrayList<>();
        for (int i = 0; i < count(); i++) {
            Range range = new Range(
                    shares.offset(Math.min(i, expected)), shares.offset(Math.min(i + 1, expected)), seams.format());
            splits.add(List.of(new FileRange(file, range, i == 0, new Piece(relay, i))));
        }
        return splits;
    }

    private int count() {
        return expected + expected / SPARE_RARITY + 1;
    }

    /** A piece starts at the first seam from this many bytes after the head. */
    long due(int piece) {
        return piece >= count()
                ? Long.MAX_VALUE
                : bytes * (Math.min(piece, expected) + (long) SPARE_LENGTH * Math.max(0, piece - expected));
    }

    private record Found(@Nullable ArchiveCuts pieces) implements Serializable {}

    private record Look(FileRange whole, long bytes, DataType wanted)
            implements JobScope.Call<Found>, LargeFile.Inspection<Found> {
        @Override
        public Found run(TaskScope task) {
            return whole.file().inspect(task, this);
        }

        @Override
        public Found of(InputFile input) throws IOException {
            Seams seams = whole.range().format().seams(input, wanted);
            return new Found(
                    seams == null ? null : new ArchiveCuts(whole.file(), seams, bytes, expected((OpenFile) input)));
        }

        /** It goes by how well the head is compressed. */
        private int expected(OpenFile file) throws IOException {
            long before = file.bytesRead();
            try (InputStream in = file.open(0)) {
                double content = in.readNBytes(HEAD_BYTES).length;
                double whole = content / (double) Math.max(1, file.bytesRead() - before) * (double) file.size();
                return (int) Math.max(1, Math.min(MOST_EXPECTED, Math.ceil(whole / (double) bytes)));
            }
        }
    }
}
