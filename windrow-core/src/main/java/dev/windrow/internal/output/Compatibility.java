package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.format.Columns;
import dev.windrow.internal.format.Compression;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.format.OwnColumns;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.OutputRecord;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Storage.Entry;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Refuses parts that could not be read together with those that an output has. Each write is held to the newest of
 * these, so that one stands for all.
 */
final class Compatibility {
    /** Parts may have been deleted by hand, or hold no bytes. */
    private static final int MOST_TRIED = 20;

    private final Destination destination;
    private final Storage storage;
    private final List<String> extensions;
    private final List<String> columns = new ArrayList<>();
    private final Encoding encoding;
    private final JobScope job;
    private @Nullable Columns fresh;

    /** The first line of the new parts, if that is a header. */
    private String header = "";

    private String checked = "";

    /** Takes the columns of the directories below the output's own path. */
    Compatibility(Destination destination, Encoding encoding, List<String> partitionColumns, JobScope job) {
        this.destination = destination;
        this.storage = destination.storage();
        this.extensions = encoding.files().extensions();
        this.encoding = encoding;
        this.job = job;
        columns.addAll(columnsOf(destination.prefix()));
        columns.addAll(partitionColumns);
    }

    /** From now on, columns are compared too, with those of this new part. */
    void propose(URI part) throws IOException {
        PartSample sample =
                new PartSample(part, storage.status(part).map(Entry::size).orElse(0L), encoding.compression());
        InputFormat format = encoding.files().input();
        fresh = sample.columns(format, job);
        if (fresh != null && format instanceof OwnColumns && encoding.format() instanceof OutputFormat.Concatenated) {
            String line = sample.firstLine(storage);
            header = line.startsWith(fresh.type().field(0).name()) ? line : "";
        }
        checked = "";
    }

    void check(Optional<OutputRecord> stored) throws IOException {
        List<String> newest = stored.isEmpty()
                ? List.of()
                : stored.get().parts().descendingMap().entrySet().stream()
                        .sorted(Comparator.comparingLong(
                                part -> -part.getValue().generation()))
                        .limit(MOST_TRIED)
                        .map(Map.Entry::getKey)
                        .toList();
        for (String path : newest) {
            if (path.equals(checked) || checkFile(storage.status(Locations.child(destination.root(), path)))) {
                return;
            }
        }
        if (stored.isEmpty() || stored.get().open()) {
            checkLast(new CommittedFiles(storage).lenient(), destination.root());
        }
    }

    private boolean checkLast(CommittedFiles view, URI directory) throws IOException {
        List<Entry> children = new ArrayList<>(view.list(directory));
        children.sort(Comparator.comparing(Entry::name).reversed());
        for (Entry child : children) {
            if (CommittedFiles.isSkipped(child.name())) {
                continue;
            }
            if (child.directory() && child.name().indexOf('=') <= 0) {
                throw otherLayout(Locations.relative(destination.root(), child.location()));
            }
            if (child.directory() ? checkLast(view, child.location()) : checkFile(Optional.of(child))) {
                return true;
            }
        }
        return false;
    }

    /** Gives false if the file says nothing of its columns. */
    private boolean checkFile(Optional<Entry> file) throws IOException {
        if (file.isEmpty()) {
            return false;
        }
        String path = Locations.relative(destination.root(), file.get().location());
        if (!columnsOf(path).equals(columns)) {
            throw otherLayout(path);
        }
        String name = file.get().name().toLowerCase(Locale.ROOT);
        String suffix = Compression.bySuffix(name).map(Compression::suffix).orElse("");
        if (name.length() - suffix.length() > name.indexOf('.')
                && name.contains(".")
                && extensions.stream().noneMatch(end -> name.endsWith(end + suffix))) {
            throw new Failure(destination + " holds " + path + ", and files that end in " + extensions.get(0)
                    + " could not be read together with it. Write in the output's format, or choose another path.");
        }
        PartSample old = new PartSample(
                file.get().location(),
                file.get().size(),
                Compression.bySuffix(name).orElse(null));
        try {
            if (old.size() == 0 || (fresh != null && !compare(old, fresh.type(), path))) {
                return false;
            }
        } catch (IOException | Failure e) {
            // Another job may just have replaced it.
            if (storage.status(old.file()).isEmpty()) {
                return false;
            }
            throw e;
        }
        checked = path;
        return true;
    }

    private boolean compare(PartSample old, DataType type, String path) throws IOException {
        InputFormat format = encoding.files().input();
        String line = header.isEmpty() ? "" : old.firstLine(storage);
        if (!header.isEmpty() && header.equals(line)) {
            return true;
        }
        Columns found = old.columns(format, job);
        if (found == null
                || found.type().fields().isEmpty()
                || found.type().fieldNames().equals(List.of(Encoding.NO_ROWS))) {
            return false;
        }
        ColumnChanges changes = new ColumnChanges(encoding.binder(), columns);
        String change = format instanceof OwnColumns
                ? changes.between(found.type(), type)
                : changes.betweenInferred(found.type(), type);
        // Other engines take one file's header for all.
        if (change == null && !header.regionMatches(true, 0, line, 0, line.length())) {
            change = "its header is " + BadValue.show(line) + " and not " + BadValue.show(header);
        }
        if (change != null) {
            throw new Failure("The new rows could not be read together with " + path + " of "
                    + Locations.display(destination.root()) + ": " + change + ". Nothing was changed. Write the columns"
                    + " that it has, or overwrite the whole output.");
        }
        return true;
    }

    Failure otherLayout(String path) {
        return new Failure(Locations.display(destination.root()) + " holds " + path + ", but the new rows are "
                + (columns.isEmpty() ? "not partitioned" : "partitioned by " + String.join(", ", columns))
                + ". Give the partitionedBy columns that the output has, in their order, or choose another path.");
    }

    private static List<String> columnsOf(String path) {
        List<String> names = List.of(path.split("/", -1));
        return names.subList(0, names.size() - 1).stream()
                .map(PartitionSpelling::column)
                .toList();
    }
}
