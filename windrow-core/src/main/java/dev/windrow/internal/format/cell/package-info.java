/** Text to typed values and back, and columns to record components, for every format. */
@NullMarked
package dev.windrow.internal.format.cell;

import org.jspecify.annotations.NullMarked;
