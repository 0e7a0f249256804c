package dev.windrow.internal.output;

import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** How rows become pieces, and pieces a part. It travels to the workers. */
interface Layout extends PendingOutput.Writers {
    /** Whether each partition has one part, even with no rows, and each piece is a whole file that could be one. */
    boolean flat();

    /** Writes a new scratch file with the rows of the pieces. */
    URI assemble(List<Piece> pieces, TaskScope task) throws IOException;
}
