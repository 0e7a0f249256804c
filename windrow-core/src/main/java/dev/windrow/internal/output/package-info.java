/** Writes a job's rows to files: tasks write pieces, the pieces become parts, and a commit makes them visible. */
@NullMarked
package dev.windrow.internal.output;

import org.jspecify.annotations.NullMarked;
