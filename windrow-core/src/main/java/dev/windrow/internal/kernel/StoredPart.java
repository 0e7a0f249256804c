package dev.windrow.internal.kernel;

import dev.windrow.internal.bind.Part;
import dev.windrow.internal.bind.PartView;
import org.jspecify.annotations.Nullable;

/** A program's column of records or lists that still lie in the vectors of a file's batch. It may throw {@link Replay}. */
public interface StoredPart {
    Part part();

    PartView view();

    /** Each row's entry in the view, or null while that is the row's own number. */
    int @Nullable [] entries();
}
