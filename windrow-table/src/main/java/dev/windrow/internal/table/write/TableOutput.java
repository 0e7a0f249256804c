package dev.windrow.internal.table.write;

import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.output.Commit;
import dev.windrow.internal.output.Scratch;
import dev.windrow.internal.output.WriteMode;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.FileNames;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.table.BucketScheme;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** One job's writing of a table: it names the files of the winning attempts and commits them with a manifest. */
record TableOutput(TableTarget target, Storage storage, ManifestRecord record, Commit commit, TableLock lock)
        implements PendingOutput {

    private record Files(String name, Class<?> rowType, TableLayout layout, Scratch scratch) implements Writers {
        @Override
        public TaskWriter open(TaskScope task) {
            return new BucketWriter(name, new RowSchema(rowType, layout), Placement.of(rowType, layout), scratch, task);
        }
    }

    @Override
    public Writers writers() {
        return new Files(
                Locations.display(target.table().location()),
                target.rowType(),
                target.table().layout(),
                commit.scratch());
    }

    @Override
    public void prepare(List<Serializable> receipts, int partitions) throws IOException {
        TableLayout layout = target.table().layout();
        boolean objects = storage.isObjectStore(record.location());
        // Of two writers that create a table by a rename, the second fails, so they need no lock.
        if (!objects && (record.inPlace() || target.mode().kind() != WriteMode.Kind.CREATE)) {
            lock.take();
        }
        record.check();
        if (record.isDone()) {
            return;
        }
        Manifest current = record.current();
        List<BucketWriter.Written> written = new ArrayList<>();
        receipts.forEach(receipt -> Collections.addAll(written, (BucketWriter.Written[]) receipt));
        TablePartitions stored = new TablePartitions(layout, target.mode().grows() ? current.files() : List.of());
        addEmptyBuckets(written, stored);
        written.sort(
                Comparator.comparing(BucketWriter.Written::directory).thenComparingInt(BucketWriter.Written::bucket));
        // Whoever tidies up after a dead writer deletes the names in its journal.
        Set<String> taken = record.area().unsettled();
        taken.addAll(current.paths());
        long generation = current.generation() < 0 ? 0 : FileNames.nextGeneration(current.generation(), taken);
        FileNames names = new FileNames(layout.scheme(), generation, objects);
        List<DataFile> files = new ArrayList<>();
        Set<String> touched = new TreeSet<>();
        List<Commit.Staged> staged = new ArrayList<>();
        for (BucketWriter.Written file : written) {
            List<String> spellings = stored.spellings(file.directory());
            touched.addAll(spellings);
            String path = (spellings.isEmpty() ? file.directory() : spellings.get(0)) + names.of(file.bucket());
            // Hive gives its own inserts the same names, and takes no lock of ours.
            if (record.inPlace()
                    && !objects
                    && storage.status(Locations.child(record.location(), path))
                            .filter(found -> found.size() > 0)
                            .isPresent()) {
                throw TableTarget.busy(record.location());
            }
            files.add(new DataFile(path, file.bucket(), file.rows(), file.bytes()));
            staged.add(new Commit.Staged(path, file.file()));
        }
        files.forEach(file -> touched.add(file.directory()));
        if (target.checksPartitions()) {
            new StoredTable(record.location(), layout).refuseStrays(touched, current, storage);
        }
        if (!record.inPlace()) {
            URI marker = commit.scratch().newFile(storage);
            storage.create(marker).close();
            staged.add(new Commit.Staged(PartList.MARKER, marker));
        }
        record.propose(files, touched, generation);
        commit.prepare(staged);
    }

    /** Hive expects a file for every bucket of a new directory. Spark does not, so its partitions are spared them. */
    private void addEmptyBuckets(List<BucketWriter.Written> written, TablePartitions stored) throws IOException {
        TableLayout layout = target.table().layout();
        Map<String, BitSet> filled = new TreeMap<>();
        if (layout.partitionColumns().isEmpty()) {
            filled.put("", new BitSet());
        } else if (layout.scheme() == BucketScheme.SPARK) {
            return;
        }
        written.forEach(file ->
                filled.computeIfAbsent(file.directory(), unused -> new BitSet()).set(file.bucket()));
        if (target.mode().kind() == WriteMode.Kind.APPEND) {
            filled.keySet().removeIf(directory -> !stored.spellings(directory).isEmpty());
        }
        RowSchema schema = new RowSchema(target.rowType(), layout);
        for (Map.Entry<String, BitSet> directory : filled.entrySet()) {
            BitSet buckets = directory.getValue();
            for (int bucket = buckets.nextClearBit(0);
                    bucket < layout.buckets();
                    bucket = buckets.nextClearBit(bucket + 1)) {
                written.add(
                        new ScratchFile(schema, directory.getKey(), commit.scratch(), storage, 0, null).finish(bucket));
            }
        }
    }

    @Override
    public void publish() throws IOException {
        lock.checkHeld();
        commit.publish();
    }

    /** It is called after a success too. */
    @Override
    public void abort() {
        commit.close();
        lock.release();
    }
}
