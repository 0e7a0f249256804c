package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** The directory in which the attempts of one writer's tasks make their files. */
public record Scratch(URI directory) implements Serializable {
    /** A name that no other attempt uses. */
    public URI newFile(Storage storage) throws IOException {
        // Only the driver creates the directory. A late attempt must not bring it back, nor a worker make its own.
        if (!storage.isObjectStore(directory) && storage.status(directory).isEmpty()) {
            throw new Failure("The task cannot see " + Locations.display(directory) + ", which the driver made for it."
                    + " On a cluster, write to storage that all machines share, such as hdfs:// or s3a://."
                    + " If another job has replaced the output meanwhile, run this one again.");
        }
        return Locations.child(directory, uniqueName());
    }

    /** A clash is an error and does no harm, so this need not pay for starting a {@code SecureRandom}. */
    static String uniqueName() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
