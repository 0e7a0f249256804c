package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.Compression;
import dev.windrow.internal.format.FileFormat;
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
    private String checked = "";

    /** Takes the columns of the directories below the output's own path. */
    Compatibility(Destination destination, FileFormat format, List<String> partitionColumns) {
        this.destination = destination;
        this.storage = destination.storage();
        this.extensions = format.extensions();
        columns.addAll(columnsOf(destination.prefix()));
        columns.addAll(partitionColumns);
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
        if (file.get().size() == 0) {
            return false;
        }
        checked = path;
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
