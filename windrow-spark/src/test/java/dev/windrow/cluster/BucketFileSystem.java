package dev.windrow.cluster;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk under the scheme {@code bucket}. Like an object store, it cannot rename a directory. */
public final class BucketFileSystem extends RawLocalFileSystem {
    @Override
    public URI getUri() {
        return URI.create("bucket:///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        FileStatus local = super.getFileStatus(path);
        // Asking for the permissions would start a process.
        return new FileStatus(local.getLen(), local.isDirectory(), 1, 1, local.getModificationTime(), local.getPath());
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        return !getFileStatus(from).isDirectory() && super.rename(from, to);
    }
}
