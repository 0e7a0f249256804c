package dev.windrow.internal.flow;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a job's rows are written, all or nothing. It stays on the driver. */
public interface Target {
    /** The target in a few words, for {@code explain()}. */
    String describe();

    /** Whether the result shows which partition each row was in, as a directory of parts does. */
    boolean showsPartitions();

    /** Whether writing may call a function of the user's. */
    default boolean callsUser() {
        return true;
    }

    /** Where the target lies, by the one name that all paths to it share. Null if it is no file or directory. */
    @Nullable
    URI place(Storage storage) throws IOException;

    /** Refuses the targets of one job if one is, or lies inside, another. */
    static void checkApart(List<Target> targets, Storage storage) throws IOException {
        Map<URI, Target> places = new HashMap<>();
        for (Target target : targets) {
            URI place = target.place(storage);
            refuseOverlap(target, place == null ? null : places.put(place, target));
        }
        for (Map.Entry<URI, Target> entry : places.entrySet()) {
            for (URI above = Locations.parent(entry.getKey()); above != null; above = Locations.parent(above)) {
                refuseOverlap(entry.getValue(), places.get(above));
            }
        }
    }

    private static void refuseOverlap(Target target, @Nullable Target other) {
        if (other != null) {
            throw new Failure("The output " + target.describe() + " is at or inside the output " + other.describe()
                    + " of the same run. Give each a path of its own.");
        }
    }

    /** Checks that the target may be written and prepares for it, before any of the job runs. */
    PendingOutput begin(JobScope job) throws IOException;
}
