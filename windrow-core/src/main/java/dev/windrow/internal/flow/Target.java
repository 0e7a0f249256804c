package dev.windrow.internal.flow;

import java.io.IOException;

/** Where a job's rows are written, all or nothing. It stays on the driver. */
public interface Target {
    /** The target in a few words, for {@code explain()}. */
    String describe();

    /** Whether the result shows which partition each row was in, as a directory of parts does. */
    boolean showsPartitions();

    /** Checks that the target may be written and prepares for it, before any of the job runs. */
    PendingOutput begin(JobScope job) throws IOException;
}
