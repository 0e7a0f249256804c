package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.BatchSplit;
import dev.windrow.internal.bind.RowReader;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.flow.Split;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.storage.Storage.ByteRange;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The live rows in a range of one data file. Its filter has been {@linkplain TableProjection#bind bound}. */
record RangeSplit(ProjectedFile file, long start, long end, ScanFilter filter) implements BatchSplit {
    @Override
    public long weight() {
        return end - start;
    }

    @Override
    public List<ByteRange> byteRanges() {
        return List.of(new ByteRange(file.file.place(), start, end));
    }

    @Override
    public Split withFilter(ScanFilter more) {
        return new RangeSplit(file, start, end, ScanFilter.and(filter, file.projection.bind(more)));
    }

    @Override
    public long scan(Scanner scanner, TaskScope task, Consumer<Serializable> receipts) {
        return scan(null, scanner, task, receipts);
    }

    /** Scans only the rows that pass a test, if there is one, which takes a pass of its own. */
    long scan(@Nullable Predicate<Object> test, Scanner scanner, TaskScope task, Consumer<Serializable> receipts) {
        long total = 0;
        try (RowReader reader = file.rows(open(test, task, receipts), task)) {
            for (int count = scanner.next(reader); count >= 0; count = scanner.next(reader)) {
                total += count;
            }
        } catch (IOException | UncheckedIOException | Failure e) {
            throw Failure.of(e).reading(file.name());
        }
        return total;
    }

    private TableBatches open(@Nullable Predicate<Object> test, TaskScope task, Consumer<Serializable> receipts)
            throws IOException {
        Skipped skipped = new Skipped();
        if (!filter.keepsAll()) {
            receipts.accept(skipped);
        }
        task.addRead(start == 0 ? 1 : 0, weight());
        BitSet gone = file.deleted(task, start, end);
        if (test != null) {
            BitSet more = (BitSet) gone.clone();
            file.visit(file.open(task, start, end, ScanFilter.all(), new Skipped(), gone), task, (row, position) -> {
                if (!test.test(row)) {
                    DeletedRows.set(more, position);
                }
            });
            gone = more;
        }
        return file.open(task, start, end, filter, skipped, gone);
    }

    /** The same rows, each as a {@link PlacedRow}. */
    record Placing(RangeSplit rows) implements Split {
        @Override
        public long weight() {
            return rows.weight();
        }

        @Override
        public List<ByteRange> byteRanges() {
            return rows.byteRanges();
        }

        @Override
        public long read(RowSink out, TaskScope task, Consumer<Serializable> receipts) {
            ProjectedFile file = rows.file;
            int index =
                    (Integer) Objects.requireNonNullElse(file.file.constants().get(TableFile.INDEX.fieldId()), -1);
            long[] count = {0};
            try {
                file.visit(rows.open(null, task, receipts), task, (row, position) -> {
                    count[0]++;
                    out.accept(null, new PlacedRow(index, position, row));
                });
            } catch (IOException | UncheckedIOException | Failure e) {
                throw Failure.of(e).reading(file.name());
            }
            return count[0];
        }
    }
}
