package dev.windrow.internal.input;

import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.InputFormat.Range;
import dev.windrow.internal.input.FileSplit.FileRange;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.storage.Storage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Empties the splits of large files that a filter rules out, on the driver. A worker would skip them too, but the rest
 * often lie together, and would then make one task for one thread.
 */
final class RangePruning {
    /** The driver looks at one file after another, and more files than this spread over the threads anyway. */
    private static final int MOST_FILES = 8;

    private RangePruning() {}

    static void prune(List<FileSplit> splits, Storage storage, Skipped counts) {
        List<List<FileSplit>> files = new ArrayList<>();
        for (int i = 0; i < splits.size(); ) {
            List<FileRange> ranges = splits.get(i).ranges();
            int count = ranges.isEmpty() ? 1 : ranges.get(0).file().ranges();
            if (count > 1) {
                files.add(splits.subList(i, i + count));
            }
            i += count;
        }
        for (int i = 0; files.size() <= MOST_FILES && i < files.size(); i++) {
            pruneFile(files.get(i), new Driver(storage), counts);
        }
    }

    private static void pruneFile(List<FileSplit> splits, TaskScope driver, Skipped counts) {
        List<Range> ranges = new ArrayList<>();
        for (FileSplit split : splits) {
            ranges.add(split.ranges().get(0).range());
        }
        FileSplit first = splits.get(0);
        BitSet unwanted = first.ranges().get(0).file().inspect(driver, file -> {
            FileSplit own = first.in(file, ranges.get(0));
            return own == null ? new BitSet() : ranges.get(0).format().unwanted(file, ranges, own.bind(file, counts));
        });
        for (int i = unwanted.nextSetBit(0); i >= 0; i = unwanted.nextSetBit(i + 1)) {
            splits.set(i, splits.get(i).emptied());
        }
    }

    /** It reads footers and no rows. */
    private record Driver(Storage storage) implements TaskScope {
        @Override
        public Coder newCoder() {
            throw new IllegalStateException("The driver has no rows to encode");
        }

        @Override
        public long allowance() {
            return 0;
        }

        @Override
        public void checkCancelled() {}
    }
}
