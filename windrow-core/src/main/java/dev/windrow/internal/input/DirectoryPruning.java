package dev.windrow.internal.input;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundFilter;
import dev.windrow.internal.bind.RowFilters;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.OutputRecord;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rules files out, unopened, by the names of their {@code name=value} directories. A file's own column beats its
 * directory, so a name counts only if our commit recorded that the two agree, or if the first file has no such column.
 */
final class DirectoryPruning {
    /** How many files without rows are looked past for the first. */
    private static final int MOST_PROBED = 100;

    private final ScanFilter filter;
    private final Binder binder;
    private final boolean open;
    private final Set<String> skipped = new HashSet<>();
    private List<String> withoutColumn = List.of();

    DirectoryPruning(ScanFilter filter, Binder binder) {
        this.filter = filter;
        this.binder = binder.isOpen() ? RowFilters.forDirectories(filter, binder) : binder;
        this.open = binder.isOpen();
    }

    /** Takes the path that the files were listed from. */
    void prune(String path, List<SourceFile> files, InputFormat format, JobScope job) throws IOException {
        Set<String> tested = new LinkedHashSet<>();
        for (ScanFilter.Test test : filter.tests()) {
            tested.add(test.path().get(0));
        }
        List<SourceFile> doubtful = new ArrayList<>();
        for (SourceFile file : files) {
            if (file.address().contains("=") && rulesOut(file, tested, false)) {
                doubtful.add(file);
            }
        }
        if (doubtful.isEmpty()) {
            return;
        }
        URI base = job.storage()
                .resolve(Glob.hasWildcards(path) ? Glob.of(path, job.storage()).base() : path);
        if (job.storage().status(base).filter(Storage.Entry::directory).isPresent()) {
            skipVouched(base, doubtful, job.storage());
        }
        if (skipped.size() < doubtful.size()) {
            Probe probe = new Probe(
                    new ArrayList<>(files.subList(0, Math.min(files.size(), MOST_PROBED))),
                    format,
                    binder.needing(List.of()).schema(),
                    new ArrayList<>(tested));
            withoutColumn =
                    job.runAll("find the first file's columns", List.of(probe)).get(0);
            for (SourceFile file : doubtful) {
                if (rulesOut(file, withoutColumn, false)) {
                    skipped.add(file.key());
                }
            }
        }
    }

    /** Asks the record of the whole output and, where that costs no request, those of partitions written by name. */
    private void skipVouched(URI base, List<SourceFile> files, Storage storage) throws IOException {
        URI root = CommittedFiles.root(storage, base).orElse(base);
        String prefix = root.equals(base) ? "" : Locations.relative(root, base) + "/";
        boolean nested = storage.renamesDirectories(root);
        Map<String, OutputRecord> records = new HashMap<>();
        for (SourceFile file : files) {
            String path = prefix + file.key();
            int start = 0;
            do {
                String way = path.substring(0, Math.max(0, start - 1));
                OutputRecord record = records.get(way);
                if (record == null) {
                    record = OutputRecord.read(storage, way.isEmpty() ? root : Locations.child(root, way))
                            .orElse(OutputRecord.empty(true));
                    records.put(way, record);
                }
                if (record.vouchesFor(path.substring(start), file.size())
                        && rulesOut(file, agreeing(record, file), true)) {
                    skipped.add(file.key());
                    break;
                }
                start = path.indexOf('/', start) + 1;
            } while (nested && start > 0);
        }
    }

    /** A value that is read as another kind than it was written as may be spelt otherwise in its directory. */
    private List<String> agreeing(OutputRecord record, SourceFile file) {
        Map<String, @Nullable String> values = file.directoryValues();
        List<String> names = new ArrayList<>();
        for (Field field : binder.schema().fields()) {
            String written = record.columns().getOrDefault(field.name(), "");
            for (Map.Entry<String, @Nullable String> directory : values.entrySet()) {
                String value = directory.getValue();
                if (value != null) {
                    written = record.columns()
                            .getOrDefault(OutputRecord.pinned(field.name(), directory.getKey(), value), written);
                }
            }
            if (written.equals(field.kind().name())
                    || (field.kind().isWhole()
                            && List.of("BYTE", "SHORT", "INT", "LONG").contains(written))) {
                names.add(field.name());
            }
        }
        return names;
    }

    /** A column that agrees with the null partition may hold the empty string. */
    private boolean rulesOut(SourceFile file, Collection<String> fields, boolean inColumns) {
        Map<String, @Nullable String> values = file.directoryValues();
        BoundFilter bound = new BoundFilter(filter, binder, values, new Skipped());
        // A getter gives null for blank text, though the row has a value there.
        boolean blank = open && values.values().stream().anyMatch(value -> value != null && value.isBlank());
        return !blank
                && !filter.mayKeep(test -> !fields.contains(test.path().get(0))
                        || !bound.hasDirectory(test.path().get(0))
                        || bound.mayPassWithoutColumn(test)
                        || (inColumns && values.containsValue(null) && isText(test) && test.mayPass("")));
    }

    private boolean isText(ScanFilter.Test test) {
        DataType schema = binder.schema();
        return schema.field(schema.fieldNames().indexOf(test.path().get(0))).kind() == Kind.STRING;
    }

    boolean skips(SourceFile file) {
        return skipped.contains(file.key());
    }

    int count() {
        return skipped.size();
    }

    /** The fields for which directories were trusted because the first file has no column. */
    List<String> withoutColumn() {
        return withoutColumn;
    }

    /** Finds which of some fields the first file with rows has no column for. */
    @SuppressWarnings("NonApiType") // The result must be serializable.
    private record Probe(List<SourceFile> files, InputFormat format, DataType wanted, List<String> fields)
            implements JobScope.Call<ArrayList<String>>, LargeFile.Inspection<Optional<DataType>> {
        @Override
        public ArrayList<String> run(TaskScope task) {
            Optional<DataType> stored = Optional.empty();
            for (int i = 0; i < files.size() && stored.isEmpty(); i++) {
                stored = files.get(i).inspect(task, this);
            }
            ArrayList<String> lacking = new ArrayList<>();
            for (int i = 0; stored.isPresent() && i < wanted.fields().size(); i++) {
                if (stored.get().field(i).type() == DataType.ABSENT
                        && fields.contains(wanted.field(i).name())) {
                    lacking.add(wanted.field(i).name());
                }
            }
            return lacking;
        }

        @Override
        public Optional<DataType> of(InputFile file) throws IOException {
            try (BatchReader reader = format.open(file, 0, file.size(), wanted)) {
                return Optional.ofNullable(reader.next()).map(Batch::type);
            }
        }
    }
}
