package dev.windrow.internal.iceberg;

import dev.windrow.internal.iceberg.catalog.TableHandle;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.Tasks;

/** Expires snapshots. What the library would delete is first checked against all that the remaining ones list. */
final class Expiry {
    private Expiry() {}

    static void run(TableHandle handle, long beforeMillis) throws IOException {
        RunIds.remember(handle.live(), beforeMillis);
        Set<String> unused = ConcurrentHashMap.newKeySet();
        handle.live()
                .expireSnapshots()
                .expireOlderThan(beforeMillis)
                .deleteWith(unused::add)
                .commit();
        if (unused.isEmpty()) {
            return;
        }
        // A file that one snapshot removed may be listed again, and a Puffin file may hold other vectors that are live.
        Table table = handle.now().table();
        Set<String> read = new HashSet<>();
        for (Snapshot snapshot : table.snapshots()) {
            for (ManifestFile manifest : snapshot.allManifests(table.io())) {
                if (read.add(manifest.path())) {
                    removeListed(manifest, table, unused);
                }
            }
        }
        unused.removeAll(read);
        Tasks.foreach(unused).run(table.io()::deleteFile);
    }

    private static void removeListed(ManifestFile manifest, Table table, Set<String> unused) throws IOException {
        try (CloseableIterable<? extends ContentFile<?>> files = manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, table.io(), table.specs())
                : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
            files.forEach(file -> unused.remove(file.location()));
        }
    }
}
