package dev.windrow.internal.output;

import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.List;

/** How rows become pieces, and pieces parts. It travels to the workers. */
interface Layout extends PendingOutput.Writers {
    /** A finished scratch file, and the {@code name=value/} directories, if any, that it belongs in. */
    record Part(String directory, URI file) implements Serializable {}

    /** Whether each partition has one part, even with no rows, and each piece is a whole file that could be one. */
    boolean flat();

    /** Writes the rows of one group's pieces to new scratch files. */
    List<Part> assemble(List<Piece> pieces, TaskScope task) throws IOException;
}
