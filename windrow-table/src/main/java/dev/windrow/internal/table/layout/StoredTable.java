package dev.windrow.internal.table.layout;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.input.Listing;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.TableFormats;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's place and the layout that it had when it was opened. Its files are looked up anew for each use. */
public record StoredTable(URI location, TableLayout layout) implements Serializable {
    public static StoredTable open(Storage storage, URI location) throws IOException {
        Manifest manifest = manifest(storage, location)
                .orElseThrow(
                        () -> new Failure(
                                Locations.display(location) + " has no " + Manifest.NAME
                                        + ". If Spark or Hive wrote it, declare its layout with a BucketSpec, which 'windrow table detect' can find."));
        return new StoredTable(location, manifest.layout());
    }

    /** The manifest of a directory, which must exist. */
    public static Optional<Manifest> manifest(Storage storage, URI location) throws IOException {
        if (new CommittedFiles(storage)
                .status(location)
                .filter(Storage.Entry::directory)
                .isEmpty()) {
            throw new Failure("There is no directory " + Locations.display(location) + ". Check the table's path.");
        }
        new TableFormats(storage).refuse(location);
        return Manifest.read(storage, location);
    }

    /** The files of a directory with no manifest, in path order, each in the bucket that its name gives. */
    public static List<DataFile> filesByName(Storage storage, URI location) throws IOException {
        List<DataFile> files = new ArrayList<>();
        list(storage, location).forEach((path, entry) -> {
            // Hive may leave a file of no bytes for an empty bucket.
            if (entry.size() > 0) {
                files.add(new DataFile(path, FileNames.bucketOf(entry), DataFile.UNCOUNTED, entry.size()));
            }
        });
        StagingArea area = StagingArea.inTable(storage, location);
        Set<String> unsettled = area.unsettled();
        if (unsettled.contains(StagingArea.HAD_RECORD)) {
            throw new Failure(Locations.display(location) + " has lost its " + Manifest.NAME
                    + " during a write, so its old files cannot be told from the new. Restore it from ." + Manifest.NAME
                    + ".windrow-old or a backup.");
        }
        if (!unsettled.isEmpty()
                || (files.isEmpty() && storage.status(area.directory()).isPresent())) {
            throw new Failure(Locations.display(location)
                    + " is an unfinished table. Wait for the job that writes it, or run that job again.");
        }
        return files;
    }

    /** Every file that a reader of the directory would take, by its path inside it. */
    public static Map<String, Storage.Entry> list(Storage storage, URI location) throws IOException {
        return Listing.of(location, storage);
    }

    /** This table with the columns that it has gained. */
    public StoredTable plus(List<TableColumn> columns) {
        return new StoredTable(location, layout.plus(columns));
    }

    /** The table as it is now. One that has no manifest gets one for the occasion, with its files uncounted. */
    public Manifest current(Storage storage) throws IOException {
        Optional<Manifest> found = manifest(storage, location);
        while (found.isPresent()) {
            Manifest manifest = found.get();
            if (!manifest.layout().placesLike(layout)) {
                throw new Failure(Locations.display(location) + " was opened as " + layout + ", but is now "
                        + manifest.layout() + ". Open it again.");
            }
            String difference = difference(manifest, storage);
            if (difference == null) {
                return manifest;
            }
            // A writer may have committed between the manifest and the listing.
            found = manifest(storage, location);
            if (found.equals(Optional.of(manifest))) {
                throw new Failure(difference);
            }
        }
        return new Manifest(layout, 0, filesByName(storage, location), List.of());
    }

    /** How the directory differs from the manifest, other than by the work of an unfinished write. */
    private @Nullable String difference(Manifest manifest, Storage storage) throws IOException {
        StagingArea area = StagingArea.inTable(storage, location);
        Set<String> unsettled = area.unsettled();
        Map<String, Storage.Entry> listed = list(storage, location);
        for (DataFile file : manifest.files()) {
            Storage.Entry entry = listed.remove(file.path());
            if (entry == null || entry.size() != file.bytes()) {
                return Locations.display(file.in(location))
                        + (entry == null ? " is missing" : " has " + entry.size() + " bytes")
                        + ", but the manifest lists it with " + file.bytes()
                        + " bytes. Restore it, or write the table again.";
            }
        }
        if (!unsettled.containsAll(listed.keySet())) {
            unsettled.addAll(area.unsettled());
        }
        return listed.values().stream()
                .filter(entry ->
                        entry.size() > 0 && !unsettled.contains(Locations.relative(location, entry.location())))
                .findFirst()
                .map(StoredTable::stray)
                .orElse(null);
    }

    /** Throws if one of these directories, each with a slash after it, holds a file that another program put there. */
    public void refuseStrays(Set<String> directories, Manifest manifest, Storage storage) throws IOException {
        Storage view = CommittedFiles.view(storage, location, directories.size());
        Set<String> known = manifest.paths();
        for (String directory : directories) {
            URI place = Locations.child(location, directory.substring(0, directory.length() - 1));
            for (Storage.Entry file : CommittedFiles.children(view, place)) {
                String path = directory + file.name();
                if (file.size() == 0 || CommittedFiles.isSkipped(file.name()) || known.contains(path)) {
                    continue;
                }
                // A writer's file is in its journal, or by now in the manifest, or else gone.
                known.addAll(StagingArea.inTable(storage, location).unsettled());
                Manifest.read(storage, location).ifPresent(later -> known.addAll(later.paths()));
                if (!known.contains(path) && storage.status(file.location()).isPresent()) {
                    throw new Failure(stray(file));
                }
            }
        }
    }

    private static String stray(Storage.Entry file) {
        return Locations.display(file.location()) + " is not in the table's manifest, so another program put it there."
                + " Remove it or, to count its rows in, delete " + Manifest.NAME
                + " and open the table with a BucketSpec.";
    }

    @Override
    public String toString() {
        return "table " + Locations.display(location) + ", " + layout;
    }
}
