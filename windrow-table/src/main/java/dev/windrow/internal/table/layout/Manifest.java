package dev.windrow.internal.table.layout;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The layout and files of a table. Replacing it commits a write.
 *
 * @param generation counts the commits, from 0
 * @param runs the ids of the appends so far
 */
public record Manifest(TableLayout layout, long generation, List<DataFile> files, List<String> runs) {
    public static final String NAME = "_windrow.json";

    /** The manifest of a directory, if it has one. */
    public static Optional<Manifest> read(Storage storage, URI table) throws IOException {
        URI file = Locations.child(table, NAME);
        if (storage.status(file).isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = storage.open(file, 0)) {
            return Optional.of(ManifestJson.read(in));
        } catch (Failure e) {
            throw e.reading(Locations.display(file));
        }
    }

    public void write(OutputStream out) throws IOException {
        ManifestJson.write(this, out);
    }

    public Set<String> paths() {
        return files.stream().map(DataFile::path).collect(Collectors.toCollection(HashSet::new));
    }
}
