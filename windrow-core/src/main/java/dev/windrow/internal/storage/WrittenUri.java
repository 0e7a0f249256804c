package dev.windrow.internal.storage;

import dev.windrow.internal.base.Secrets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A URI as users write it, which may hold spaces and wildcards that {@link java.net.URI} refuses.
 *
 * @param scheme in lower case
 * @param authority as it was written, or empty
 * @param names the unescaped path, without the slashes that it begins with
 */
public record WrittenUri(String scheme, String authority, String names) {
    /** A scheme has two letters or more, since one is a drive. */
    static final String SCHEME = "([a-zA-Z][a-zA-Z0-9+.-]+):";

    /** Null for a plain path. Every storage begins here, so this is where secrets are noted. */
    public static @Nullable WrittenUri parse(String path) {
        Secrets.remember(path);
        int colon = path.indexOf(':');
        if (colon < 0 || !path.startsWith("/", colon + 1) || !isScheme(path.substring(0, colon + 1))) {
            return null;
        }
        int at = colon + 1;
        String authority = "";
        if (path.startsWith("//", at)) {
            int slash = path.indexOf('/', at + 2);
            authority = path.substring(at + 2, slash < 0 ? path.length() : slash);
            at += 2 + authority.length();
        }
        while (path.startsWith("/", at)) {
            at++;
        }
        return new WrittenUri(
                path.substring(0, colon).toLowerCase(Locale.ROOT), authority, Locations.unescape(path.substring(at)));
    }

    /** A JVM's first regular expression would take a small job's local files several milliseconds. */
    private static boolean isScheme(String withColon) {
        return withColon.equals("file:") || withColon.matches(SCHEME);
    }
}
