package dev.windrow.internal.input;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Storage.Entry;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the files that a path, directory or glob stands for. */
public final class Listing {
    private static final int DEEPEST = 100;

    /** What desktops leave beside data. */
    private static final Set<String> LITTER = Set.of("thumbs.db", "desktop.ini");

    private final Storage storage;
    private final CommittedFiles committed;
    private final boolean recursive;
    private final SortedMap<String, Entry> files = new TreeMap<>();
    private final Map<URI, List<Entry>> listed = new HashMap<>();

    private Listing(Storage storage, boolean recursive) {
        this.storage = storage;
        this.committed = new CommittedFiles(storage);
        this.recursive = recursive;
    }

    /** The files by their paths from the base: the directory named, or the one before the first wildcard. */
    public static SortedMap<String, Entry> of(String path, boolean recursive, Storage storage) throws IOException {
        Listing listing = new Listing(storage, recursive);
        listing.addPath(path);
        return listing.files;
    }

    private void addPath(String path) throws IOException {
        URI location = storage.resolve(path);
        Optional<Entry> named = committed.status(location);
        if (named.isPresent()) {
            add(named.get(), named.get().directory() ? "" : named.get().name());
        } else if (!Glob.hasWildcards(path)) {
            throw new Failure("There is no file or directory " + Locations.display(location) + ". Check the path.");
        } else {
            Glob glob = Glob.of(path);
            Optional<Entry> base = committed.status(storage.resolve(glob.base()));
            if (base.isEmpty() || !expand(glob, 0, base.get(), "", 0)) {
                throw new Failure("Nothing matches " + Locations.display(location) + ". Check the pattern.");
            }
        }
    }

    /** Adds what the glob's names from {@code index} on match below an entry, and says whether there was anything. */
    private boolean expand(Glob glob, int index, Entry entry, String key, int depth) throws IOException {
        if (index == glob.names().size()) {
            add(entry, key);
            return true;
        }
        if (!entry.directory()) {
            return false;
        }
        List<Entry> children = children(entry, depth);
        String literal = glob.literal(index);
        for (Entry child : children) {
            if (child.name().equals(literal)) {
                return expand(glob, index + 1, child, join(key, child), depth + 1);
            }
        }
        boolean anyDepth = glob.names().get(index).equals(Glob.ANY_DEPTH);
        boolean last = index + 1 == glob.names().size();
        boolean found = anyDepth && !last && expand(glob, index + 1, entry, key, depth);
        Pattern pattern = glob.pattern(index);
        boolean asksForHidden = literal.startsWith(".") || literal.startsWith("_");
        for (Entry child : children) {
            if ((asksForHidden || !skipped(child))
                    && pattern.matcher(child.name()).matches()
                    && (child.directory() || last)) {
                int next = anyDepth && child.directory() ? index : index + 1;
                if (expand(glob, next, child, join(key, child), depth + 1)) {
                    CommittedFiles.checkFinished(entry.location(), children);
                    found = true;
                }
            }
        }
        return found;
    }

    private void add(Entry entry, String key) throws IOException {
        add(entry, key, 0);
    }

    private void add(Entry entry, String key, int depth) throws IOException {
        if (!entry.directory()) {
            if (entry.name().endsWith("._COPYING_")) {
                throw new Failure(Locations.display(entry.location()) + " is still being copied. Wait for it.");
            }
            files.put(key, entry);
            return;
        }
        List<Entry> children = children(entry, depth);
        CommittedFiles.checkFinished(entry.location(), children);
        for (Entry child : children) {
            if (skipped(child)) {
                continue;
            }
            if (!child.directory() || recursive || child.name().indexOf('=') > 0) {
                add(child, join(key, child), depth + 1);
            } else if (holdsData(child, depth + 1)) {
                throw new Failure(Locations.display(child.location()) + " is a subdirectory with files in it. Read it"
                        + " too with FileOptions.defaults().recursive(), or name the files you want with a glob.");
            }
        }
    }

    private boolean holdsData(Entry directory, int depth) throws IOException {
        for (Entry child : children(directory, depth)) {
            if (!skipped(child) && (!child.directory() || holdsData(child, depth + 1))) {
                return true;
            }
        }
        return false;
    }

    private List<Entry> children(Entry directory, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new Failure(Locations.display(directory.location()) + " lies more than " + DEEPEST
                    + " directories deep. Look for a link that leads back to a directory above it.");
        }
        List<Entry> children = listed.get(directory.location());
        if (children == null) {
            children = committed.list(directory.location());
            listed.put(directory.location(), children);
        }
        return children;
    }

    private static boolean skipped(Entry entry) {
        String name = entry.name();
        return CommittedFiles.isHidden(name)
                || name.endsWith("_$folder$")
                || name.startsWith("~$")
                || LITTER.contains(name.toLowerCase(Locale.ROOT));
    }

    private static String join(String key, Entry child) {
        return key.isEmpty() ? child.name() : key + "/" + child.name();
    }
}
