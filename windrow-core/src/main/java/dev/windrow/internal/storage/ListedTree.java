package dev.windrow.internal.storage;

import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A store in which one directory's tree stays as it was listed, so that walking it takes no further request. */
final class ListedTree extends ForwardingStorage {
    private final Storage storage;
    private final URI root;
    private final Map<URI, Entry> entries = new HashMap<>();
    private final Map<URI, List<Entry>> children = new HashMap<>();

    ListedTree(Storage storage, URI root) throws IOException {
        this.storage = storage;
        this.root = root;
        for (Entry entry : storage.listBelow(root)) {
            entries.put(entry.location(), entry);
            children.computeIfAbsent(Locations.parent(entry.location()), first -> new ArrayList<>())
                    .add(entry);
        }
    }

    @Override
    protected Storage of(URI location) {
        return storage;
    }

    @Override
    public URI resolve(String path) {
        return storage.resolve(path);
    }

    @Override
    public Storage look(URI directory) throws IOException {
        return Locations.contains(root, directory) ? this : super.look(directory);
    }

    @Override
    public Optional<Entry> status(URI location) throws IOException {
        if (location.equals(root) && children.containsKey(root)) {
            return Optional.of(new Entry(root, Locations.name(root), true, 0, 0));
        }
        return !location.equals(root) && Locations.contains(root, location)
                ? Optional.ofNullable(entries.get(location))
                : storage.status(location);
    }

    @Override
    public List<Entry> list(URI directory) throws IOException {
        if (!Locations.contains(root, directory)) {
            return storage.list(directory);
        }
        if (!directory.equals(root) && !entries.containsKey(directory)) {
            throw new NoSuchFileException(Locations.display(directory));
        }
        return new ArrayList<>(children.getOrDefault(directory, List.of()));
    }
}
