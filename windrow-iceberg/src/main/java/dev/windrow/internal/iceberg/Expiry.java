package dev.windrow.internal.iceberg;

import dev.windrow.internal.iceberg.catalog.StorageIO;
import dev.windrow.internal.iceberg.catalog.TableHandle;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.Tasks;

/** Expires snapshots, and deletes what they list and the remaining ones do not. */
final class Expiry {
    private Expiry() {}

    static void run(TableHandle handle, Storage storage, long beforeMillis) throws IOException {
        RunIds.remember(handle.live(), beforeMillis);
        Table before = handle.now().table();
        Set<String> proposed = ConcurrentHashMap.newKeySet();
        handle.live()
                .expireSnapshots()
                .expireOlderThan(beforeMillis)
                .deleteWith(proposed::add)
                .commit();
        if (proposed.isEmpty()) {
            return;
        }
        Table after = handle.now().table();
        Set<ManifestFile> kept = new HashSet<>();
        after.snapshots().forEach(snapshot -> kept.addAll(snapshot.allManifests(after.io())));
        // The library would keep a file until the snapshot that removed it has expired too.
        Set<String> data = listedByExpired(before, after, kept);
        // A file that one snapshot removed may be listed again, and a Puffin file may hold other vectors that are live.
        proposed.removeAll(data);
        for (ManifestFile manifest : kept) {
            proposed.remove(manifest.path());
            forEachFile(manifest, after, file -> {
                data.remove(file);
                proposed.remove(file);
            });
        }
        for (List<URI> ofOneStore : data.stream()
                .map(file -> StorageIO.locate(storage, file))
                .collect(Collectors.groupingBy(file -> file.resolve("/")))
                .values()) {
            storage.deleteAll(ofOneStore);
        }
        Tasks.foreach(proposed).run(after.io()::deleteFile);
    }

    private static Set<String> listedByExpired(Table before, Table after, Set<ManifestFile> kept) throws IOException {
        Set<String> files = new HashSet<>();
        Set<ManifestFile> seen = new HashSet<>(kept);
        for (Snapshot snapshot : before.snapshots()) {
            try {
                for (ManifestFile manifest : after.snapshot(snapshot.snapshotId()) == null
                        ? snapshot.allManifests(before.io())
                        : List.<ManifestFile>of()) {
                    if (seen.add(manifest)) {
                        forEachFile(manifest, before, files::add);
                    }
                }
            } catch (NotFoundException e) {
                // Another job has expired it too, and deletes its files.
            }
        }
        return files;
    }

    private static void forEachFile(ManifestFile manifest, Table table, Consumer<String> action) throws IOException {
        try (CloseableIterable<? extends ContentFile<?>> files = manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, table.io(), table.specs())
                : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
            files.forEach(file -> action.accept(file.location()));
        }
    }
}
