package dev.windrow.internal.output;

import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.OutputRecord;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Storage.Entry;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes an output's record list what readers find in the directories that a write touches, so that it alone decides
 * there. Another tool's marker would commit our parts as they arrive, and one further down would overrule the record.
 * Only an output that has no record yet is listed whole.
 */
final class Adoption implements Commit.Restatement {
    private final Destination destination;
    private final Storage storage;
    private final Collection<String> touched;
    private final boolean grows;
    private final List<URI> markers = new ArrayList<>();

    Adoption(Destination destination, Collection<String> touched, boolean grows) {
        this.destination = destination;
        this.storage = destination.storage();
        this.touched = touched;
        this.grows = grows;
    }

    /** These directories and those above them, without the root. */
    static NavigableSet<String> levels(Collection<String> directories) {
        NavigableSet<String> levels = new TreeSet<>();
        for (String directory : directories) {
            for (int end = directory.indexOf('/'); end > 0; end = directory.indexOf('/', end + 1)) {
                levels.add(directory.substring(0, end + 1));
            }
        }
        return levels;
    }

    @Override
    public Commit.@Nullable Content restated() throws IOException {
        markers.clear();
        Optional<OutputRecord> stored = OutputRecord.read(storage, destination.root());
        OutputRecord next = stored.orElseGet(() -> OutputRecord.empty(storage.renamesDirectories(destination.root())))
                .next();
        Storage view = stored.isEmpty()
                ? storage.look(destination.root())
                : grows
                        ? CommittedFiles.view(storage, destination.root(), touched.size())
                        : storage.look(destination.location());
        NavigableSet<String> marked = new TreeSet<>();
        for (String level : levels(touched)) {
            if (view.status(marker(level)).isPresent()) {
                marked.add(level);
            }
        }
        if (!grows) {
            Contents.of(view, destination.location(), path -> false, stored, destination.prefix(), path -> false)
                    .markers()
                    .stream()
                    .filter(path -> path.endsWith("/" + PartList.MARKER))
                    .forEach(path -> marked.add(
                            destination.prefix() + path.substring(0, path.length() - PartList.MARKER.length())));
        }
        CommittedFiles files = new CommittedFiles(view).lenient();
        for (String directory : stored.isEmpty() ? List.of("") : next.open() ? touched : List.<String>of()) {
            NavigableMap<String, OutputRecord.Part> listed = next.below(directory);
            Set<String> found = visible(files, directory);
            // A part of ours that is missing beside others stays listed, so that readers go on reporting it.
            listed.keySet().removeIf(path -> !found.contains(path) && (found.isEmpty() || !isTagged(path)));
            boolean later =
                    stored.isPresent() && levels(List.of(directory)).stream().noneMatch(marked::contains);
            found.forEach(
                    path -> listed.putIfAbsent(path, later ? OutputRecord.Part.FOREIGN : OutputRecord.Part.FOUND));
        }
        for (String directory : marked) {
            Set<String> found = visible(files, directory);
            next.below(directory).keySet().retainAll(found);
            found.forEach(path -> next.parts()
                    .merge(path, OutputRecord.Part.FOUND, (listed, plain) -> isTagged(path) ? listed : plain));
            OutputRecord.read(view, destination.at(directory))
                    .ifPresent(inner -> inner.runs().forEach(run -> next.runs().add(directory + run)));
            markers.add(marker(directory));
            markers.add(Contents.checksum(marker(directory)));
        }
        if (stored.isEmpty()) {
            markers.add(Contents.checksum(marker("")));
        }
        boolean same = stored.isPresent()
                && marked.isEmpty()
                && next.parts().keySet().equals(stored.get().parts().keySet());
        return same ? null : next::write;
    }

    @Override
    public void done() throws IOException {
        storage.deleteAll(markers);
    }

    private static boolean isTagged(String path) {
        return !PartList.writerOf(Contents.lastName(path)).isEmpty();
    }

    private URI marker(String directory) {
        return Locations.child(destination.root(), directory + PartList.MARKER);
    }

    private Set<String> visible(CommittedFiles files, String directory) throws IOException {
        Set<String> paths = new HashSet<>();
        for (Entry child : files.list(destination.at(directory))) {
            String path = directory + child.name();
            if (!CommittedFiles.isSkipped(child.name())) {
                paths.addAll(child.directory() ? visible(files, path + "/") : List.of(path));
            }
        }
        return paths;
    }
}
