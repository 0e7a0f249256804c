/** Sources whose rows are counted off or already in memory. */
@NullMarked
package dev.windrow.internal.source;

import org.jspecify.annotations.NullMarked;
