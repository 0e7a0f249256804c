package dev.windrow.internal.iceberg.catalog;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * A table in the layout of Iceberg's Hadoop catalog. A commit creates {@code metadata/v<N+1>.metadata.json} if it is
 * absent. The listing says which version is current; {@code version-hint.text} is kept only for other readers.
 */
public final class PathOperations implements TableOperations {
    private static final String ENDING = "(\\.gz)?\\.metadata\\.json(\\.gz)?";
    private static final Pattern VERSION = Pattern.compile("v(\\d{1,18})" + ENDING);
    private static final Pattern OF_CATALOG = Pattern.compile("\\d+-[-0-9a-f]{36}" + ENDING);

    private final Storage storage;
    private final URI location;
    private final URI directory;
    private final FileIO io;
    private @Nullable TableMetadata current;
    private long version;
    private volatile boolean writable;

    /** Of the table that was found first. Files that were written for it would be misread in another. */
    private @Nullable String uuid;

    public PathOperations(Storage storage, URI location) {
        this.storage = storage;
        this.location = location;
        this.directory = Locations.child(location, "metadata");
        this.io = new StorageIO(storage);
    }

    /** Whether a directory has a table's metadata, of this layout or a catalog's. */
    public boolean exists() throws IOException {
        return names().stream()
                .anyMatch(name -> VERSION.matcher(name).matches()
                        || OF_CATALOG.matcher(name).matches());
    }

    boolean isOwnedByCatalog() throws IOException {
        return names().stream().anyMatch(OF_CATALOG.asMatchPredicate());
    }

    private List<String> names() throws IOException {
        return storage.status(directory).filter(Storage.Entry::directory).isEmpty()
                ? List.of()
                : storage.list(directory).stream()
                        .map(Storage.Entry::name)
                        .sorted()
                        .toList();
    }

    @Override
    public synchronized @Nullable TableMetadata current() {
        return current == null ? refresh() : current;
    }

    @Override
    public synchronized @Nullable TableMetadata refresh() {
        String newest = null;
        String ofCatalog = null;
        long highest = 0;
        try {
            for (String name : names()) {
                Matcher numbered = VERSION.matcher(name);
                if (numbered.matches() && Long.parseLong(numbered.group(1)) >= highest) {
                    highest = Long.parseLong(numbered.group(1));
                    newest = name;
                }
                ofCatalog = OF_CATALOG.matcher(name).matches() ? name : ofCatalog;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (ofCatalog != null) {
            throw new Failure(
                    "A catalog owns the Iceberg table " + Locations.display(location) + ", and only it knows which"
                            + " version is current. Open the table with that Catalog. To read one version, give the path of its file, such as "
                            + Locations.display(Locations.child(directory, ofCatalog)) + ".");
        }
        TableMetadata found = newest == null ? null : TableMetadataParser.read(io, metadataFileLocation(newest));
        if (found != null && uuid != null && !uuid.equals(found.uuid())) {
            throw new Failure("The Iceberg table " + Locations.display(location)
                    + " was deleted and created anew after it was opened. Open it again.");
        }
        uuid = found == null ? uuid : found.uuid();
        // The library compares versions by identity.
        if (found == null || current == null || highest != version) {
            current = found;
            version = highest;
        }
        return current;
    }

    /** Refuses a copy of a table, whose metadata names the original's files, and a store that ignores conditions. */
    void checkWritable(TableMetadata metadata) throws IOException {
        if (!storage.canonical(StorageIO.locate(storage, metadata.location().replaceFirst("^s3a:", "s3:")))
                .equals(storage.canonical(
                        StorageIO.locate(storage, StorageIO.text(location).replaceFirst("^s3a:", "s3:"))))) {
            throw new Failure("The Iceberg table " + Locations.display(location)
                    + " was copied or moved: its metadata says that it" + " lies at "
                    + Secrets.hide(metadata.location()) + ". Write to it there, or append its rows to a new table.");
        }
        if (!writable && storage.isObjectStore(location)) {
            storage.tryLock(Locations.child(directory, UUID.randomUUID() + ".lock"))
                    .orElseThrow()
                    .release();
        }
        writable = true;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public synchronized void commit(@Nullable TableMetadata base, TableMetadata next) {
        if (base != refresh()) {
            throw overtaken();
        }
        if (base == next) {
            return;
        }
        try {
            checkWritable(next);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] json = TableMetadataParser.toJson(next).getBytes(StandardCharsets.UTF_8);
        URI target = Locations.child(directory, "v" + (version + 1) + ".metadata.json");
        URI draft = draft(json);
        try {
            storage.rename(draft, target);
        } catch (IOException | RuntimeException e) {
            quietly(() -> storage.deleteAll(List.of(draft)));
            settle(target, json, e);
        }
        // The commit is made, and nothing that fails from here on may say otherwise.
        quietly(() -> storage.flush(target));
        quietly(() -> storage.replace(
                draft(Long.toString(version + 1).getBytes(StandardCharsets.UTF_8)),
                Locations.child(directory, "version-hint.text")));
        // Hadoop's local file system keeps a checksum, which the new hint would fail.
        quietly(() -> storage.deleteAll(List.of(Locations.child(directory, ".version-hint.text.crc"))));
        quietly(() -> CatalogUtil.deleteRemovedMetadataFiles(io, base, next));
        current = null;
    }

    private URI draft(byte[] content) {
        URI draft = Locations.child(directory, UUID.randomUUID() + ".tmp");
        try (OutputStream out = io.newOutputFile(StorageIO.text(draft)).create()) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return draft;
    }

    /** A request that was repeated finds its own file in the way, so only the content tells who won. */
    private void settle(URI target, byte[] ours, Exception failure) {
        try (InputStream in = storage.open(target, 0)) {
            if (Arrays.equals(in.readAllBytes(), ours)) {
                return;
            }
        } catch (IOException | RuntimeException e) {
            failure.addSuppressed(e);
            throw new CommitStateUnknownException(failure);
        }
        throw overtaken();
    }

    private CommitFailedException overtaken() {
        return new CommitFailedException("Another writer committed to %s first.", Locations.display(location));
    }

    private static void quietly(Closeable chore) {
        try {
            chore.close();
        } catch (IOException | RuntimeException e) {
            System.getLogger(PathOperations.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "Could not tidy up after a commit: " + Secrets.scrub(e.toString()));
        }
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String name) {
        return StorageIO.text(Locations.child(directory, name));
    }

    @Override
    public LocationProvider locationProvider() {
        TableMetadata metadata = Objects.requireNonNull(current());
        return LocationProviders.locationsFor(metadata.location(), metadata.properties());
    }
}
