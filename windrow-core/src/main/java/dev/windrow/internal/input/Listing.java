package dev.windrow.internal.input;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.PartList;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Storage.Entry;
import dev.windrow.internal.storage.TableFormats;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the files that a path, directory or glob stands for. It holds only the directories that it is inside. */
public final class Listing {
    private static final int DEEPEST = 100;

    /** What desktops leave beside data. */
    private static final Set<String> LITTER = Set.of("thumbs.db", "desktop.ini");

    /** The hidden names that tools leave in a directory, which hold no rows. */
    private static final String MARKERS = "(?i)_(SUCCESS|FAILED|DONE|READY|started|committed|metadata|common_metadata"
            + "|manifest|logs|temporary|impala_insert_staging|windrow|README).*|.*\\.crc|.*_\\$folder\\$"
            + "|\\.(_|git|keep|empty|placeholder|DS_Store|directory|windrow|nfs|~lock).*";

    private static final String DATA = "(?i).*\\.([ct]sv|txt|log|(nd)?jsonl?|parquet|avro)(\\.\\w+)?";

    /** Takes a file and its path from the base: the directory named, or the one before the first wildcard. */
    @FunctionalInterface
    interface Found {
        void accept(String key, Entry file) throws IOException;
    }

    private final Storage storage;
    private final CommittedFiles committed;
    private final TableFormats tableFormats;
    private final @Nullable TableManifests manifests;
    private final boolean recursive;
    private final @Nullable URI rejects;
    private final @Nullable JobScope job;
    private final Found found;
    private long count;

    private Listing(
            Storage storage,
            @Nullable TableManifests manifests,
            boolean recursive,
            @Nullable URI rejects,
            @Nullable JobScope job,
            Found found) {
        this.storage = storage;
        this.committed = new CommittedFiles(storage);
        this.tableFormats = new TableFormats(storage);
        this.manifests = manifests;
        this.recursive = recursive;
        this.rejects = rejects;
        this.job = job;
        this.found = found;
    }

    /** The files by their paths from the base, whatever a table's manifest says of them. */
    public static SortedMap<String, Entry> of(String path, boolean recursive, Storage storage) throws IOException {
        NavigableMap<String, Entry> files = new TreeMap<>();
        new Listing(storage, null, recursive, null, null, files::put).addPath(path);
        return files;
    }

    /** The same for a directory that has been resolved. Of its subdirectories, only {@code name=value} ones are read. */
    public static SortedMap<String, Entry> of(URI directory, Storage storage) throws IOException {
        NavigableMap<String, Entry> files = new TreeMap<>();
        Listing listing = new Listing(storage, null, false, null, null, files::put);
        listing.add(listing.committed.status(directory).orElseThrow(() -> missing(directory)), "", 0);
        return files;
    }

    private static Failure missing(URI location) {
        return new Failure("There is no file or directory " + Locations.display(location) + ". Check the path.");
    }

    /**
     * Gives the files of a source in no order, and one that a glob matches in two ways twice.
     *
     * @param rejects the source's own rejects, which are left out unless the path names them
     * @param job the one that will read the files, or null if they are only counted
     */
    static void forReading(
            String path, boolean recursive, @Nullable URI rejects, Storage storage, @Nullable JobScope job, Found found)
            throws IOException {
        new Listing(storage, new TableManifests(storage), recursive, rejects, job, found).addPath(path);
    }

    private void addPath(String path) throws IOException {
        URI location = storage.resolve(path);
        Optional<Entry> named = committed.status(location);
        if (named.isPresent()) {
            add(named.get(), named.get().directory() ? "" : named.get().name(), 0);
        } else if (!Glob.hasWildcards(path)) {
            throw missing(location);
        } else {
            Glob glob = Glob.of(path, storage);
            Optional<Entry> base = committed.status(storage.resolve(glob.base()));
            if (base.isEmpty() || !new GlobWalk(glob, this).from(base.get())) {
                throw new Failure("Nothing matches " + Locations.display(location) + ". Check the pattern.");
            }
        }
    }

    /** Adds a file, or the files of a directory that lies {@code depth} below the one that was named or matched. */
    void add(Entry entry, String key, int depth) throws IOException {
        if (!entry.directory()) {
            if (entry.name().endsWith("._COPYING_")) {
                throw new Failure(Locations.display(entry.location()) + " is still being copied. Wait for it.");
            }
            count++;
            found.accept(key, entry);
            return;
        }
        List<Entry> children = children(entry, depth);
        checkPlain(entry, children);
        CommittedFiles.checkFinished(entry.location(), children);
        long before = count;
        for (Entry child : children) {
            if (skipped(child)) {
                continue;
            }
            if (!child.directory() || recursive || child.name().indexOf('=') > 0) {
                add(child, join(key, child), depth + 1);
            } else if (holdsData(child, depth + 1)) {
                tableFormats.refuse(child.location());
                throw new Failure(Locations.display(child.location()) + " is a subdirectory with files in it. Read it"
                        + " too with FileOptions.defaults().recursive(), or name the files you want with a glob.");
            }
        }
        if (count == before && !isMarked(children)) {
            checkNothingHidden(entry, children, depth);
        }
    }

    /** Refuses a directory of which not every file is data. */
    void checkPlain(Entry directory, List<Entry> children) throws IOException {
        tableFormats.refuse(directory.location(), children);
        if (manifests != null) {
            manifests.check(directory.location(), children);
        }
    }

    /** A folder deep in a tree may hold anything, so there only the name of a data file counts. */
    void checkNothingHidden(Entry directory, List<Entry> children, int depth) throws IOException {
        boolean anyName = depth == 0 || directory.name().contains("=");
        for (Entry child : children) {
            String name = child.name();
            if (CommittedFiles.isHidden(name)
                    && !name.matches(MARKERS)
                    && (anyName || name.matches(DATA))
                    && (child.directory() ? name.startsWith("_") && holdsData(child, depth + 1) : child.size() > 0)) {
                throw new Failure(Locations.display(directory.location()) + " has no data but " + name
                        + ", and names that begin with . or _ are skipped. Name it in the path or rename it. If the"
                        + " directory is meant to be empty, put a file named " + PartList.MARKER + " in it.");
            }
        }
    }

    /** Whether a job has said that a directory is complete. */
    static boolean isMarked(List<Entry> children) {
        return children.stream().anyMatch(child -> child.name().equals(PartList.MARKER));
    }

    private boolean holdsData(Entry directory, int depth) throws IOException {
        for (Entry child : children(directory, depth)) {
            if (!skipped(child) && (!child.directory() || holdsData(child, depth + 1))) {
                return true;
            }
        }
        return false;
    }

    List<Entry> children(Entry directory, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new Failure(Locations.display(directory.location()) + " lies more than " + DEEPEST
                    + " directories deep. Look for a link that leads back to a directory above it.");
        }
        List<Entry> children = new ArrayList<>(committed.list(directory.location()));
        children.removeIf(child -> child.location().equals(rejects));
        return children;
    }

    /** Refuses to pass over an output that a name of a glob will match once another job has finished it. */
    void checkNoneAwaited(List<Entry> children, List<Glob.Alternative> choices, boolean last) throws IOException {
        for (URI output : committed.begun(children)) {
            String name = Locations.name(output);
            if (job != null
                    && !CommittedFiles.isHidden(name)
                    && (last || !name.matches(DATA))
                    && choices.stream().anyMatch(choice -> choice.matches(name))
                    && !job.mayWrite(storage.canonical(output))) {
                throw new Failure(Locations.display(output) + " is unfinished output, and the glob would pass over it."
                        + " Wait for the job that writes it, or run that job again. To do without it, delete "
                        + Locations.name(StagingArea.beside(storage, output).directory()) + " beside it.");
            }
        }
    }

    static boolean skipped(Entry entry) {
        String name = entry.name();
        return CommittedFiles.isHidden(name)
                || name.endsWith("_$folder$")
                || name.startsWith("~$")
                || LITTER.contains(name.toLowerCase(Locale.ROOT));
    }

    static String join(String key, Entry child) {
        return key.isEmpty() ? child.name() : key + "/" + child.name();
    }
}
