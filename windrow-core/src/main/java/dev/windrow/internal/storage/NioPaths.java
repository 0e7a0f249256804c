package dev.windrow.internal.storage;

import dev.windrow.internal.base.Failure;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Converts between what users write, locations and {@code java.nio} paths. Local names pass through URIs, which
 * carry bytes, so that they do not depend on the locale.
 */
final class NioPaths {
    private static final String ARCHIVE = "jar";

    /**
     * The file systems of the paths that users gave, since most cannot be found again by a URI. Each is addressed as
     * an archive, {@code jar:NAME!/path}, and is forgotten once it is closed.
     */
    private static final Map<String, FileSystem> GIVEN = new ConcurrentHashMap<>();

    private NioPaths() {}

    /** A URI by which {@link #resolve} finds a path again. */
    static String text(Path path) {
        if (path.getFileSystem().equals(FileSystems.getDefault()) || foundByUri(path)) {
            return path.toUri().toString();
        }
        Path absolute = path.toAbsolutePath();
        String names = absolute.toString().replace(path.getFileSystem().getSeparator(), "/");
        return ARCHIVE + ":" + name(path.getFileSystem()) + "!" + (names.startsWith("/") ? "" : "/")
                + Locations.escape(names);
    }

    private static boolean foundByUri(Path path) {
        try {
            URI uri = path.toUri();
            return !uri.isOpaque() && Path.of(uri).getFileSystem().equals(path.getFileSystem());
        } catch (RuntimeException e) {
            return false;
        }
    }

    private static synchronized String name(FileSystem files) {
        GIVEN.values().removeIf(known -> !known.isOpen());
        String label = Locations.escape(files.toString()).replace("!", "%21");
        String name = label;
        for (int copy = 2; !files.equals(GIVEN.computeIfAbsent(name, free -> files)); copy++) {
            name = label + "~" + copy;
        }
        return name;
    }

    /** A location as the URI that its provider knows. */
    static String text(URI location) {
        return ARCHIVE.equals(location.getScheme())
                ? ARCHIVE + ":" + location.getAuthority() + "!" + location.getRawPath()
                : location.toString();
    }

    static URI resolve(String path) {
        WrittenUri uri = WrittenUri.parse(path);
        if (path.isEmpty() || path.indexOf('\0') >= 0) {
            throw new Failure("\"" + path + "\" is not a path. Name a file or a directory.");
        }
        int entry = path.indexOf("!/");
        if (path.startsWith(ARCHIVE + ":") && entry > 0) {
            // Such a URI has no path of its own, so the archive's URI moves into the authority.
            String archive = Locations.escape(path.substring(ARCHIVE.length() + 1, entry));
            return foreign(ARCHIVE, archive.replace("/", "%2F"), Locations.unescape(path.substring(entry + 1)));
        }
        if (uri == null) {
            String names = path.replace(File.separatorChar, '/');
            if (!new File(path).isAbsolute()) {
                return follow(location(Path.of("").toAbsolutePath()), names);
            }
            return follow(URI.create("file:///"), names);
        }
        String authority = uri.authority();
        if (!uri.scheme().equals("file")) {
            return foreign(uri.scheme(), Locations.escape(Locations.unescape(authority)), uri.names());
        }
        if (!authority.isEmpty() && !authority.equals("localhost")) {
            throw new Failure(path + " names the host \"" + authority
                    + "\". A local file is written file:///directory/name, with three slashes, or as a plain path.");
        }
        return follow(URI.create("file:///"), "/" + uri.names());
    }

    static Path path(URI location) {
        boolean archive = ARCHIVE.equals(location.getScheme());
        FileSystem given = archive ? GIVEN.get(location.getAuthority()) : null;
        if (given != null && given.isOpen()) {
            return given.getPath(location.getPath());
        }
        try {
            return Path.of(archive ? URI.create(text(location)) : location);
        } catch (FileSystemNotFoundException | ProviderNotFoundException | IllegalArgumentException e) {
            throw new Failure("No file system is open for the scheme \"" + location.getScheme() + "\" of "
                    + Locations.display(location) + ". " + Stores.moduleFor(location.getScheme())
                    + "Put a java.nio provider for it on the class path, open it with"
                    + " FileSystems.newFileSystem and keep it open until the action ends, or run on Spark, which reads"
                    + " what Hadoop does.");
        }
    }

    /** The location of a local path. */
    static URI location(Path path) {
        URI uri = path.toUri();
        String text = uri.toString();
        boolean slash = text.endsWith("/") && uri.getRawPath().length() > 1;
        return slash ? URI.create(text.substring(0, text.length() - 1)) : uri;
    }

    static boolean isLocal(URI location) {
        return "file".equals(location.getScheme());
    }

    private static URI foreign(String scheme, String authority, String names) {
        URI location = follow(URI.create(scheme + (authority.isEmpty() ? ":" : "://" + authority) + "/"), names);
        path(location);
        return location;
    }

    private static URI follow(URI start, String names) {
        URI location = start;
        for (String name : names.split("/", -1)) {
            if (name.equals("..")) {
                URI real = throughLink(location);
                location = Objects.requireNonNullElse(Locations.parent(real), real);
            } else if (!name.isEmpty() && !name.equals(".")) {
                location = Locations.child(location, name);
                if (name.endsWith(":")
                        && name.matches(WrittenUri.SCHEME)
                        && isLocal(location)
                        && !Files.exists(path(location))) {
                    throw new Failure("The local path " + names + " holds \"" + name + "\", which looks like the"
                            + " start of a URI. Path.of(String) does not read URIs: pass the URI as a String.");
                }
            }
        }
        return location;
    }

    /** To the operating system, the parent of a link is the parent of what it leads to. */
    private static URI throughLink(URI location) {
        if (!isLocal(location) || !Files.isSymbolicLink(path(location))) {
            return location;
        }
        try {
            return location(path(location).toRealPath());
        } catch (IOException e) {
            throw new Failure("The link " + Locations.display(location) + " leads nowhere. Repair it.", e);
        }
    }
}
