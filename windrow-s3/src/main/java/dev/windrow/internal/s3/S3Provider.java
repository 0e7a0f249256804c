package dev.windrow.internal.s3;

import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Stores;
import java.nio.file.Path;

/** Serves {@code s3://} and {@code s3a://}. It names no class of the SDK, so finding it loads none. */
public final class S3Provider implements Stores.Provider {
    @Override
    public boolean serves(String scheme) {
        return scheme.equals("s3") || scheme.equals("s3a");
    }

    @Override
    public Storage open(Path temporary) {
        return new S3Storage(temporary);
    }
}
