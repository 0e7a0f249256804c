/** Files as a source: finding them, cutting and packing them into splits, and diverting bad rows. */
@NullMarked
package dev.windrow.internal.input;

import org.jspecify.annotations.NullMarked;
