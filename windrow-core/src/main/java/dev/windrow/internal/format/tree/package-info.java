/** Java types as formats with nested values see them: cells, sequences, maps and records. */
@NullMarked
package dev.windrow.internal.format.tree;

import org.jspecify.annotations.NullMarked;
