package dev.windrow.internal.storage;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Every store of one context: those that modules provide, by their schemes, and {@code java.nio} for the rest. */
public final class Stores extends ForwardingStorage {
    /** Found as a service, and only once a path has a scheme, so that it costs other jobs nothing. */
    public interface Provider {
        boolean serves(String scheme);

        /** Takes the directory for its temporary files, which may not exist yet. */
        Storage open(Path temporary);
    }

    private final Storage local = new LocalStorage();
    private final Map<String, Storage> byScheme = new HashMap<>();
    private final @Nullable Path temporary;

    /** Takes the context's directory for temporary files, or null for Java's. */
    public Stores(@Nullable Path temporary) {
        this.temporary = temporary;
    }

    @Override
    public URI resolve(String path) {
        WrittenUri uri = WrittenUri.parse(path);
        return (uri == null ? local : forScheme(uri.scheme())).resolve(path);
    }

    /** Whether a module serves a scheme. */
    public boolean isProvided(String scheme) {
        return !forScheme(scheme).equals(local);
    }

    @Override
    protected Storage of(URI location) {
        return forScheme(location.getScheme());
    }

    private Storage forScheme(String scheme) {
        return scheme.equals("file") ? local : provided(scheme);
    }

    private synchronized Storage provided(String scheme) {
        return byScheme.computeIfAbsent(scheme, first -> {
            for (Provider provider : ServiceLoader.load(Provider.class, Provider.class.getClassLoader())) {
                if (provider.serves(scheme)) {
                    return provider.open(temporary == null ? Path.of(System.getProperty("java.io.tmpdir")) : temporary);
                }
            }
            return local;
        });
    }

    /** What to do first about a scheme that nothing serves, as the start of a remedy. */
    public static String moduleFor(String scheme) {
        return scheme.equals("s3") || scheme.equals("s3a") ? "Add the dependency dev.windrow:windrow-s3. Or: " : "";
    }
}
