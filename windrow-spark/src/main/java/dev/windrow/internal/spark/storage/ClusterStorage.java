package dev.windrow.internal.spark.storage;

import dev.windrow.internal.storage.ForwardingStorage;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Stores;
import dev.windrow.internal.storage.WrittenUri;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * Local files through {@code java.nio}, as on the embedded engine, and others through Hadoop, unless only one of our
 * modules serves their scheme. Hadoop's own local file system would leave checksum files, start a process to set each
 * permission, and refuse a colon in a name.
 */
public final class ClusterStorage extends ForwardingStorage {
    private final Stores own;
    private final Supplier<Configuration> configuration;
    private final Map<String, Storage> byScheme = new ConcurrentHashMap<>();

    public ClusterStorage(Stores own, Supplier<Configuration> configuration) {
        this.own = own;
        this.configuration = configuration;
    }

    /** Whether anything was asked of Hadoop. If not, executors have no need of its configuration. */
    public boolean usedHadoop() {
        return !byScheme.isEmpty();
    }

    /** As in Spark, a path with no scheme is on Hadoop's default file system. */
    @Override
    public URI resolve(String path) {
        WrittenUri uri = WrittenUri.parse(path);
        String scheme =
                uri == null ? FileSystem.getDefaultUri(configuration.get()).getScheme() : uri.scheme();
        return (path.isEmpty() || path.startsWith("jar:") ? own : forScheme(scheme)).resolve(path);
    }

    @Override
    protected Storage of(URI location) {
        return forScheme(location.getScheme());
    }

    private Storage forScheme(String scheme) {
        if (scheme.equals("file") || scheme.equals("jar")) {
            return own;
        }
        return byScheme.computeIfAbsent(
                scheme,
                first ->
                        own.isProvided(scheme) && !hadoopServes(scheme) ? own : new HadoopStorage(configuration.get()));
    }

    /** Hadoop's defaults name a class for {@code s3a} whether or not it is installed. */
    private boolean hadoopServes(String scheme) {
        try {
            FileSystem.getFileSystemClass(scheme, configuration.get());
            return true;
        } catch (IOException | RuntimeException e) {
            return false;
        }
    }
}
